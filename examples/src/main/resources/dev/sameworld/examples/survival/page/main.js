import { join } from "/sameworld/index.js";
import { Hands } from "./hands.js";
import { showHud } from "./hud.js";
import { drawMap } from "./map.js";
import { Pack } from "./pack.js";
import { chooseCharacter, element, offerRejoin, showReconnecting } from "./panels.js";
import { Scene } from "./scene.js";
import { Tiles } from "./tiles.js";
import { twins } from "./twins.js";

const room = new URLSearchParams(location.search).get("room") || "lobby";
const canvas = element("scene", HTMLCanvasElement);
const scene = new Scene(canvas);

/**
 * Exported to play with in the browser's console: `const { client } = await import("./main.js")`.
 * @type {import("/sameworld/index.js").Client | undefined}
 */
export let client;

/** @param {import("/sameworld/index.js").Client} client */
function play(client) {
  for (const [name, twin] of Object.entries(twins)) client.predict(name, twin);
  client.onClose(offerRejoin);
  scene.listenTo(client);
  const hands = new Hands(client, canvas, (pixel) => scene.toMetres(pixel));
  const pack = new Pack(hands);
  const tiles = new Tiles(client);

  requestAnimationFrame(function frame(nowMs) {
    requestAnimationFrame(frame);
    client.update();
    showReconnecting(!client.connected && !client.closed);
    const { world, avatar } = client;
    const { cover } = tiles;
    document.body.classList.toggle("playing", cover !== undefined);
    if (!cover) return;
    scene.draw(world, cover, avatar, hands.act(nowMs), nowMs);
    drawMap(world, cover, avatar);
    showHud(client);
    pack.show(world, avatar);
  });
}

try {
  client = await join(`../survival/${encodeURIComponent(room)}`, { joinOptions: await chooseCharacter(room) });
  play(client);
} catch (why) {
  offerRejoin(why);
}
