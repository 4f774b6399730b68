// This page runs no simulation. It gets an ordinary view of the world that the desktop clients simulate.

import { join } from "/sameworld/index.js";
import { Camera } from "./camera.js";
import { element, onSpeed, show, showStatus } from "./panels.js";
import { drawStill, STILL } from "./still.js";
import { drawTraffic } from "./traffic.js";

const room = `../rails/${encodeURIComponent(new URLSearchParams(location.search).get("room") || "lobby")}`;
const still = element("still", HTMLCanvasElement);
const moving = element("moving", HTMLCanvasElement);
const camera = new Camera(moving);

/** @param {import("/sameworld/index.js").Client} client */
function watch(client) {
  // The land and the track have a canvas of their own, which is drawn only when they or the camera change.
  let drawnFor = "";
  const redraw = () => {
    drawnFor = "";
  };
  for (const name of STILL) {
    client.onAdded(name, redraw);
    client.onChanged(name, redraw);
    client.onRemoved(name, redraw);
  }
  client.onClose(fail);
  onSpeed((times) => client.send("SetSpeed", { times }).catch(fail));
  requestAnimationFrame(function frame() {
    requestAnimationFrame(frame);
    client.update();
    if (drawnFor !== camera.key) drawStill(camera.begin(still), client.world, camera.scale);
    drawnFor = camera.key;
    drawTraffic(camera.begin(moving), client.world, camera);
    showStatus(client);
  });
}

/** @param {unknown} why */
function fail(why) {
  show("problem", why instanceof Error ? why.message : String(why));
}

show("command", `./sameworld rails --join ${new URL(room, location.href).href.replace(/^http/, "ws")}`);
await join(room).then(watch, fail);
