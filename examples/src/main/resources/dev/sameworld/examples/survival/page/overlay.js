import { drawStructure } from "./art/camp.js";
import { radiusOf } from "./ground.js";
import { capitalised, element } from "./panels.js";

/** @typedef {import("/sameworld/index.js").World} World */
/** @typedef {import("./hands.js").Aim} Aim */
/** @typedef {import("./art/shapes.js").Pen} Pen */

const FLOAT_SECONDS = 1.2;
const SHAKE_SECONDS = 0.35;

/** What is drawn about the world and not in it: names, prompts, the building preview and feedback. */
export class Overlay {
  /** @type {{ text: string, born: number }[]} */
  #gains = [];
  /** When each thing was last struck. @type {Map<number, number>} */
  #struck = new Map();

  /** These callbacks follow predictions, so the feedback is immediate. @param {import("/sameworld/index.js").Client} client */
  listenTo(client) {
    const now = () => performance.now() / 1000;
    client.onChanged("Inventory", (_, { items }, before) => {
      for (const [item, count] of items) {
        const gained = count - (before.items.get(item) ?? 0);
        if (gained > 0) this.#gains.push({ text: `+${gained} ${item}`, born: now() });
      }
    });
    for (const component of ["Resource", "Animal"]) {
      client.onChanged(component, (entity) => this.#struck.set(entity, now()));
      client.onRemoved(component, (entity) => this.#struck.delete(entity));
    }
    client.onChanged("Vitals", (_, { health }, before) => {
      if (before.health - health > 5) element("hurt", HTMLElement).animate({ opacity: [1, 0] }, 700);
    });
  }

  /** How far sideways a thing is, from a blow. @type {(entity: number, time: number) => number} */
  shake(entity, time) {
    const age = time - (this.#struck.get(entity) ?? -Infinity);
    return age < SHAKE_SECONDS ? 0.12 * Math.sin(age * 45) * (1 - age / SHAKE_SECONDS) : 0;
  }

  /** @type {(pen: Pen, world: World, aim: Aim) => void} */
  drawUnder(pen, world, { use }) {
    if (use) ring(pen, "#fff9", world.get(use.target, "Position"), Math.max(0.35, radiusOf(world, use.target)) + 0.25);
  }

  /** @type {(pen: Pen, world: World, avatar: number, aim: Aim, view: import("./scene.js").View) => void} */
  drawOver(pen, world, avatar, { use, preview }, view) {
    /** @type {(text: string, x: number, y: number, colour: string) => void} */
    const say = (text, x, y, colour) => label(pen, text, x, y, colour, view.scale);
    if (preview) {
      const { kind, spot, radius, problem } = preview;
      ring(pen, problem ? "#ff7a66" : "#b6ff9c", spot, radius + 0.2);
      pen.save();
      pen.translate(spot.x, spot.y);
      pen.globalAlpha = problem ? 0.35 : 0.75;
      drawStructure(pen, kind, false, view.time);
      pen.restore();
      say(
        capitalised(problem ?? "click or E to place · Esc to cancel"),
        spot.x,
        spot.y + radius + 0.75,
        problem ? "#ffb4a8" : "#d8ffc8",
      );
    }
    world.each(["Position", "Survivor"], (entity, { x, y }, { name }) => {
      // Players are seen at any distance, so one who is outside the window is named at its edge.
      const [dx, dy] = [x - view.x, y - view.y];
      const outside = Math.abs(dx) > view.halfWidth || Math.abs(dy) > view.halfHeight;
      const shrink = outside
        ? Math.max(Math.abs(dx) / (view.halfWidth - 2.5), Math.abs(dy) / (view.halfHeight - 3))
        : 1;
      const note = outside ? ` · ${Math.round(Math.hypot(dx, dy))} m` : world.has(entity, "Away") ? " · away" : "";
      say(name + note, view.x + dx / shrink, view.y + dy / shrink - 2.05, entity === avatar ? "#ffe9a3" : "#fff");
    });
    if (use) {
      // Under the avatar, and under the target too if it would hide that.
      const south = Math.min(view.y + 3, Math.max(view.y, world.get(use.target, "Position").y));
      say(use.spent ? use.label : `[E]  ${use.label}`, view.x, south + 1.1, use.spent ? "#ccd2c8" : "#fff");
    }

    this.#gains = this.#gains.filter(({ born }) => view.time - born < FLOAT_SECONDS);
    for (const { text, born } of this.#gains) {
      const age = Math.max(0, view.time - born) / FLOAT_SECONDS;
      pen.globalAlpha = 1 - age * age;
      say(text, view.x, view.y - 2.7 - 1.3 * age, "#d8ffc8");
    }
    pen.globalAlpha = 1;
  }
}

/** @type {(pen: Pen, colour: string, at: import("./ground.js").Point, radius: number) => void} */
function ring(pen, colour, { x, y }, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.strokeStyle = colour;
  pen.lineWidth = 0.06;
  pen.stroke();
}

/** @type {(pen: Pen, text: string, x: number, y: number, colour: string, scale: number) => void} */
function label(pen, text, x, y, colour, scale) {
  pen.save();
  pen.translate(x, y);
  pen.scale(1 / scale, 1 / scale);
  pen.font = "600 12px system-ui, sans-serif";
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  const width = pen.measureText(text).width + 16;
  pen.beginPath();
  pen.roundRect(-width / 2, -11, width, 21, 11);
  pen.fillStyle = "#101a16a8";
  pen.fill();
  pen.fillStyle = colour;
  pen.fillText(text, 0, 0);
  pen.restore();
}
