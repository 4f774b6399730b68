import { takeKeyFromLink, useKey } from "./api.js";
import { byId, control, h, show, tag } from "./dom.js";
import { startDrift } from "./drift.js";
import { startEntityList } from "./entity-list.js";
import { startEntityPanel } from "./entity-panel.js";
import { startMap } from "./map.js";
import { startMeters } from "./meters.js";
import { startPlayerPanel } from "./player-panel.js";
import { startRoom } from "./room.js";
import { startServer } from "./server.js";
import { choose, choosing, chosen, onChoice } from "./state.js";

const TABS = { world: "World", entity: "Entity", player: "Player", drift: "Drift" };
let driftReports = 0;

function showTabs() {
  show(
    byId("tabs"),
    Object.entries(TABS).map(([tab, label]) =>
      h(
        "button",
        { ...choosing({ tab }, ""), role: "tab", "aria-selected": tab === chosen.tab },
        label,
        tab === "drift" && driftReports > 0 && tag(String(driftReports), "bad"),
      ),
    ),
  );
  for (const tab of Object.keys(TABS)) byId(`${tab}-tab`).hidden = tab !== chosen.tab;
}

takeKeyFromLink();
const server = startServer();
startRoom(startPlayerPanel());
startMap();
startMeters();
startEntityList();
startEntityPanel();
startDrift((reports) => {
  driftReports = reports;
  showTabs();
});
onChoice(showTabs);
showTabs();

addEventListener("click", ({ target }) => {
  const changes = target instanceof Element && target.closest("[data-choose]")?.getAttribute("data-choose");
  if (changes) choose(JSON.parse(changes));
});
addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", () => {
  takeKeyFromLink();
  server.restart();
});
byId("login").onsubmit = () => {
  useKey(control("token", HTMLInputElement).value);
  server.restart();
};
