// Where simulating clients have disagreed with the server. It is the clients' word, so all of it is text.

/** @import { Drift } from "./answers.js" */
import { get } from "./api.js";
import { byId, facts, h, note, show, text } from "./dom.js";
import { whole } from "./format.js";
import { Poll } from "./poll.js";
import { entityLink, known, nothing, onChoice, playerLink, roomPath } from "./state.js";

/** @param {(reports: number) => void} counted */
export function startDrift(counted) {
  /** @param {Drift[]} reports @param {string} ifNone */
  function showReports(reports, ifNone) {
    counted(reports.length);
    show(
      byId("drift-tab"),
      reports.length === 0 ? note(ifNone) : [h("h2", {}, "Newest first"), ...reports.map(describe)],
    );
  }

  const poll = new Poll(
    700,
    async () => {
      if (!known.types) return nothing;
      if (!known.types.simulates)
        return () => showReports([], "This game has no deterministic systems, so nothing can drift.");
      const reports = await get(roomPath("drift"));
      return () => showReports(reports, "No client has reported drift.");
    },
    (error) => showReports([], error.message),
  );
  onChoice((changes) => {
    if (!("room" in changes)) return;
    showReports([], "");
    poll.restart();
  });
}

/** @param {Drift} report */
function describe({ player, step, entity, component, field, onClient, onServer, cause }) {
  return h(
    "div",
    { class: "card" },
    h("strong", {}, text(field ? `${component}.${field}` : component)),
    " of ",
    entityLink(entity),
    facts([
      ["Server", h("span", { class: "good" }, text(onServer))],
      ["Client", h("span", { class: "bad" }, text(onClient))],
      ["Player", playerLink(player)],
      ["Step", whole(step)],
      ["System", cause && text(cause.system)],
      ["Written at", cause && text(`${cause.file}:${cause.line}`)],
    ]),
  );
}
