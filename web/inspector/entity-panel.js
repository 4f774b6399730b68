// One entity: its components, who writes it, and who sees what of it.

/** @import { Entity } from "./answers.js" */
import { get } from "./api.js";
import { byId, facts, h, note, show, tag, text } from "./dom.js";
import { whole } from "./format.js";
import { Poll } from "./poll.js";
import { chosen, known, nameOf, nothing, onChoice, playerLink, roomPath } from "./state.js";

const MOST_VIEWERS = 100;

export function startEntityPanel() {
  const panel = byId("entity-tab");
  const poll = new Poll(
    250,
    async () => {
      if (chosen.tab !== "entity") return nothing;
      if (!chosen.entity) return () => show(panel, note("Choose an entity on the map, or under World."));
      const entity = await get(roomPath("entities", chosen.entity));
      return () => show(panel, describe(entity));
    },
    (error) => show(panel, note(error.message)),
  );
  onChoice(() => poll.restart());
}

/** @param {Entity} entity */
function describe(entity) {
  const { id, name, owner, holder, avatarOf, zone, components, viewers } = entity;
  const seen = chosen.viewer ? (viewers.find(({ player }) => player === chosen.viewer)?.components ?? []) : null;
  return [
    h("h3", {}, h("span", { class: "faint keep" }, `#${id}`), name && text(name)),
    facts([
      [
        "Owner",
        owner.role === "server"
          ? "the server"
          : [owner.player !== 0 && playerLink(owner.player), " ", owner.role === "host" && tag("host")],
      ],
      ["Epoch", owner.role !== "server" && whole(owner.epoch)],
      ["Avatar of", avatarOf !== 0 && playerLink(avatarOf)],
      ["Held by", holder !== 0 && holder !== avatarOf && playerLink(holder)],
      ["Zone", zone && text(zone)],
    ]),
    h("h2", {}, "Components", h("b", {}, whole(components.length))),
    ...components.map((component) => describeComponent(component, entity.tick, seen?.includes(component.name) ?? true)),
    h("h2", {}, "Viewers", h("b", {}, whole(viewers.length))),
    ...viewers.slice(0, MOST_VIEWERS).map((viewer) => {
      const hidden = components.map((component) => component.name).filter((each) => !viewer.components.includes(each));
      return h(
        "div",
        { class: "viewer" },
        playerLink(viewer.player),
        h("span", { class: "faint" }, hidden.length > 0 ? ` all but ${hidden.join(", ")}` : " all of it"),
      );
    }),
    viewers.length === 0 && note("No player has it in view."),
    viewers.length > MOST_VIEWERS && note(`and ${whole(viewers.length - MOST_VIEWERS)} more`),
  ];
}

/** @param {Entity["components"][number]} component @param {number} tick @param {boolean} seen */
function describeComponent({ name, value, beginning, dueTick }, tick, seen) {
  const seconds = dueTick === undefined ? null : (dueTick - tick) / (known.types?.tickRate ?? 1);
  return h(
    "div",
    { class: seen ? "card" : "card unseen" },
    h("strong", {}, name),
    seconds !== null && h("span", { class: "faint" }, ` due in ${seconds.toFixed(1)} s`),
    !seen && h("span", {}, " is hidden from ", text(nameOf(chosen.viewer))),
    facts(
      value
        ? Object.entries(value).map(([field, held]) => [field, text(JSON.stringify(held))])
        : [["begins", text(beginning ?? "")]],
    ),
  );
}
