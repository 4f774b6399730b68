import { element } from "./panels.js";

/** @typedef {Map<string, number>} Items */

/** The inventory, and the list of what can be made. Both are built from the world's catalog. */
export class Pack {
  #hands;
  /** @type {unknown[]} */
  #shown = [];

  /** @param {import("./hands.js").Hands} hands */
  constructor(hands) {
    this.#hands = hands;
    // In a small window these would cover the game.
    for (const panel of document.querySelectorAll("details")) panel.open = innerWidth >= 900 && innerHeight >= 600;
  }

  /** @type {(world: import("/sameworld/index.js").World, avatar: number) => void} */
  show(world, avatar) {
    const catalog = world.singleton("Catalog");
    const { items } = world.get(avatar, "Inventory");
    const wanted = [catalog, JSON.stringify([...items].sort()), this.#hands.building];
    if (wanted.every((part, index) => part === this.#shown[index])) return;
    this.#shown = wanted;
    this.#showInventory(catalog, items);
    this.#showRecipes(catalog, items);
  }

  /** @type {(catalog: any, items: Items) => void} */
  #showInventory(catalog, items) {
    const slots = [...items].sort().map(([id, count]) => {
      const { name = id, hint = "", food = 0 } = catalog.items.get(id) ?? {};
      const slot = make(
        food > 0 ? "button" : "div",
        "slot",
        icon(id),
        make("b", "", String(count)),
        make("small", "", name),
      );
      slot.dataset.item = id;
      slot.title = food > 0 ? `${hint}. Click to eat` : hint;
      if (food > 0) slot.onclick = () => this.#hands.eat(id);
      return { slot, food };
    });
    const [best] = slots.filter(({ food }) => food > 0).sort((a, b) => b.food - a.food);
    if (best) shortcut(best.slot, "KeyF");
    element("inventory", HTMLElement).replaceChildren(...slots.map(({ slot }) => slot));
  }

  /** @type {(catalog: any, items: Items) => void} */
  #showRecipes(catalog, items) {
    const rows = [];
    for (const [id, { cost, needsFire }] of catalog.recipes) {
      const row = recipeRow(id, catalog.items.get(id), cost, items, needsFire ? "at a fire" : "");
      row.onclick = () => this.#hands.craft(id);
      rows.push(row);
    }
    for (const [id, buildable] of catalog.buildables) {
      const row = recipeRow(id, buildable, buildable.cost, items, "");
      row.ariaPressed = String(this.#hands.building === id);
      row.onclick = () => this.#hands.toggleBuilding(id);
      rows.push(row);
    }
    for (const [index, row] of rows.slice(0, 9).entries()) shortcut(row, `Digit${index + 1}`);
    element("recipes", HTMLElement).replaceChildren(...rows);
  }
}

/** @type {(id: string, about: { name: string, hint: string }, cost: Items, items: Items, note: string) => HTMLElement} */
function recipeRow(id, { name, hint }, cost, items, note) {
  const parts = [...cost].map(([item, count]) =>
    make("span", (items.get(item) ?? 0) < count ? "lacking" : "", `${count} ${item}`),
  );
  const ready = parts.every((part) => !part.className);
  const row = make(
    "button",
    ready ? "recipe ready" : "recipe",
    icon(id),
    make("b", "", name),
    make("small", "", ...parts, note),
  );
  row.dataset.recipe = id;
  row.title = hint;
  return row;
}

/** Shows the key on the button. `Hands` clicks the button whose `data-key` is pressed. @type {(button: HTMLElement, code: string) => void} */
function shortcut(button, code) {
  button.dataset.key = code;
  button.append(make("kbd", "", code.slice(-1)));
}

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
function make(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

/** @param {string} id */
function icon(id) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.appendChild(document.createElementNS(svg.namespaceURI, "use")).setAttribute("href", `icons.svg#${id}`);
  return svg;
}
