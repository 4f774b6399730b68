import { actionAtHand } from "./actions.js";
import { at, INK, oval, slab } from "./art/brush.js";
import { LAND } from "./art/ground.js";
import { LIGHTS, SKIES } from "./art/sky.js";
import { attempt, element, penOf, say } from "./dom.js";
import { SITES, siteOf } from "./map.js";

/** @import { Figure } from "./figures.js" */

const CHART_EVERY_MS = 150;

/** The panels round the edge of the screen. */
export class Hud {
  #client;
  #colours;
  #light = element("light", HTMLInputElement);
  #chart = penOf(element("chart", HTMLCanvasElement));
  #chartDueMs = 0;
  #outlines = LAND.map(([colour, outline]) => ({
    colour,
    path: new Path2D(`M${outline.map(({ x, y }) => `${x} ${y}`).join("L")}`),
  }));

  /** @param {import("/sameworld/index.js").Client} client */
  constructor(client) {
    this.#client = client;
    this.#colours = SKIES.map(({ name, high }, colour) => {
      const button = Object.assign(document.createElement("button"), { title: `${name} sky`, className: "swatch" });
      button.style.background = high;
      button.onclick = () => attempt(() => client.send("SetSky", { colour }));
      return button;
    });
    element("skies", HTMLElement).append(...this.#colours);
    this.#light.oninput = () => attempt(() => client.send("SetLight", { light: this.#light.valueAsNumber }));
    client.onAdded("Sky", (_, sky) => this.#showSky(sky));
    client.onChanged("Sky", (_, sky) => this.#showSky(sky));
  }

  /** @param {{ colour: number, light: number }} sky */
  #showSky({ colour, light }) {
    for (const [index, button] of this.#colours.entries()) button.ariaPressed = String(index === colour);
    if (!this.#light.matches(":active")) this.#light.valueAsNumber = light;
    say("hour", LIGHTS[light].name);
  }

  /** @param {Figure[]} figures */
  show(figures) {
    const { world, player, connected, closed, room } = this.#client;
    const hostName = world.get(world.avatar(world.host), "Visitor")?.name ?? "Someone out of sight";
    const host = world.host === player ? "★ You are the host" : `★ ${hostName} is the host`;
    const offline = closed ? "Not connected" : "Reconnecting…";
    say("room", room);
    say("status", connected ? (world.host ? host : "Waiting for a host") : offline);
    const action = actionAtHand(this.#client);
    element("act", HTMLButtonElement).hidden = !action;
    say("deed", action?.label ?? "");
    if (performance.now() > this.#chartDueMs) this.#drawChart(figures);
  }

  /** @param {Figure[]} figures */
  #drawChart(figures) {
    const { world, avatar } = this.#client;
    this.#chartDueMs = performance.now() + CHART_EVERY_MS;
    const pen = this.#chart;
    const { width } = pen.canvas;
    const door = SITES[siteOf(world.place(avatar)?.zone ?? "")];
    slab(pen, SKIES[world.singleton("Sky").colour].sea, 0, 0, width, width);
    at(pen, width / 2, width / 2, width / 256, () => {
      for (const { colour, path } of this.#outlines) {
        pen.fillStyle = colour;
        pen.fill(path);
      }
      for (const { entity, pose } of figures)
        if (world.has(entity, "Vehicle")) oval(pen, "#4d6fe0", pose.x, pose.y, 3.5);
      for (const { visitor, pose } of figures.filter(({ visitor }) => visitor)) {
        const { x, y } = door ?? pose;
        oval(pen, INK, x, y, 6.5);
        oval(pen, visitor === avatar ? "#ffe066" : "#fff", x, y, 4.5);
      }
    });
  }
}
