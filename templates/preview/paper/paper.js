// One part of the kit as it will print, to scroll and zoom.

import { h } from "../dom.js";
import { button } from "../forms.js";
import { recall } from "../store.js";
import { listen } from "./gestures.js";
import { Panes, place } from "./panes.js";

/** @typedef {import("../types.js").Page} Page */

/** Pixels to a millimetre at actual size. */
const ACTUAL = 96 / 25.4;
/** The millimetres of desk round the pages. */
const MARGIN = 3;

export class Paper {
  /** @type {import("../types.js").Pages & { tab: string }} */
  shown = { tab: "", edition: 0, pages: [], error: null };
  /** Pixels to a millimetre. */
  scale = ACTUAL;
  /** Told when the window is whole in an edition. @type {(edition: number) => void} */
  ondrawn = () => {};
  /** Told when an edition's pages have been laid out. @type {() => void} */
  onlaid = () => {};
  /** Whether the scale follows the window, as it does until the user zooms. */
  #isFitted = true;
  #wanted = "";
  #opening = -1;
  /** @type {Promise<void>} */
  #laying = Promise.resolve();
  /** Where it was scrolled to, since a hidden desk forgets. */
  #corner = { left: 0, top: 0 };
  /** Marks the place that was last turned to. */
  #pointer = h("div", { class: "pointer" });

  /**
   * @param {import("../app.js").App} app
   * @param {string} tab Such as `map` or `booklet`.
   * @param {string} [key] What its zoom is remembered by.
   */
  constructor(app, tab, key = tab) {
    this.app = app;
    this.tab = tab;
    this.key = `view ${key}`;
    this.pages = h("div", { class: "pages" });
    this.desk = h("div", { class: "desk", tabindex: 0, role: "group", "aria-label": `The ${tab}` }, this.pages);
    this.percent = button("100%", () => this.zoom(ACTUAL / this.scale), { title: "Actual size (1)" });
    const zooms = h("div", { class: "zoom", role: "group", "aria-label": "Zoom" },
      button("−", () => this.zoom(0.8), { "aria-label": "Zoom out", title: "Zoom out (−)" }),
      this.percent,
      button("+", () => this.zoom(1.25), { "aria-label": "Zoom in", title: "Zoom in (+)" }),
      button("Fit", () => this.fit(), { title: "Fit the window (0)" }));
    /** A strip under the paper, with the zoom at its right. */
    this.bar = h("div", { class: "bar" }, zooms);
    this.element = h("div", { class: "paper" }, this.desk, this.bar);
    this.panes = new Panes(app, this.desk, () => ({ ...this.shown, scale: this.scale }), (edition) => this.ondrawn(edition));

    listen(this.desk, { drag: (down) => this.drag(down), zoom: (factor, x, y) => this.zoom(factor, x, y) });
    this.desk.addEventListener("scroll", () => this.#moved());
    this.element.addEventListener("keydown", (event) => {
      const factor = { "+": 1.25, "=": 1.25, "-": 0.8, 1: ACTUAL / this.scale }[event.key];
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (factor) this.zoom(factor);
      else if (event.key === "0") this.fit();
    });
    new ResizeObserver(() => this.#resized()).observe(this.element);
  }

  /**
   * Begins a stroke, if a drag from here draws.
   * @param {PointerEvent} _down
   * @returns {import("./gestures.js").Stroke | null}
   */
  drag(_down) {
    return null;
  }

  /** @returns {string} What the engine calls the pages to show. */
  variant() {
    return this.tab;
  }

  /**
   * Adds to a page whatever lies over its picture.
   * @param {HTMLElement} _element
   * @param {Page} _page
   */
  furnish(_element, _page) {}

  /** @returns {Promise<void>} Lays out the latest edition, unless it has been. */
  show() {
    const { edition } = this.app.state;
    const [tab, wanted] = [this.variant(), `${this.variant()} ${edition?.number}`];
    if (!edition || wanted === this.#wanted) return this.#laying;
    this.#wanted = wanted;
    return (this.#laying = this.app.ask("tab", { name: tab }).then((about) => {
      if (!about || wanted !== this.#wanted) return;
      // An edition that cannot be drawn leaves the last good picture, under its error.
      const isNew = this.#opening !== this.app.openings || tab !== this.shown.tab;
      if (about.error && !this.app.state.error && !this.app.isEditor) this.app.fail(about.error, "This could not be drawn");
      if (!about.error || isNew) this.#lay({ ...about, tab }, isNew);
    }, (error) => {
      if (!(error instanceof TypeError)) this.app.fail(error, "This could not be drawn");
    }));
  }

  /**
   * @param {Paper["shown"]} next
   * @param {boolean} isNew Whether it is another game's, or laid out for another window.
   */
  #lay(next, isNew) {
    const isFirst = this.#opening < 0;
    [this.shown, this.#opening] = [next, this.app.openings];
    if (isNew) this.pages.replaceChildren();
    while (this.pages.children.length > next.pages.length) this.pages.lastChild?.remove();
    next.pages.forEach((page, index) => {
      const old = this.pages.children[index];
      const element = old instanceof HTMLElement ? old : this.pages.appendChild(h("div", { class: "page", "data-index": index }));
      this.furnish(place(element, [0, 0, page.width, page.height]), page);
    });
    if (isNew) {
      const kept = /** @type {{ scale: number | null, left: number, top: number } | null} */ (isFirst ? recall(this.key) : null);
      [this.#isFitted, this.#corner] = [!kept?.scale, { left: kept?.left ?? 0, top: kept?.top ?? 0 }];
      this.#setScale(kept?.scale ?? this.#fitting());
      this.desk.scrollTo(this.#corner);
    } else if (this.#isFitted) this.#setScale(this.#fitting());
    this.onlaid();
    this.panes.paint(true);
  }

  #resized() {
    if (!this.element.offsetWidth || !this.shown.tab) return;
    if (this.#isFitted) this.#setScale(this.#fitting());
    this.desk.scrollTo(this.#corner);
    this.show();
    this.panes.paint();
  }

  #moved() {
    if (!this.element.offsetWidth) return;
    this.#corner = { left: this.desk.scrollLeft, top: this.desk.scrollTop };
    recall(this.key, { scale: this.#isFitted ? null : this.scale, ...this.#corner });
    this.panes.paint();
  }

  /** @returns {number} The scale at which a page fits the window. */
  #fitting() {
    const across = (this.desk.offsetWidth - 16) / ((this.shown.pages[0]?.width ?? 210) + 2 * MARGIN);
    return Math.min(across, (this.desk.offsetHeight - 2) / (this.depth() + 2 * MARGIN), 1.3 * ACTUAL);
  }

  /** @returns {number} How many millimetres from the top a fitted window must show. */
  depth() {
    return 0;
  }

  /** @param {number} scale */
  #setScale(scale) {
    this.scale = Math.min(Math.max(scale, 0.03 * ACTUAL), 8 * ACTUAL);
    this.pages.style.setProperty("--mm", `${this.scale}px`);
    this.pages.style.setProperty("--margin", String(MARGIN));
    this.percent.textContent = `${Math.round((100 * this.scale) / ACTUAL)}%`;
  }

  /**
   * Zooms, and keeps one point of the paper where it is in the window.
   * @param {number} factor
   * @param {number} [x] That point; the middle of the desk if it is left out.
   * @param {number} [y]
   */
  zoom(factor, x, y) {
    const [page, open, old] = [this.pages.firstElementChild, this.desk.getBoundingClientRect(), this.scale];
    if (!page) return;
    const [before, fixed] = [page.getBoundingClientRect(), { x: x ?? open.left + open.width / 2, y: y ?? open.top + open.height / 2 }];
    this.#isFitted = false;
    this.#setScale(old * factor);
    const [after, growth] = [page.getBoundingClientRect(), this.scale / old];
    this.desk.scrollBy(after.left + (fixed.x - before.left) * growth - fixed.x, after.top + (fixed.y - before.top) * growth - fixed.y);
    this.#moved();
  }

  fit() {
    this.zoom(this.#fitting() / this.scale);
    this.#isFitted = true;
    this.#moved();
  }

  /**
   * Scrolls to a page, or to a place on it, which it points at.
   * @param {number} page From 0.
   * @param {{ x: number, y: number }} [spot] In millimetres.
   */
  async turnTo(page, spot) {
    await this.show();
    const sheet = this.pages.children[page];
    this.#pointer.remove();
    if (spot) {
      Object.assign(this.#pointer.style, { left: `calc(${spot.x} * var(--mm))`, top: `calc(${spot.y} * var(--mm))` });
      sheet?.append(this.#pointer);
    }
    (spot ? this.#pointer : sheet)?.scrollIntoView({ block: "start" });
    this.#moved();
  }
}
