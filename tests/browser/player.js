// A player at the Play tab, who uses only what the screen shows.

/** Makes the page's dice the same in every run. It runs in the page. */
export function seedDice() {
  let count = 0;
  crypto.getRandomValues = (array) => array.map(() => ++count);
}

/** Numbers from 0 up to a bound, the same for each seed. */
export function randomFrom(seed) {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

export class Player {
  /** `touch` says whether to tap, and not to click. */
  constructor(page, touch = false) {
    this.page = page;
    this.touch = touch;
  }

  /** Waits until the last click has been answered. */
  idle() {
    return this.page.locator(".play[data-busy=false]").waitFor();
  }

  button(name) {
    return this.page.locator(".play").getByRole("button", { name, exact: typeof name === "string" }).first();
  }

  /** Presses a button by its name, or any element. */
  async press(target) {
    const element = typeof target === "string" || target instanceof RegExp ? this.button(target) : target;
    await (this.touch ? element.tap() : element.click());
    await this.idle();
  }

  /** Presses the hex that a counter or a mark lies in. */
  async pressHex(name) {
    const { x, y } = await this.page.evaluate(async (hex) => {
      const shape = document.querySelector(`.play-hex[data-hex="${hex}"], .play-counter[data-hex="${hex}"] .face`);
      await Promise.all(document.getAnimations().map((slide) => slide.finished));
      shape.scrollIntoView({ block: "nearest", inline: "nearest" });
      const box = shape.getBoundingClientRect();
      return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    }, name);
    await (this.touch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
    await this.idle();
  }

  /** Starts a game. `who` has `person`, `planner` or `search` for each side; a bot takes its first plan unless `secret`. */
  async start(who, secret = false) {
    await this.page.locator(".play-seating").waitFor();
    for (const [side, sitter] of who.entries()) {
      const seat = this.page.locator(".play-seating fieldset").nth(side);
      await seat.getByLabel("Played by").selectOption(sitter);
      if (sitter !== "person" && !secret) await seat.getByLabel("Its plan").selectOption({ index: 1 });
    }
    await this.press(/Start the game|Play on/);
  }

  /** What is on the screen to be read or pressed. */
  look() {
    return this.page.evaluate(() => {
      const all = (selector) => [...document.querySelectorAll(selector)];
      const hexes = (selector) => [...new Set(all(selector).map((it) => it.dataset.hex))];
      const text = (selector) => document.querySelector(selector)?.textContent ?? null;
      const enabled = all(".play-orders button:enabled").map((it) => it.textContent);
      return {
        result: text(".play-result .play-prompt"),
        fault: text("#notice, #lost"),
        prompt: text(".play-prompt"),
        refusal: text(".play-refusal"),
        log: text(".play-log"),
        units: all(".play-counter").map((it) => `${it.dataset.faces} ${it.dataset.hex}`).sort(),
        able: hexes(".play-counter.able"),
        moves: hexes(".play-hex.move, .play-hex.contact"),
        attacks: hexes(".play-hex.attack"),
        offers: all(".play-orders [data-offer]").map((it) => it.textContent),
        tray: all(".play-tray button.able").length,
        onward: enabled.find((label) => /^Skip|^Show the cards/.test(label)) ?? null,
        canUndo: enabled.includes("Undo"),
      };
    });
  }

  /** Lets the bot finish its turn, and uncovers a hand. Gives what is then on the screen. */
  async waitForTurn() {
    for (;;) {
      await this.idle();
      const seen = await this.look();
      if (!seen.onward || seen.result || seen.fault) return seen;
      // The bot's turn may end by itself before the button is reached.
      await this.page.evaluate((label) => [...document.querySelectorAll(".play-orders button")].find((it) => it.textContent === label)?.click(), seen.onward);
    }
  }

  /** Presses one of the things that are offered, each kind as likely as another. It gives false if there is none. */
  async pressAtRandom(seen, random) {
    const any = (list) => list[random(list.length)];
    const kinds = [
      seen.able.length > 0 && (() => this.pressHex(any(seen.able))),
      seen.moves.length > 0 && (() => this.pressHex(any(seen.moves))),
      seen.attacks.length > 0 && (() => this.pressHex(any(seen.attacks))),
      seen.offers.length > 0 && (() => this.press(any(seen.offers))),
      seen.tray > 0 && (() => this.press(this.page.locator(".play-tray button.able").nth(random(seen.tray)))),
    ].filter(Boolean);
    await any(kinds)?.();
    return kinds.length > 0;
  }
}
