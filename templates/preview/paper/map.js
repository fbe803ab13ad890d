// The printed map, with a cursor that names its hex, and a layer to draw on.

import { h, svg } from "../dom.js";
import { Hexes } from "./hexes.js";
import { Paper } from "./paper.js";

/** @typedef {import("./hexes.js").Point} Point */
/** @typedef {import("./hexes.js").Hex} Hex */
/** @typedef {{ move: (point: Point) => void, end: () => void, cancel: () => void }} MapStroke */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class MapPaper extends Paper {
  hexes = new Hexes({});
  /** For a tab's own shapes, in millimetres from the sheet's corner. */
  overlay = svg("g");
  /** The name of the hex that the pointer or the arrows last reached. @type {string | undefined} */
  cursor;
  /** Told of a click, a tap, or Enter on the cursor. @type {(hex: string, point: Point) => void} */
  onpick = () => {};
  /** Told when the cursor moves. @type {(hex: string | undefined) => void} */
  oncursor = () => {};
  /** More words for the read-out. @type {(hex: string) => string} */
  describe = () => "";
  /** Begins a stroke, if a drag from here draws. @type {(point: Point) => MapStroke | null} */
  ondrag = () => null;

  #ring = svg("polygon", { class: "ring" });
  #layer = svg("svg", { class: "layer", "aria-hidden": true }, this.overlay, this.#ring);
  #readout = h("output", { class: "readout" });
  /** Where the mouse is, while it leads the cursor. @type {MouseEvent | null} */
  #mouse = null;

  /**
   * @param {import("../app.js").App} app
   * @param {string} [key] What its zoom is remembered by.
   */
  constructor(app, key = "map") {
    super(app, "map", key);
    const { desk } = this;
    desk.role = "application";
    desk.ariaLabel = "The map. Arrow keys move from hex to hex, and Enter chooses one.";
    this.bar.prepend(this.#readout);
    const follow = (/** @type {MouseEvent | null} */ mouse) => {
      this.#mouse = mouse;
      this.#point(mouse ? this.hexes.at(this.pointOf(mouse)) : undefined);
    };
    desk.addEventListener("pointermove", (event) => event.pointerType !== "touch" && follow(event));
    desk.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && this.#mouse && follow(null));
    desk.addEventListener("scroll", () => this.#mouse && follow(this.#mouse));
    desk.addEventListener("click", (event) => {
      const point = this.pointOf(event);
      const hex = this.hexes.at(point);
      this.#point(hex);
      if (hex) this.onpick(hex.name, point);
    });
    desk.addEventListener("keydown", (event) => this.#press(event));
  }

  /** @param {boolean} draws Whether one finger draws, so that it takes two to scroll. */
  set drawing(draws) {
    this.desk.classList.toggle("drawing", draws);
  }

  /**
   * @override
   * @param {HTMLElement} element
   * @param {import("../types.js").Page} page
   */
  furnish(element, page) {
    this.hexes = new Hexes(page.spots);
    this.#layer.setAttribute("viewBox", `0 0 ${page.width} ${page.height}`);
    if (this.#layer.parentNode !== element) element.append(this.#layer);
    this.#point(this.hexes.get(this.cursor));
  }

  /**
   * A preview shows the whole sheet. For editing and playing, the hexes fill the window.
   * @override
   */
  depth() {
    const lowest = this.hexes.all.reduce((foot, { y }) => Math.max(foot, y + this.hexes.width), 0);
    return this.app.purpose === "watch" ? (this.shown.pages[0]?.height ?? 0) : lowest;
  }

  /**
   * @override
   * @param {PointerEvent} down
   * @returns {import("./gestures.js").Stroke | null}
   */
  drag(down) {
    let last = this.pointOf(down);
    const stroke = this.ondrag(last);
    // A quick drag skips hexes, so the way between its points is filled in.
    const move = (/** @type {PointerEvent} */ event) => {
      const [from, to] = [last, (last = this.pointOf(event))];
      const steps = Math.ceil((8 * Math.hypot(to.x - from.x, to.y - from.y)) / this.hexes.width);
      for (let step = 1; step <= steps; step++) {
        stroke?.move({ x: from.x + ((to.x - from.x) * step) / steps, y: from.y + ((to.y - from.y) * step) / steps });
      }
    };
    return stroke && { ...stroke, move };
  }

  /**
   * @param {{ clientX: number, clientY: number }} event
   * @returns {Point} Where that is on the sheet.
   */
  pointOf({ clientX, clientY }) {
    const { left, top } = this.#layer.getBoundingClientRect();
    return { x: (clientX - left) / this.scale, y: (clientY - top) / this.scale };
  }

  /**
   * Scrolls a hex to the middle of the window.
   * @param {string} name
   * @param {boolean} [always] Whether to do so even if it is in sight.
   */
  reveal(name, always = false) {
    const [hex, sheet, open] = [this.hexes.get(name), this.#layer.getBoundingClientRect(), this.desk.getBoundingClientRect()];
    if (!hex) return;
    const right = sheet.left + hex.x * this.scale - (open.left + open.width / 2);
    const down = sheet.top + hex.y * this.scale - (open.top + open.height / 2);
    const room = this.hexes.width * this.scale;
    if (always || Math.abs(right) > open.width / 2 - room || Math.abs(down) > open.height / 2 - room) this.desk.scrollBy(right, down);
  }

  /**
   * Puts the cursor on a hex, and reads it out afresh.
   * @param {string | undefined} name
   */
  moveTo(name) {
    this.#point(this.hexes.get(name));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [arrow, here] = [ARROWS[event.key], this.hexes.get(this.cursor)];
    if (event.target !== this.desk || event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) {
      const open = this.desk.getBoundingClientRect();
      const middle = this.pointOf({ clientX: open.left + open.width / 2, clientY: open.top + open.height / 2 });
      const next = here ? this.hexes.step(here, ...arrow) : this.hexes.nearest(middle);
      this.#mouse = null;
      this.#point(next);
      // At the rim the arrows scroll on, into the margin.
      if (next === here) return;
      if (next) this.reveal(next.name, true);
    } else if (here && (event.key === "Enter" || event.key === " ")) this.onpick(here.name, here);
    else return;
    event.preventDefault();
  }

  /** @param {Hex | undefined} hex */
  #point(hex) {
    const isMoved = hex?.name !== this.cursor;
    this.cursor = hex?.name;
    this.#ring.setAttribute("points", hex ? this.hexes.outline(hex) : "");
    const words = hex ? [`${hex.name} ${hex.terrain}`, this.describe(hex.name)].filter(Boolean).join(" · ") : "";
    if (this.#readout.textContent !== words) this.#readout.textContent = words;
    if (isMoved) this.oncursor(this.cursor);
  }
}
