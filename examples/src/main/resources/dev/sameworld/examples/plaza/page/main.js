import { join } from "/sameworld/index.js";
import { Controls } from "./controls.js";
import { element, offerRejoin, onRename, showRoom, showStatus } from "./panels.js";
import { Scene } from "./scene.js";
import { tabMemory } from "./tab.js";

const room = new URLSearchParams(location.search).get("room") || "lobby";
const credential = tabMemory(`plaza/${room}`);
const canvas = element("scene", HTMLCanvasElement);
const scene = new Scene(canvas);
const controls = new Controls(canvas);

/**
 * Exported to play with in the browser's console: `const { client } = await import("./main.js")`.
 * @type {import("/sameworld/index.js").Client | undefined}
 */
export let client;

/** With the credential of an earlier join, this is a return: the avatar is where it was left. */
async function enter() {
  try {
    client = await join(`/plaza/${encodeURIComponent(room)}`, { credential: credential.value });
    credential.value = client.credential;
    client.onClose((why) => offerRejoin(why, enter));
  } catch (why) {
    offerRejoin(why, enter);
  }
}

/** @param {number} nowMs */
function frame(nowMs) {
  requestAnimationFrame(frame);
  if (!client) return;
  client.update();
  const avatarOnScreen = scene.draw(client.world, client.avatar, nowMs);
  if (client.connected) client.input("Walk", controls.walk(avatarOnScreen));
  showStatus(client);
}

showRoom(room);
onRename(async (text) => {
  if (!client) throw new Error("Still joining. Try again in a moment.");
  await client.send("Rename", { text });
});
requestAnimationFrame(frame);
await enter();
