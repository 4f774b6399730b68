// The room's entities, a page at a time.

/** @import { EntityPage } from "./answers.js" */
import { get } from "./api.js";
import { byId, control, h, note, offer, show, text } from "./dom.js";
import { colourOf } from "./format.js";
import { Poll } from "./poll.js";
import { choose, choosing, chosen, known, nothing, onChoice, roomPath } from "./state.js";

const WORLD = 1;

export function startEntityList() {
  const list = byId("entities");
  const component = control("component", HTMLSelectElement);
  const id = control("entity-id", HTMLInputElement);
  let after = 0;

  const poll = new Poll(
    700,
    async () => {
      const { types } = known;
      if (!types || chosen.tab !== "world") return nothing;
      offer(
        component,
        [["", "All components"], ...types.components.map((name) => /** @type {[string, string]} */ ([name, name]))],
        component.value,
      );
      const page = await get(roomPath("entities"), {
        after,
        component: component.value || null,
        player: chosen.viewer || null,
      });
      return () => show(list, describe(page, after));
    },
    (error) => show(list, note(error.message)),
  );

  /** @param {number} entity */
  function turnTo(entity) {
    after = entity;
    poll.restart();
    byId("world-tab").scrollTop = 0;
  }

  component.onchange = () => turnTo(0);
  byId("find").onsubmit = () => id.value && choose({ entity: Number(id.value), tab: "entity" });
  list.onclick = ({ target }) => {
    if (target instanceof HTMLElement && target.dataset.after) turnTo(Number(target.dataset.after));
  };
  onChoice((changes) => {
    if ("room" in changes) {
      component.value = "";
      show(list);
    }
    if ("viewer" in changes) turnTo(0);
    else if (changes.tab === "world") poll.restart();
  });
}

/** @param {EntityPage} page @param {number} after */
function describe({ entities, next }, after) {
  return [
    ...entities.map(({ id, name, components }) =>
      h(
        "button",
        { ...choosing({ entity: id, tab: "entity" }, "row"), "aria-current": id === chosen.entity },
        h("span", { class: "dot", color: colourOf(components) }),
        h("span", { class: "mono faint keep" }, `#${id}`),
        id === WORLD ? text("the world") : name && text(name),
        h("span", { class: "end" }, components.join(", ")),
      ),
    ),
    entities.length === 0 && note("There are none here."),
    h(
      "div",
      { class: "toolbar" },
      after > 0 && h("button", { type: "button", "data-after": 0 }, "First"),
      next !== null && h("button", { type: "button", "data-after": next }, "Next"),
    ),
  ];
}
