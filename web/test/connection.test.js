import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { join } from "../src/index.js";
import { PLAZA } from "./support/plaza.js";
import * as w from "./support/wire.js";

let socket;

class FakeSocket {
  static OPEN = 1;
  readyState = 0;
  sent = [];

  constructor(url) {
    this.url = String(url);
    socket = this;
  }

  send(bytes) {
    this.sent.push(w.raw(bytes));
  }

  close() {
    this.readyState = 3;
  }

  /** Opens, and delivers these messages. */
  serve(...messages) {
    this.readyState = 1;
    this.onopen();
    for (const bits of messages) this.onmessage({ data: w.bytesOf(bits).buffer });
  }
}

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal("WebSocket", FakeSocket);
});

afterEach(() => {
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

test("a script joins, hears an early event, sends and leaves, with no call to update", async () => {
  const joining = join("http://localhost:7470/plaza/lobby");
  socket.serve(w.schema(PLAZA), w.welcome(7, "c"), w.READY + w.event(0, w.text("hi")));
  const client = await joining;
  const heard = vi.fn();
  client.onEvent("Chat", heard);
  client.input("Stance", "STAND");
  client.input("Stance", "SIT");
  vi.advanceTimersByTime(50);
  expect(heard).toHaveBeenCalledWith("hi");
  expect(socket.url).toBe("ws://localhost:7470/plaza/lobby");
  expect(socket.sent.at(-1)).toBe(w.input(1, w.uint(1)));

  client.close();
  vi.advanceTimersByTime(1);
  expect([socket.readyState, vi.getTimerCount()]).toEqual([3, 0]);
});

test("a new socket follows a lost one, and the old one's late close does it no harm", async () => {
  const joining = join("ws://localhost:7470/plaza/lobby");
  const old = socket;
  old.serve(w.schema(PLAZA), w.welcome(7, "c"), w.READY);
  const client = await joining;
  old.onerror();
  vi.advanceTimersByTime(250);
  socket.serve(w.schema(PLAZA), w.welcome(7, "c"), w.READY);
  old.onclose();
  vi.advanceTimersByTime(1000);
  expect([old.readyState, socket.readyState, client.connected]).toEqual([3, 1, true]);
});

test("a tab whose chained timers wait a minute still reconnects at once", async () => {
  const plainTimeout = setTimeout;
  let depth = 0;
  vi.stubGlobal("setTimeout", (run, ms) => {
    const chain = depth + 1;
    const fire = () => {
      depth = chain;
      run();
      depth = 0;
    };
    return plainTimeout(fire, chain < 5 ? Math.max(ms, 1000) : 60_000);
  });
  const joining = join("ws://localhost:7470/plaza/lobby");
  const old = socket;
  old.serve(w.schema(PLAZA), w.welcome(7, "c"), w.READY);
  await joining;
  vi.advanceTimersByTime(8000);

  old.onclose();
  vi.advanceTimersByTime(1000);

  expect(socket).not.toBe(old);
});

test("a relative address needs a page, and follows its scheme", async () => {
  await expect(join("/plaza/lobby")).rejects.toThrow(/give an address/);
  vi.stubGlobal("location", { href: "https://game.example/play/index.html#top" });
  join("/plaza/lobby");
  expect(socket.url).toBe("wss://game.example/plaza/lobby");
});

test.each([
  ["the socket fails", () => socket.onerror(), "connection-lost"],
  ["nothing answers", () => vi.advanceTimersByTime(10_000), "timed-out"],
  ["the server sends text", () => socket.onmessage({ data: "hello" }), "malformed"],
  ["it is aborted", (controller) => controller.abort(), "left"],
])("joining rejects when %s", async (_, act, reason) => {
  const controller = new AbortController();
  const joining = join("ws://localhost:7470/plaza/lobby", { signal: controller.signal });
  act(controller);
  await expect(joining).rejects.toMatchObject({ name: "Disconnected", reason });
  expect([socket.readyState, vi.getTimerCount()]).toEqual([3, 0]);
});

test.each([
  [{ credentail: "s" }, 'no option "credentail"'],
  [{ credentials: "s" }, "needs the methods load and save"],
  [{ asSpectator: "false" }, "asSpectator must be true or false"],
  [{ credential: 7 }, "a credential is a string"],
  [{ reconnectForMs: -1 }, "reconnectForMs must be 0 or more"],
  [{ timeoutMs: 0 }, "timeoutMs must be above 0"],
])("joining with %o fails before a socket is opened", async (options, message) => {
  socket = undefined;
  await expect(join("ws://localhost:7470/plaza/lobby", options)).rejects.toThrow(message);
  expect(socket).toBeUndefined();
});

test("a null credential, as from empty storage, joins as a new guest", () => {
  join("ws://localhost:7470/plaza/lobby", { credential: null });
  socket.serve(w.schema(PLAZA));
  expect(socket.sent.at(-1)).toBe(w.join());
});

test("a server that talks but has stopped reading is left, once over 64 MiB wait for it", async () => {
  const joining = join("ws://localhost:7470/plaza/lobby");
  socket.serve(w.schema(PLAZA), w.welcome(7, "c"), w.READY);
  const closed = vi.fn();
  (await joining).onClose(closed);
  const talk = (bufferedAmount) => {
    socket.bufferedAmount = bufferedAmount;
    socket.onmessage({ data: new ArrayBuffer(0) });
    vi.advanceTimersByTime(1);
  };
  talk(64 * 2 ** 20);
  expect(closed).not.toHaveBeenCalled();
  talk(64 * 2 ** 20 + 1);
  expect(closed).toHaveBeenCalledWith(expect.objectContaining({ reason: "too-slow" }));
});
