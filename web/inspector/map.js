// The live map: what to ask the server for, and how the mouse steers it.

/** @import { Chart, Relief } from "./answers.js" */
/** @import { Area } from "./camera.js" */
import { get } from "./api.js";
import { Camera } from "./camera.js";
import { byId, control, offer, show } from "./dom.js";
import { count, forgetColours, whole } from "./format.js";
import { legendOf } from "./legend.js";
import { Poll } from "./poll.js";
import { Scene } from "./scene.js";
import { choose, chosen, known, nothing, onChoice, roomPath } from "./state.js";
import { Terrain } from "./terrain.js";

const PLANES = ["xz", "xy", "zy"];
const CLICK_PIXELS = 4;

export function startMap() {
  new LiveMap().listen();
}

class LiveMap {
  #canvas = control("map", HTMLCanvasElement);
  #camera = new Camera();
  /** @type {Scene | null} */
  #scene = null;
  /** Null until the world's shape has suggested one. @type {string | null} */
  #plane = null;
  #zone = "";
  #fitted = false;
  /** Until someone moves the map, it keeps the whole world in sight. */
  #steered = false;
  #frame = 0;
  #poll = new Poll(
    100,
    () => this.#ask(),
    (error) => this.#clear(error.message),
  );

  /** @type {Terrain[]} */
  #terrain = [];
  #terrainPoll = new Poll(1000, () => this.#askForTerrain(), nothing);

  listen() {
    const zone = control("zone", HTMLSelectElement);
    const plane = control("plane", HTMLSelectElement);
    zone.onchange = () => this.#look(zone.value, this.#plane);
    plane.onchange = () => this.#look(this.#zone, plane.value);
    byId("fit").onclick = () => this.#look(this.#zone, this.#plane);
    onChoice((changes) => {
      if ("room" in changes) {
        forgetColours();
        this.#clear("");
        this.#look("", null);
      } else if ("viewer" in changes) {
        this.#poll.restart();
      }
      byId("stage").classList.toggle("through-a-player", chosen.viewer !== 0);
      this.#redraw();
    });
    new ResizeObserver(() => this.#resize()).observe(this.#canvas);
    this.#listenToMouse();
    this.#clear("No room is open. One appears here as soon as somebody joins.");
  }

  #listenToMouse() {
    const canvas = this.#canvas;
    let dragged = 0;
    canvas.onpointerdown = (event) => {
      dragged = 0;
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = (event) => {
      if (!canvas.hasPointerCapture(event.pointerId)) return;
      dragged += Math.hypot(event.movementX, event.movementY);
      this.#steer(() => this.#camera.drag(event.movementX, event.movementY));
    };
    canvas.onclick = (event) => {
      const point = dragged < CLICK_PIXELS && this.#scene?.pick(this.#camera, event.offsetX, event.offsetY);
      if (point) choose({ entity: point[0], tab: "entity" });
    };
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.#steer(() => this.#camera.zoom(Math.exp(-event.deltaY / 400), event.offsetX, event.offsetY));
    };
  }

  /** @param {() => void} move */
  #steer(move) {
    this.#steered = true;
    move();
    this.#redraw();
  }

  /** @param {string} zone @param {string | null} plane */
  #look(zone, plane) {
    this.#zone = zone;
    this.#plane = plane;
    this.#fitted = false;
    this.#steered = false;
    this.#poll.restart();
    this.#terrain = [];
    this.#terrainPoll.restart();
  }

  async #askForTerrain() {
    if (!known.types?.hasGrids || !this.#fitted) return nothing;
    /** @type {Relief[]} */
    const reliefs = await get(roomPath("terrain"), {
      zone: this.#zone,
      plane: this.#plane,
      area: this.#camera.area(1.2).join(),
    });
    return () => {
      this.#terrain = reliefs.map((relief) => new Terrain(relief));
      this.#redraw();
    };
  }

  async #ask() {
    const axes = known.types?.axes;
    if (!axes) return nothing;
    if (axes.length === 0) return () => this.#clear("This game has no location, so its entities are only listed.");
    const area = this.#fitted ? this.#camera.area(1.2) : null;
    const query = { zone: this.#zone, plane: this.#plane, area: area?.join() ?? null, player: chosen.viewer || null };
    /** @type {Chart} */
    const chart = await get(roomPath("map"), query);
    return () => this.#take(chart, area, axes);
  }

  /** @param {Chart} chart @param {Area | null} area @param {string[]} axes */
  #take(chart, area, axes) {
    const { least, most, zones } = chart;
    if (!least || !most) {
      if (zones[0] !== undefined) this.#look(zones[0], this.#plane);
      else
        this.#clear(chosen.viewer ? "This player sees nothing that has a place." : "Nothing in this room has a place.");
      return;
    }
    /** @param {string} plane @returns {Area} */
    const boundsOn = (plane) => {
      const [across = 0, along = 0] = [...plane].map((axis) => "xyz".indexOf(axis));
      return [least[across] ?? 0, least[along] ?? 0, most[across] ?? 0, most[along] ?? 0];
    };
    if (this.#plane === null) {
      // A world is usually flattest along whichever axis is up.
      const [left, top, right, bottom] = boundsOn("zy");
      this.#look(this.#zone, axes.length === 2 || right - left < (bottom - top) / 4 - 5 ? "xy" : "xz");
      return;
    }
    const bounds = boundsOn(this.#plane);
    this.#camera.down = axes.length === 3 && this.#plane !== "xz" ? -1 : 1;
    if (!this.#fitted || (!this.#steered && !this.#camera.holds(bounds))) this.#camera.fit(bounds);
    this.#scene = new Scene(chart, area, this.#fitted ? this.#scene : null);
    this.#fitted = true;
    this.#showAround(this.#scene, axes, this.#plane);
    this.#redraw();
  }

  /** @param {Scene} scene @param {string[]} axes @param {string} plane */
  #showAround({ chart, colours }, axes, plane) {
    /** @param {string} pair */
    const named = (pair) => [...pair].map((axis) => axes["xyz".indexOf(axis)]).join(", ");
    byId("zone-choice").hidden = chart.zones.length < 2;
    byId("plane-choice").hidden = axes.length < 3;
    offer(
      control("zone", HTMLSelectElement),
      chart.zones.map((zone) => [zone, zone || "default"]),
      this.#zone,
    );
    offer(
      control("plane", HTMLSelectElement),
      PLANES.map((pair) => [pair, named(pair)]),
      plane,
    );
    const drawn = count(chart.points.length, "entity", "entities");
    const of = chart.inFrame === null ? "" : ` of ${whole(chart.inFrame)}`;
    show(byId("map-note"), chart.sampled ? `${drawn}${of} drawn; zoom in for more` : `${drawn} drawn`);
    show(byId("map-empty"));
    show(byId("legend"), legendOf(chart, colours));
  }

  /** @param {string} why */
  #clear(why) {
    this.#scene = null;
    show(byId("map-empty"), why);
    show(byId("map-note"));
    show(byId("legend"));
    this.#redraw();
  }

  #resize() {
    this.#camera.width = Math.max(1, this.#canvas.clientWidth);
    this.#camera.height = Math.max(1, this.#canvas.clientHeight);
    this.#canvas.width = this.#camera.width * devicePixelRatio;
    this.#canvas.height = this.#camera.height * devicePixelRatio;
    this.#redraw();
  }

  #redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      const pen = this.#canvas.getContext("2d");
      if (!pen) return;
      pen.reset();
      pen.scale(devicePixelRatio, devicePixelRatio);
      for (const terrain of this.#scene ? this.#terrain : []) terrain.draw(pen, this.#camera);
      if (this.#scene?.draw(pen, this.#camera)) this.#redraw();
    });
  }
}
