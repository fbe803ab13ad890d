// Counters or cards in rows, each a button.

import { h } from "../dom.js";
import { place } from "./panes.js";
import { Paper } from "./paper.js";

/** The width in pixels under which a desk takes the narrow trays. */
const NARROW = 620;

export class TrayPaper extends Paper {
  /** Told of a click on a piece. @type {(id: string) => void} */
  onpick = (id) => this.turn(id);
  /** Each piece's button, by its id. They outlast a save, and so does their focus. @type {Map<string, HTMLButtonElement>} */
  buttons = new Map();

  /**
   * @param {import("../app.js").App} app
   * @param {"counters" | "cards"} tab
   */
  constructor(app, tab) {
    super(app, tab);
  }

  /** @override */
  variant() {
    return this.element.offsetWidth < NARROW ? `narrow-${this.tab}` : this.tab;
  }

  /** @returns {import("../types.js").PieceSpot[]} */
  get pieces() {
    return this.shown.pages.flatMap((page) => page.spots.pieces ?? []);
  }

  /**
   * @override
   * @param {HTMLElement} element
   * @param {import("../types.js").Page} page
   */
  furnish(element, { spots: { pieces = [] } }) {
    const buttons = pieces.map(([left, top, width, height, , hasBack, name, id]) => {
      const button = this.buttons.get(id) ?? h("button", { type: "button", class: "piece", onclick: () => this.onpick(id) });
      this.buttons.set(id, button);
      Object.assign(button, { title: name, ariaLabel: name });
      Object.assign(button.dataset, { left, top, id, back: hasBack });
      return place(button, [left, top, width, height]);
    });
    const wanted = new Set(buttons);
    for (const old of element.querySelectorAll("button")) if (!wanted.has(old)) old.remove();
    const present = [...element.querySelectorAll("button")];
    element.append(...buttons.slice(present.every((old, index) => old === buttons[index]) ? present.length : 0));
  }

  /** @param {string} id A piece to turn over, if it has a back. */
  turn(id) {
    const button = this.buttons.get(id);
    if (button?.dataset.back !== "true") return;
    const isTurned = button.classList.toggle("turned");
    button.ariaDescription = isTurned ? "Turned over" : null;
    this.panes.forget(button);
    this.panes.paint(true);
  }
}
