import { expect } from "vitest";
import { drawn } from "./browser.js";
import { eventually } from "./programs.js";

const CLEAR_METRES = 10;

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

  /** Presses a key, and resolves to the refusal that follows. That soon fades, so the page itself watches for it. */
  async refusalOf(key) {
    const watch = await this.page.evaluateHandle(() => {
      const notice = document.getElementById("refusal");
      const shown = (resolve) =>
        new MutationObserver(() => resolve(notice.textContent)).observe(notice, { childList: true });
      return { text: new Promise(shown) };
    });
    await this.page.keyboard.press(key);
    return watch.evaluate(({ text }) => text);
  }

  confirmedPosition() {
    return this.ask((client) => client.replica.get(client.avatar, "Position"));
  }

  /** Holds a key for half a second, and waits for the server to catch up. */
  async walk(key) {
    await this.page.keyboard.press(key, { delay: 500 });
    await eventually(async () =>
      expect(await this.ask(({ world, avatar }) => world.get(avatar, "Position"))).toEqual(
        await this.confirmedPosition(),
      ),
    );
  }

  /** Walks until the point is in the window, and clear of the panels at its edges. */
  async approach({ x, y }) {
    for (;;) {
      const at = await this.confirmedPosition();
      if (Math.abs(x - at.x) > CLEAR_METRES) await this.walk(x > at.x ? "d" : "a");
      else if (Math.abs(y - at.y) > CLEAR_METRES) await this.walk(y > at.y ? "s" : "w");
      else return;
    }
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
