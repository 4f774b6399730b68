import { join } from "/sameworld/index.js";

const pen = document.querySelector("canvas").getContext("2d");
const status = document.querySelector("[role=status]");
const held = new Set();
const say = (text) => status.replaceChildren(text);

const client = await join("/{{name}}/lobby").catch((error) => {
  say(`Cannot join: ${error.message}`);
  throw error;
});
say("");
client.onDrop(() => say("Reconnecting…"));
client.onRejoin(() => say(""));
client.onClose((why) => say(`${why.message}. Reload to play again.`));

addEventListener("keydown", (event) => {
  if (event.key === " " || event.key.startsWith("Arrow")) event.preventDefault();
  if (event.key === " " && !event.repeat) collect();
  held.add(event.key);
});
addEventListener("keyup", (event) => held.delete(event.key));
addEventListener("blur", () => held.clear());

async function collect() {
  const me = client.world.place(client.avatar);
  const [gem] = me ? client.world.near(me, 40, "Gem") : [];
  if (!gem) return say("No gem is near.");
  try {
    await client.send("Collect", { gem });
    say("");
  } catch (refusal) {
    say(refusal.message);
  }
}

function disc({ x, y }, radius, colour) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

function draw(world) {
  pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
  Object.assign(pen, { font: "bold 14px system-ui", textAlign: "center", textBaseline: "middle" });
  world.each(["Position", "Gem"], (_gem, at) => disc(at, 6, "gold"));
  world.each(["Position", "Score"], (avatar, at, score) => {
    disc(at, 14, avatar === client.avatar ? "turquoise" : "salmon");
    pen.fillStyle = "black";
    pen.fillText(score.gems, at.x, at.y);
  });
}

const axis = (less, more) => Number(held.has(more)) - Number(held.has(less));

requestAnimationFrame(function frame() {
  client.input("Walk", { dx: axis("ArrowLeft", "ArrowRight"), dy: axis("ArrowUp", "ArrowDown") });
  client.update();
  draw(client.world);
  requestAnimationFrame(frame);
});
