import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";

/** Above every port that browsers refuse, and below those that systems give to whoever asks for any. */
const [FIRST, END] = [11_000, 30_000];

/** A port that stays free while nothing listens on it: for a server that restarts, or that must be named before it starts. */
export async function quietPort() {
  for (;;) {
    const port = randomInt(FIRST, END);
    const probe = createServer().listen(port, "127.0.0.1");
    try {
      await once(probe, "listening");
      await once(probe.close(), "close");
      return port;
    } catch (error) {
      if (error.code !== "EADDRINUSE") throw error;
    }
  }
}
