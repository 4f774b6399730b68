// Draws the crowd with the JavaScript client, as JavaWatcher does with the other.

import { join } from "/sameworld/index.js";

/** @typedef {{ warmUpTicks: number, readoutTicks: number, eachTicks: number }} Plan */
/** @typedef {{ ms: number, bytes: number }} Cost */

const POSE = "SmallPose";
const WIDTH = 4;

/** @type {(path: string, body?: unknown) => Promise<any>} */
const ask = async (path, body) => (await fetch(path, { method: "POST", body: JSON.stringify(body) })).json();
const nextFrame = () => new Promise(requestAnimationFrame);
/** @type {() => number} exact, with the flag that Chromium is given */
const heapBytes = () => Reflect.get(performance, "memory").usedJSHeapSize;

/**
 * A collection makes the bytes negative, which a median passes over.
 * @param {() => unknown} work
 * @returns {Cost}
 */
function costOf(work) {
  const first = heapBytes();
  const before = heapBytes();
  const startMs = performance.now();
  work();
  const ms = performance.now() - startMs;
  return { ms, bytes: heapBytes() - before - (before - first) };
}

/** @type {Cost[]} the client decodes in its socket's handler, and applies in `update` */
const decodings = [];

globalThis.WebSocket = class extends WebSocket {
  /** @param {(event: MessageEvent) => void} handler */
  set onmessage(handler) {
    this.addEventListener("message", (event) => decodings.push(costOf(() => handler(event))));
  }
};

/** @param {{ url: string, plan: Plan }} orders */
async function watch({ url, plan }) {
  if (!crossOriginIsolated) throw new Error("the page is not isolated, so its clock is too coarse");
  const client = await join(url);
  const { world, replica } = client;
  const poses = client.readout(POSE, "x", "y", "z", "yaw");
  const copied = new Float32Array(WIDTH * poses.read());
  const update = () => client.update();
  const readOut = () => poses.read();
  const readEach = () => {
    let next = 0;
    world.each(POSE, (_, { x, y, z, yaw }) => {
      copied[next++] = x;
      copied[next++] = y;
      copied[next++] = z;
      copied[next++] = yaw;
    });
  };

  const frames = [];
  const readoutTick = plan.warmUpTicks;
  const eachTick = readoutTick + plan.readoutTicks;
  for (let tick = 0; tick < eachTick + plan.eachTicks; ) {
    const before = replica.tick;
    if (!client.connected) throw new Error("the client lost its connection");
    await nextFrame();
    const phase = tick < readoutTick ? "WARM_UP" : tick < eachTick ? "READOUT" : "EACH";
    const updating = [...decodings.splice(0), costOf(update)];
    /** @type {Cost} */
    const read = costOf((phase === "WARM_UP" ? frames.length % 2 === 0 : phase === "READOUT") ? readOut : readEach);
    frames.push({
      phase,
      ticks: replica.tick - before,
      updateMs: updating.reduce((sum, { ms }) => sum + ms, 0),
      updateBytes: updating.reduce((sum, { bytes }) => sum + bytes, 0),
      readMs: read.ms,
      readBytes: read.bytes,
    });
    // A frame that comes late brings many ticks, and must not pass over a phase.
    tick += Math.min(1, replica.tick - before);
  }

  const drawn = () =>
    world
      .entities(POSE)
      .map((id) => ({ ...world.get(id, POSE), ...world.get(id, "Label"), ...world.get(id, "Health") }));
  while (!(await ask("/drawn", drawn()))) update();
  readEach();
  if (WIDTH * readOut() !== copied.length || copied.some((number, i) => number !== poses.numbers[i])) {
    throw new Error("the readout differs from the world");
  }
  return { runtime: `Chromium ${navigator.userAgent.match(/Chrome\/(\d+)/)?.[1]}`, frames };
}

await watch(await ask("/plan")).then(
  (report) => ask("/report", report),
  (error) => ask("/failure", String(error)),
);
