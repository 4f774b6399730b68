import { expect, onTestFinished, test } from "vitest";
import { join } from "../../src/index.js";
import { eventually, JAR, JAVA, QUICK_START, sameworld, shell, temporaryFolder } from "../support/programs.js";
import { BOTS, demo } from "../support/shared-servers.js";

async function enter(room, options) {
  const client = await join(demo.room(room), options);
  onTestFinished(() => client.close());
  return client;
}

function connect(room, args = [], env = {}) {
  const program = sameworld(["connect", demo.room(room), "--json", ...args], { env: { ...process.env, ...env } });
  onTestFinished(program.stop);
  return program;
}

test("Node gets a whole first view, and results after the state that they changed", async () => {
  const ann = await enter("first view");
  expect(ann.replica.entities("Position", "Name")).toHaveLength(1 + BOTS.length);
  expect(ann.replica.singleton("Grounds")).toEqual({ fountainRadius: 2.5, radius: 14 });

  await ann.send("Rename", { text: "Zoë 🦊" });

  expect(ann.replica.get(ann.avatar, "Name")).toEqual({ text: "Zoë 🦊" });
});

test("Node and Java decode the same positions at the same tick", async () => {
  const ann = await enter("agreement");
  const [bot] = ann.replica.entities("Bot");
  const seen = new Map();
  ann.onChanged("Position", (entity, at) => entity === bot && seen.set(ann.replica.tick, at));
  const java = connect("agreement");
  const moves = () =>
    java.out
      .filter((line) => line.includes(`"entity": ${bot},`))
      .map((line) => JSON.parse(line))
      .filter(({ tick, set }) => set.Position && seen.has(tick));

  await eventually(() => expect(moves().length).toBeGreaterThan(20));

  for (const { tick, set } of moves()) {
    expect(set.Position.x).toBeCloseTo(seen.get(tick).x, 5);
    expect(set.Position.y).toBeCloseTo(seen.get(tick).y, 5);
  }
});

test("a credential takes its player over, and the old client is told", async () => {
  const old = await enter("credential");
  const closed = new Promise((resolve) => old.onClose(resolve));

  const fresh = await enter("credential", { credential: old.credential });

  expect(fresh.avatar).toBe(old.avatar);
  expect((await closed).reason).toBe("replaced");
});

test("the server's refusals reach Node with their reasons", async () => {
  const watcher = await enter("refusals", { asSpectator: true });

  await expect(watcher.send("Rename", { text: "a" })).rejects.toMatchObject({ kind: "refused" });
  await expect(join(demo.room("a").replace("plaza", "chess"))).rejects.toMatchObject({ reason: "not-found" });
});

test("connect speaks UTF-8 in the C locale, and its name comes back as the same player", async () => {
  const state = temporaryFolder();
  const watcher = await enter("広場");
  const names = [];
  for (const on of ["onAdded", "onChanged"]) watcher[on]("Name", (_, { text }) => names.push(text));
  const visit = async (name, input) => {
    const program = connect("広場", ["--as", name], { LC_ALL: "C", XDG_STATE_HOME: state });
    program.child.stdin.end(input);
    expect([await program.exited, program.err]).toEqual([0, []]);
    return { ...JSON.parse(program.out[0]).joined, text: program.out.join("\n") };
  };

  const first = await visit("名前", '{"send": "Rename", "args": {"text": "Zoë 🦊"}}');

  expect(first.text).toContain('{"Name": {"text": "Zoë 🦊"}}');
  const again = await visit("名前");
  expect(again).toMatchObject({ player: first.player, text: expect.stringContaining("Zoë 🦊") });
  await eventually(() => expect(names).toContain("Zoë 🦊"));
  expect((await visit("太郎")).player).not.toBe(first.player);
});

test("connect takes a closed input for an empty one", async () => {
  const flags = QUICK_START.map((flag) => `'${flag}'`).join(" ");
  const { stdout, stderr } = await shell(`exec "${JAVA}" ${flags} -jar "${JAR}" connect ${demo.room("mute")} <&-`);

  expect(stdout).toContain("\nready\n");
  expect(stderr).toBe("");
});

test.each([
  ["its input ends", (child) => child.stdin.end()],
  ["its output is closed", (child) => child.stdout.destroy()],
  ["it is interrupted", (child) => child.kill("SIGINT")],
])("connect leaves quietly when %s", async (room, end) => {
  const watcher = await enter(room);
  const dropped = [];
  watcher.onAdded("Away", (avatar) => dropped.push(avatar));
  const program = connect(room);
  const { avatar } = JSON.parse(await program.printed("joined")).joined;
  await eventually(() => expect(watcher.replica.exists(avatar)).toBe(true));

  end(program.child);

  await program.exited;
  expect(program.err).toEqual([]);
  await eventually(() => expect(watcher.replica.exists(avatar)).toBe(false));
  expect(dropped).toEqual([]);
});
