import { join } from "/sameworld/index.js";
import { Controls } from "./controls.js";
import { element, reasonOf, say } from "./dom.js";
import { Effects } from "./effects.js";
import { Figures } from "./figures.js";
import { Garage } from "./garage.js";
import { Hud } from "./hud.js";
import { rules } from "./rules/index.js";
import { arrive, move } from "./rules/visitor.js";
import { Scene } from "./scene.js";
import { Speaker } from "./sound.js";

/** After a longer frame, a player would step through a wall. */
const LONGEST_FRAME_SECONDS = 0.1;

const room = new URLSearchParams(location.search).get("room") || "lobby";
const speaker = new Speaker();

// These two are exported to play with in the browser's console: `const { client } = await import("./main.js")`.
export const scene = new Scene();
/** @type {import("/sameworld/index.js").Client | undefined} */
export let client;

/** @param {import("/sameworld/index.js").Client} client */
function play(client) {
  const effects = new Effects(
    client,
    (cue) => speaker.play(cue),
    () => performance.now(),
  );
  const [figures, hud, garage] = [new Figures(effects), new Hud(client), new Garage(client)];
  const controls = new Controls(client, scene, garage);
  client.onClose(showEnd);

  let lastMs = performance.now();
  requestAnimationFrame(function frame() {
    requestAnimationFrame(frame);
    const nowMs = performance.now();
    const seconds = Math.min((nowMs - lastMs) / 1000, LONGEST_FRAME_SECONDS);
    lastMs = nowMs;

    client.update();
    if (client.connected) {
      client.write((tx) => {
        arrive(tx, client.player);
        move(tx, client.player, controls.direction, seconds);
      });
    }

    const around = figures.gather(client.world, client.avatar, seconds);
    scene.draw(client.world, client.avatar, around, controls.pointer, nowMs / 1000);
    hud.show(around);
    garage.show(nowMs / 1000);
  });
}

/** @param {unknown} why */
function showEnd(why) {
  say("why", reasonOf(why));
  element("rejoin", HTMLButtonElement).onclick = () => location.reload();
  element("end", HTMLDialogElement).showModal();
}

try {
  client = await join(`../island/${encodeURIComponent(room)}`, { rules });
  play(client);
} catch (why) {
  showEnd(why);
}
