// Builds the page from nodes alone. No string is ever parsed as HTML, and the page's policy would refuse it.

/** @typedef {Node | string | null | false | undefined} Child */

const SVG_TAGS = new Set(["svg", "polyline"]);

/**
 * @param {string} tag
 * @param {Record<string, string | number | boolean | undefined>} attributes those that start with -- are CSS variables
 * @param {(Child | Child[])[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) continue;
    if (name.startsWith("--") || name === "color") element.style.setProperty(name, String(value));
    else element.setAttribute(name, String(value));
  }
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

/** @param {string} id */
export function byId(id) {
  return control(id, HTMLElement);
}

/** @template T @param {string} id @param {new () => T} type @returns {T} */
export function control(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return element;
}

/** Spells out the characters that would hide, or reorder what is around them. @param {string} words */
export function plain(words) {
  return words.replace(
    /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu,
    (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Text that a player may have chosen. @param {string} words */
export function text(words) {
  return h("bdi", {}, plain(words));
}

/** @param {string} words @param {string} [tone] */
export function tag(words, tone = "") {
  return h("span", { class: `tag ${tone}` }, words);
}

/** @param {string} words */
export function note(words) {
  return h("p", { class: "faint" }, words);
}

/** A name with no value is left out. @param {[string, Child | Child[]][]} pairs */
export function facts(pairs) {
  return h(
    "dl",
    {},
    pairs.flatMap(([name, value]) => (value ? [h("dt", {}, name), h("dd", {}, value)] : [])),
  );
}

/**
 * Changes only what differs, so that focus, selected text and a click that is under way all outlast an update.
 * @param {Element} parent
 * @param {(Child | Child[])[]} children
 */
export function show(parent, ...children) {
  const wanted = [...h("div", {}, ...children).childNodes];
  wanted.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(node);
    else if (old.nodeName !== node.nodeName) old.replaceWith(node);
    else if (old instanceof Element && node instanceof Element) update(old, node);
    else if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** @param {Element} old @param {Element} wanted */
function update(old, wanted) {
  for (const name of new Set([...old.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else if (name === "style" && old instanceof HTMLElement) old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  show(old, [...wanted.childNodes]);
}

/** @param {HTMLSelectElement} select @param {[value: string, label: string][]} options @param {string} chosen */
export function offer(select, options, chosen) {
  show(
    select,
    options.map(([value, label]) => h("option", { value }, plain(label))),
  );
  if (select.value !== chosen) select.value = chosen;
}
