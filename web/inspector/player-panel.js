// One player: who they are, and what an operator can do to them.

/** @import { Link, Player } from "./answers.js" */
import { call, messageOf } from "./api.js";
import { fieldsFor } from "./command-form.js";
import { byId, control, facts, h, note, offer, plain, show, tag, text } from "./dom.js";
import { bytes, count } from "./format.js";
import { choosing, chosen, entityLink, known, nameOf, roomPath } from "./state.js";

/** The bandwidth slider's stops, in bytes a second. The last is no cap. */
const CAPS = [250, 500, 1e3, 2e3, 4e3, 8e3, 16e3, 32e3, 64e3, 128e3, 256e3, 1e6, 0];

/** How long a slider keeps its own value, while the server's may still be the old one. */
const SETTLE_MILLIS = 1500;

/** Returns what draws the panel again. */
export function startPlayerPanel() {
  const showLink = startSliders();
  const showCommands = startCommandForm();
  let shown = 0;
  byId("kick").onclick = () => remove("kick");
  byId("ban").onclick = () => confirm(`Ban ${plain(nameOf(chosen.player))} from every room?`) && remove("ban");
  return () => {
    const player = known.players.get(chosen.player);
    if (shown !== chosen.player) for (const outcome of document.querySelectorAll(".outcome")) show(outcome);
    byId("player-tools").hidden = !player;
    show(
      byId("player"),
      player ? describe(player) : note(chosen.player ? "They have left the room." : "Choose a player."),
    );
    if (player) showLink(player.link, shown !== chosen.player);
    showCommands();
    shown = chosen.player;
  };
}

/** @param {Player} player */
function describe({ id, presence, identity, address, avatar, entitiesInView, bytesSent, bytesReceived }) {
  const looking = chosen.viewer === id;
  return [
    h("h3", {}, text(nameOf(id)), tag(presence, presence === "connected" ? "good" : "warn")),
    facts([
      ["Id", String(id)],
      [
        "Identity",
        h("span", { title: plain(identity) }, text(identity.length > 26 ? `${identity.slice(0, 25)}…` : identity)),
      ],
      ["Address", address],
      ["Avatar", avatar !== 0 && entityLink(avatar)],
      ["Traffic", `${bytes(bytesSent)} to them, ${bytes(bytesReceived)} back`],
      [
        "In view",
        presence === "connected" && [
          `${count(entitiesInView, "entity", "entities")} · `,
          h("button", choosing({ viewer: looking ? 0 : id }, "link"), looking ? "see everything" : "see as they do"),
        ],
      ],
    ]),
  ];
}

/**
 * Does something to the chosen player, and says in an output how it went.
 * @param {string} output @param {() => Promise<string>} deed
 */
async function attempt(output, deed) {
  try {
    show(byId(output), h("span", { class: "good" }, plain(await deed())));
  } catch (error) {
    show(byId(output), h("span", { class: "bad" }, plain(messageOf(error))));
  }
}

/** @param {"kick" | "ban"} how */
function remove(how) {
  const reason = control("reason", HTMLInputElement).value;
  void attempt("remove-outcome", () =>
    call("POST", roomPath("players", chosen.player, how), { reason }).then(() => ""),
  );
}

function startSliders() {
  const [delay, jitter, cap] = [
    control("delay", HTMLInputElement),
    control("jitter", HTMLInputElement),
    control("cap", HTMLInputElement),
  ];
  let touched = Number.NEGATIVE_INFINITY;
  let sending = Promise.resolve();
  /** @returns {Link} */
  const read = () => ({
    delayMillis: delay.valueAsNumber,
    jitterMillis: jitter.valueAsNumber,
    bytesPerSecond: CAPS[cap.valueAsNumber] ?? 0,
  });

  byId("link").oninput = () => {
    touched = performance.now();
    label(read());
  };
  byId("link").onchange = () => {
    const [to, link] = [roomPath("players", chosen.player, "link"), read()];
    // In turn, so that the last one made is the one that holds.
    sending = sending.then(() => attempt("link-outcome", () => call("PUT", to, link).then(() => "")));
  };

  /** @param {Link} link @param {boolean} newPlayer */
  return (link, newPlayer) => {
    if (!newPlayer && (performance.now() - touched < SETTLE_MILLIS || byId("link").matches(":active"))) return;
    delay.valueAsNumber = link.delayMillis;
    jitter.valueAsNumber = link.jitterMillis;
    cap.valueAsNumber = CAPS.findIndex(
      (stop) => stop === 0 || (link.bytesPerSecond > 0 && stop >= link.bytesPerSecond),
    );
    label(link);
  };
}

/** @param {Link} link */
function label({ delayMillis, jitterMillis, bytesPerSecond }) {
  show(byId("delay-shown"), `+${delayMillis} ms round trip`);
  show(byId("jitter-shown"), `up to ${jitterMillis} ms more`);
  show(byId("cap-shown"), bytesPerSecond ? `${bytes(bytesPerSecond)}/s` : "no cap");
}

function startCommandForm() {
  const name = control("command-name", HTMLSelectElement);
  let types = known.types;
  let form = fieldsFor({});

  function build() {
    const command = types?.commands.find((each) => each.name === name.value);
    form = fieldsFor(command?.fields ?? {});
    byId("command-fields").replaceChildren(command ? form.element : note("This game has no commands."));
    name.hidden = byId("send").hidden = !command;
    show(byId("command-outcome"));
  }

  name.onchange = build;
  byId("command").onsubmit = () => {
    show(byId("command-outcome"), "Sending…");
    void attempt("command-outcome", async () => {
      const { result } = await call("POST", roomPath("players", chosen.player, "commands", name.value), form.read());
      return result === null ? "Done" : `Done: ${JSON.stringify(result)}`;
    });
  };

  return () => {
    if (types === known.types) return;
    types = known.types;
    const commands = types?.commands ?? [];
    offer(
      name,
      commands.map((command) => [command.name, command.name]),
      commands[0]?.name ?? "",
    );
    build();
  };
}
