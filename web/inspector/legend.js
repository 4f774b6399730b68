/** @import { Chart } from "./answers.js" */
import { h, text } from "./dom.js";
import { whole } from "./format.js";

const MOST_KINDS = 8;

/** Each kind goes by what sets it apart from the others. @param {Chart} chart @param {string[]} colours */
export function legendOf({ kinds, points }, colours) {
  const sizes = kinds.map(() => 0);
  for (const [, , , kind] of points) sizes[kind] = (sizes[kind] ?? 0) + 1;
  /** @param {string} component */
  const spread = (component) => kinds.filter((kind) => kind.includes(component)).length;
  return kinds
    .map((kind, place) => {
      const telling = kind
        .filter((component) => spread(component) < kinds.length)
        .sort((a, b) => spread(a) - spread(b));
      return { name: (telling.length > 0 ? telling : kind).join(", "), size: sizes[place] ?? 0, color: colours[place] };
    })
    .sort((a, b) => b.size - a.size)
    .slice(0, MOST_KINDS)
    .map(({ name, size, color }) =>
      h("div", {}, h("span", { class: "dot", color }), text(name), h("span", { class: "faint" }, whole(size))),
    );
}
