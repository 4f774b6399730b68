import { expect } from "vitest";
import { drawn } from "./browser.js";
import { eventually } from "./programs.js";

/** A tab of the survival example, played with keys and the mouse. */
export class SurvivalTab {
  static async open(window, room, calling, name) {
    const page = await window.newPage();
    await page.goto(`/survival?room=${room}`);
    await page.getByText(calling, { exact: true }).click();
    await page.getByLabel("Your name").fill(name);
    await page.keyboard.press("Enter");
    return new SurvivalTab(page).joined();
  }

  constructor(page) {
    this.page = page;
  }

  async joined() {
    await this.reads("#status", /player/);
    return this;
  }

  /** Calls a function in the page, with the page's own client. */
  async ask(question, argument) {
    // As text, since Vitest rewrites an import that it can see.
    const client = await this.page.evaluateHandle('import("/survival/main.js").then((main) => main.client)');
    return client.evaluate(question, argument);
  }

  reads(selector, pattern) {
    return eventually(async () => expect(await this.page.textContent(selector)).toMatch(pattern));
  }

  /** Waits until the canvas has this text on it. */
  shows(text) {
    return eventually(async () =>
      expect((await drawn(this.page)).map((shape) => shape.text).join("\n")).toContain(text),
    );
  }

  /** Waits until the inventory on the page is this, and the server has confirmed it. */
  holds(items) {
    return eventually(async () => {
      const slots = await this.page.$$eval(".slot", (all) =>
        all.map((slot) => [slot.dataset.item, Number(slot.querySelector("b").textContent)]),
      );
      const confirmed = await this.ask((client) => [...client.replica.get(client.avatar, "Inventory").items]);
      expect([slots, confirmed].map(Object.fromEntries)).toEqual([items, items]);
    });
  }

  async pointAt(point) {
    await this.page.mouse.move(...(await this.#pixel(point)));
  }

  async clickAt(point) {
    await this.page.mouse.click(...(await this.#pixel(point)));
  }

  /** Where a point of the world is drawn. A window this small has 32 pixels to the metre. */
  async #pixel({ x, y }) {
    const at = await this.ask((client) => client.world.get(client.avatar, "Position"));
    const { width, height } = this.page.viewportSize();
    return [width / 2 + 32 * (x - at.x), height / 2 + 32 * (y - at.y)];
  }
}
