// Makes a form from a command's type. The server checks each value again, and names the field that is wrong.

/** @import { FullType, Type } from "./answers.js" */
import { messageOf } from "./api.js";
import { h } from "./dom.js";
import { chosen, known } from "./state.js";

/** @typedef {{element: Element, read: () => unknown}} Field */

/** @param {Record<string, Type>} types @returns {Field} */
export function fieldsFor(types) {
  const fields = Object.entries(types).map(([name, type]) => ({ name, ...fieldFor(name, full(type)) }));
  return {
    element: h(
      "div",
      {},
      fields.map(({ element }) => element),
    ),
    read: () => Object.fromEntries(fields.map(({ name, read }) => [name, read()])),
  };
}

/** @param {Type | undefined} type @returns {FullType} */
function full(type = "string") {
  return typeof type === "string" ? { type } : type;
}

/** @param {string} name @param {FullType} type @returns {Field} */
function fieldFor(name, type) {
  if (type.type === "record") {
    const { element, read } = fieldsFor(type.fields ?? {});
    return { element: h("fieldset", {}, h("legend", {}, name), element), read };
  }
  if (type.type === "optional") {
    const given = input({ type: "checkbox", "aria-label": `Give ${name}` });
    const { element, read } = fieldFor(name, full(type.of));
    return {
      element: h("fieldset", {}, h("legend", {}, given, " optional"), element),
      read: () => (given.checked ? read() : null),
    };
  }
  const { element, read } = controlFor(name, type);
  return { element: h("label", { title: type.type }, name, element), read };
}

/** @param {Parameters<typeof h>[1]} attributes */
function input(attributes) {
  return /** @type {HTMLInputElement} */ (h("input", attributes));
}

/** @param {string} name @param {FullType} type @returns {Field} */
function controlFor(name, type) {
  switch (type.type) {
    case "boolean": {
      const element = input({ type: "checkbox" });
      return { element, read: () => element.checked };
    }
    case "enum": {
      const element = document.createElement("select");
      element.append(...(type.constants ?? []).map((constant) => new Option(constant)));
      return { element, read: () => element.value };
    }
    case "string":
    case "bytes": {
      const element = input({ placeholder: type.type === "bytes" ? "base64" : "text" });
      return { element, read: () => element.value };
    }
    case "list":
    case "set":
    case "map":
      return collection(name, type);
    default:
      return number(type);
  }
}

/** @param {FullType} type @returns {Field} */
function number({ type, min, max }) {
  const step = ["float", "double", "angle"].includes(type) ? "any" : 1;
  // A reference that is left empty follows whatever is chosen at the time.
  const usual = () =>
    type === "entity"
      ? chosen.entity || (known.players.get(chosen.player)?.avatar ?? 0)
      : type === "player"
        ? chosen.player
        : Math.min(Math.max(0, Number(min ?? 0)), Number(max ?? Infinity));
  const hint = { entity: "the chosen entity", player: "this player" }[type];
  const element = input({
    type: "number",
    min,
    max,
    step,
    placeholder: hint,
    value: hint ? undefined : usual(),
    required: hint ? undefined : "",
  });
  return {
    element,
    read() {
      if (element.value === "") return usual();
      // The server takes a long as digits, where a number would be rounded.
      return type === "long" && !Number.isSafeInteger(element.valueAsNumber) ? element.value : element.valueAsNumber;
    },
  };
}

/** @param {string} name @param {FullType} type @returns {Field} */
function collection(name, type) {
  const element = document.createElement("textarea");
  element.value = type.type === "map" && ["string", "enum"].includes(full(type.key).type) ? "{}" : "[]";
  element.title = `JSON, for ${JSON.stringify(type)}`;
  return {
    element,
    read() {
      try {
        return JSON.parse(element.value);
      } catch (error) {
        throw new Error(`${name} is not JSON: ${messageOf(error)}`);
      }
    },
  };
}
