import { connect, createServer } from "node:net";

/** Passes connections on to a port of this machine, late by `delayMs ± jitterMs` each way, and in order as TCP is. */
export async function delayingRelay(port, { delayMs, jitterMs }) {
  let seed = 1;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const carry = (from, to) => {
    let earlier = Promise.resolve();
    const later = (deliver) => {
      const due = new Promise((resolve) => setTimeout(resolve, delayMs + jitterMs * (2 * random() - 1)));
      earlier = Promise.all([earlier, due]).then(deliver);
    };
    from.setNoDelay();
    from.on("data", (bytes) => later(() => to.write(bytes)));
    from.on("close", () => later(() => to.end()));
    from.on("error", () => to.destroy());
  };
  const server = createServer((near) => {
    const far = connect(port, "localhost");
    carry(near, far);
    carry(far, near);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { host: `127.0.0.1:${server.address().port}`, stop: () => server.close() };
}
