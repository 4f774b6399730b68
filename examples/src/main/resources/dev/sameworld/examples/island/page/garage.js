// The dialog in which a vehicle gets its colours and its texture.

import { at } from "./art/brush.js";
import { cssColour, drawVehicle } from "./art/vehicles.js";
import { attempt, element, penOf } from "./dom.js";
import { liveryOf } from "./figures.js";
import { modelOf } from "./rules/vehicles.js";

export class Garage {
  #client;
  #dialog = element("garage", HTMLDialogElement);
  #choice = element("vehicle", HTMLSelectElement);
  #parts = element("parts", HTMLElement);
  #easel = element("easel", HTMLCanvasElement);
  #preview = penOf(element("preview", HTMLCanvasElement));
  // With either of these, the easel is ahead of the vehicle's texture.
  #brushIsDown = false;
  #strokesOnTheirWay = 0;

  /** @param {import("/sameworld/index.js").Client} client */
  constructor(client) {
    this.#client = client;
    element("open-garage", HTMLButtonElement).onclick = () => this.open();
    element("wash", HTMLButtonElement).onclick = () => this.#paint(new Uint8Array());
    this.#choice.onchange = () => this.#listParts();
    client.onChanged("Colours", () => this.#showColours());
    this.#listenToBrush();
  }

  get #vehicle() {
    return Number(this.#choice.value);
  }

  /** @param {number} [vehicle] */
  open(vehicle) {
    const { world, avatar } = this.#client;
    const all = world.entities("Vehicle");
    if (all.length === 0) return;
    const chosen = vehicle ?? world.get(avatar, "Riding")?.vehicle ?? this.#vehicle;
    this.#choice.replaceChildren(
      ...all.map((each) => new Option(modelOf(world, each).name, String(each), false, each === chosen)),
    );
    this.#dialog.showModal();
    this.#listParts();
  }

  /** @param {number} seconds */
  show(seconds) {
    if (!this.#dialog.open) return;
    const livery = liveryOf(this.#client.world, this.#vehicle);
    if (!this.#brushIsDown && this.#strokesOnTheirWay === 0) {
      const pen = penOf(this.#easel);
      pen.reset();
      if (livery.texture) pen.drawImage(livery.texture, 0, 0, this.#easel.width, this.#easel.height);
    }
    this.#easel.style.background = cssColour(livery.colours[0]);
    const pen = this.#preview;
    const { width, height } = pen.canvas;
    pen.reset();
    at(pen, width / 2, 0.6 * height, width / 9, () =>
      drawVehicle(pen, { ...livery, texture: this.#easel }, seconds / 2),
    );
  }

  #listParts() {
    const vehicle = this.#vehicle;
    const labels = modelOf(this.#client.world, vehicle).parts.map(({ name }, part) => {
      const input = Object.assign(document.createElement("input"), { type: "color" });
      input.onchange = () => this.#send("Recolour", { vehicle, part, rgb: Number.parseInt(input.value.slice(1), 16) });
      const label = document.createElement("label");
      label.append(input, name);
      return label;
    });
    this.#parts.replaceChildren(...labels);
    this.#showColours();
  }

  #showColours() {
    const colours = this.#client.world.get(this.#vehicle, "Colours")?.parts ?? [];
    for (const [part, input] of this.#parts.querySelectorAll("input").entries()) input.value = cssColour(colours[part]);
  }

  #listenToBrush() {
    const easel = this.#easel;
    // This is the first call for the easel's pen, so the hint holds for later ones.
    const pen = penOf(easel, { willReadFrequently: true });
    /** @param {PointerEvent} event */
    const daub = ({ offsetX, offsetY }) => {
      const [x, y] = [offsetX, offsetY].map((offset) => (offset * easel.width) / easel.clientWidth);
      pen.lineTo(x, y);
      // A line of no length leaves no dot.
      pen.lineTo(x + 0.01, y);
      pen.stroke();
    };
    easel.onpointerdown = (event) => {
      easel.setPointerCapture(event.pointerId);
      this.#brushIsDown = true;
      const strokeStyle = element("brush-colour", HTMLInputElement).value;
      const lineWidth = element("brush-size", HTMLInputElement).valueAsNumber;
      Object.assign(pen, { strokeStyle, lineWidth, lineCap: "round", lineJoin: "round" }).beginPath();
      daub(event);
    };
    easel.onpointermove = (event) => {
      if (this.#brushIsDown) daub(event);
    };
    easel.onlostpointercapture = () => {
      this.#brushIsDown = false;
      this.#paint(new Uint8Array(pen.getImageData(0, 0, easel.width, easel.height).data));
    };
  }

  /** @param {Uint8Array} pixels */
  async #paint(pixels) {
    this.#strokesOnTheirWay++;
    await this.#send("Paint", { vehicle: this.#vehicle, pixels });
    this.#strokesOnTheirWay--;
  }

  /** @type {(command: string, value: object) => Promise<void>} */
  #send(command, value) {
    return attempt(() => this.#client.send(command, value), "garage-notice");
  }
}
