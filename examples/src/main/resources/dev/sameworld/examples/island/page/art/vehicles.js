// A vehicle is drawn as thin slices from the ground up, which lets it face any way.

import { TILT } from "../camera.js";
import { sideOf } from "../rules/vehicles.js";
import { at, slab } from "./brush.js";

/** @import { Pen } from "./brush.js" */

export const VEHICLE_SIZE = { halfWidth: 3, height: 3.5 };

const SLICES_TO_THE_UNIT = 10;

/** @type {(rgb: number, light?: number) => string} */
export function cssColour(rgb, light = 1) {
  const channels = [16, 8, 0].map((shift) => Math.round(((rgb >> shift) & 255) * light));
  return `#${channels.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

/** A value that has not changed stays the same object, so it can be the key. @type {WeakMap<Uint8Array, OffscreenCanvas>} */
const images = new WeakMap();

/** @param {Uint8Array} pixels */
export function imageOf(pixels) {
  let image = images.get(pixels);
  if (!image) {
    const side = sideOf(pixels);
    image = new OffscreenCanvas(side, side);
    image.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(pixels), side), 0, 0);
    images.set(pixels, image);
  }
  return image;
}

/**
 * @param {Pen} pen
 * @param {{ model: import("../fleet.js").Model, colours: number[], texture?: CanvasImageSource }} vehicle
 * @param {number} heading
 * @param {() => void} [drawRider]
 */
export function drawVehicle(pen, { model, colours, texture }, heading, drawRider) {
  /** @type {(height: number, draw: () => void) => void} */
  const lying = (height, draw) =>
    at(pen, 0, -height, 1, () => {
      pen.scale(1, TILT);
      pen.rotate(heading);
      draw();
    });
  /** @param {number} height */
  const sliceAt = (height) => Math.round(height * SLICES_TO_THE_UNIT);
  const [seatX, seatHeight] = model.seat;
  // A rider who faces away is in front of the screen and bonnet, and otherwise behind them.
  const riderSlice = sliceAt(seatHeight + (Math.sin(heading) < 0 ? 1.2 : 0.2));
  const lastSlice = Math.max(riderSlice, ...model.parts.map(({ to }) => sliceAt(to)));
  const sides = colours.map((rgb) => cssColour(rgb, 0.8));

  lying(-0.1, () => slab(pen, "#1c2a4a2a", -3.4, -2.1, 6.8, 4.2, 1.6));
  for (let slice = 0; slice <= lastSlice; slice++) {
    lying(slice / SLICES_TO_THE_UNIT, () => {
      for (const [index, { from, to, boxes, round }] of model.parts.entries()) {
        if (slice < sliceAt(from) || slice > sliceAt(to)) continue;
        const isTop = slice === sliceAt(to);
        const fromAxle = (2 * (slice / SLICES_TO_THE_UNIT - from)) / (to - from) - 1;
        const chord = round ? Math.sqrt(1 - 0.85 * fromAxle ** 2) : 1;
        for (const [x, y, fullLength, width, rounding] of boxes) {
          const length = fullLength * chord;
          const colour = isTop ? cssColour(colours[index]) : sides[index];
          for (const side of y ? [-y, y] : [0])
            slab(pen, colour, x - length / 2, side - width / 2, length, width, rounding);
        }
        if (isTop && index === 0 && texture) drawTexture(pen, texture, boxes[0]);
      }
    });
    if (slice === riderSlice && drawRider) {
      at(pen, seatX * Math.cos(heading), seatX * Math.sin(heading) * TILT - seatHeight + 0.5, 1, drawRider);
    }
  }
}

/** The box has just been filled, so it is still the pen's path. @type {(pen: Pen, texture: CanvasImageSource, box: import("../fleet.js").Box) => void} */
function drawTexture(pen, texture, [x, , length, width]) {
  at(pen, x, 0, 1, () => {
    pen.clip();
    pen.rotate(-Math.PI / 2);
    pen.drawImage(texture, -width / 2, -length / 2, width, length);
  });
}
