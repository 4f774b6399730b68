import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";

/**
 * A TCP relay to a port of this machine, which closes with the test. It holds each chunk for the delay, give or take the
 * jitter, in each direction, and like TCP it never reorders.
 */
export async function startDelayingRelay(serverPort, { delayMs, jitterMs, seed }) {
  const sockets = new Set();
  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };

  function forward(from, to) {
    let queue = Promise.resolve();
    const later = (deliver) => {
      const waitMs = delayMs + jitterMs * (2 * random() - 1);
      const due = waitMs > 0 && new Promise((resolve) => setTimeout(resolve, waitMs));
      queue = queue.then(() => due).then(deliver);
    };
    sockets.add(from);
    from.on("data", (chunk) => later(() => to.write(chunk)));
    from.on("error", () => from.destroy());
    from.on("close", () => {
      sockets.delete(from);
      later(() => to.end());
    });
  }

  const listener = createServer({ noDelay: true }, (client) => {
    const server = connect({ host: "127.0.0.1", port: serverPort, noDelay: true });
    forward(client, server);
    forward(server, client);
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");

  /** Breaks every connection, as a failing network would. New ones still work. */
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };
  onTestFinished(() => {
    listener.close();
    cut();
  });
  return { port: listener.address().port, cut };
}
