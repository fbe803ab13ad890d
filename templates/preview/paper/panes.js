// The pictures on a desk. A pane is a page, or a piece that is turned over. It holds one picture, of its part in or
// near the window, and keeps it until the next is ready.

import { h } from "../dom.js";

/** Pixels round the window that are fetched before they are scrolled to. */
const AHEAD = 400;

/** @typedef {[left: number, top: number, right: number, bottom: number]} Area */
/** @typedef {{ tab: string, edition: number, scale: number }} Sight What is shown, and the pixels to a millimetre. */

/**
 * Places `element` in millimetres, so that it zooms with its desk.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {number[]} box Left, top, width and height.
 * @returns {E}
 */
export function place(element, box) {
  ["left", "top", "width", "height"].forEach((side, index) => element.style.setProperty(side, `calc(${box[index]} * var(--mm))`));
  return element;
}

export class Panes {
  /** @type {WeakMap<Element, Sight & { area: Area }>} */
  #held = new WeakMap();
  /** Counts the calls of `paint` that start afresh. */
  #round = 0;
  #painting = false;

  /**
   * @param {import("../app.js").App} app
   * @param {HTMLElement} desk
   * @param {() => Sight} sight
   * @param {(edition: number) => void} ondrawn Told when the window is whole in an edition.
   */
  constructor(app, desk, sight, ondrawn) {
    this.app = app;
    this.desk = desk;
    this.sight = sight;
    this.ondrawn = ondrawn;
  }

  /** @param {Element} pane One that shows nothing now. */
  forget(pane) {
    this.#held.delete(pane);
    pane.querySelector(":scope > img")?.remove();
  }

  /**
   * @param {Element} pane
   * @param {number} reach
   * @returns {Area | null} Its pixels within `reach` of the window, from its page's corner.
   */
  #visible(pane, reach) {
    const [own, open] = [pane.getBoundingClientRect(), this.desk.getBoundingClientRect()];
    const page = (pane.closest(".page") ?? pane).getBoundingClientRect();
    const [left, top] = [Math.max(own.left, open.left - reach), Math.max(own.top, open.top - reach)];
    const [right, bottom] = [Math.min(own.right, open.right + reach), Math.min(own.bottom, open.bottom + reach)];
    if (left >= right || top >= bottom) return null;
    const [low, high] = [Math.floor, Math.ceil].map((whole) => (/** @type {number} */ at) => Math.max(0, whole(at * devicePixelRatio)));
    return [low(left - page.left), low(top - page.top), high(right - page.left), high(bottom - page.top)];
  }

  /**
   * @param {number} reach
   * @returns {Element[]} The panes that lack some of what lies within `reach` of the window.
   */
  #lacking(reach) {
    const { tab, edition, scale } = this.sight();
    return [...this.desk.querySelectorAll(".page, .piece.turned")].filter((pane) => {
      const [area, held] = [this.#visible(pane, reach), this.#held.get(pane)];
      const isCurrent = held?.edition === edition && held.scale === scale && held.tab === tab;
      return area && !(isCurrent && area.every((at, side) => (side < 2 ? held.area[side] - at : at - held.area[side]) <= 1));
    });
  }

  /**
   * @param {Element} pane
   * @param {number} reach
   */
  async #fill(pane, reach) {
    const [page, area, sight] = [pane.closest(".page"), this.#visible(pane, reach), this.sight()];
    if (!(page instanceof HTMLElement && pane instanceof HTMLElement && area)) return;
    const [[left, top, right, bottom], held, perMm] = [area, { ...sight, area }, sight.scale * devicePixelRatio];
    const [index, window] = [Number(page.dataset.index), [left, top, right - left, bottom - top]];
    this.#held.set(pane, held);
    const image = h("img", { alt: pane === page ? `Page ${index + 1} of the ${sight.tab.replace("narrow-", "")}` : "", draggable: "false" });
    try {
      const order = { tab: sight.tab, edition: sight.edition, page: index, back: pane !== page, dpi: perMm * 25.4, window };
      const picture = await this.app.ask("picture", order);
      // There is none of an edition that has gone, and a later one is on its way.
      if (!picture) return;
      image.src = URL.createObjectURL(picture);
      await image.decode();
    } catch (error) {
      if (!this.app.lost && !(error instanceof TypeError)) this.app.fail(error, "This could not be drawn");
      return;
    } finally {
      URL.revokeObjectURL(image.src);
    }
    if (this.#held.get(pane) !== held) return;
    const [x, y] = [Number(pane.dataset.left ?? 0), Number(pane.dataset.top ?? 0)];
    pane.querySelector(":scope > img")?.remove();
    pane.prepend(place(image, [left / perMm - x, top / perMm - y, window[2] / perMm, window[3] / perMm]));
    pane.dataset.edition = String(sight.edition);
  }

  /**
   * Fetches what the window lacks, and after a pause what lies round it.
   * @param {boolean} [afresh] Whether not to wait for the pictures that are on their way, as after a save.
   */
  async paint(afresh = false) {
    if (this.#painting && !afresh) return;
    const mine = ++this.#round;
    for (let rested = false; mine === this.#round; ) {
      const [now, soon, { edition }] = [this.#lacking(0), this.#lacking(AHEAD / 2), this.sight()];
      this.#painting = soon.length > 0;
      if (!this.#painting) return;
      if (now.length) {
        await Promise.all(now.map((pane) => this.#fill(pane, rested ? AHEAD : 0)));
        if (mine === this.#round) this.ondrawn(edition);
      } else if (rested) await Promise.all(soon.map((pane) => this.#fill(pane, AHEAD)));
      else rested = await new Promise((resume) => setTimeout(resume, 150, true));
    }
  }
}
