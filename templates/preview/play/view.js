// The Play tab's parts in their places, and keeping them up to date.

import { h, render } from "../dom.js";
import { MapPaper } from "../paper/map.js";
import { Board } from "./board.js";
import { NOTHING } from "./choice.js";
import { orders } from "./orders.js";
import { Journal, aims, status } from "./status.js";
import { tray } from "./tray.js";

/** @import { App } from "../app.js" */
/** @import { Sitter } from "./sitter.js" */
/** @import { About } from "./types.js" */

/** The pixels across the smallest hex that a finger can be sure to hit. */
const SMALLEST_HEX = 44;

export class PlayView {
  /** The game that is drawn. @type {Sitter | null} */
  sitter = null;
  status = h("div", { class: "play-status", role: "group", "aria-label": "The turn and the score" });
  tray = h("div", { class: "play-tray", role: "group", "aria-label": "Off the map", tabindex: 0 });
  /** The buttons for the game as a whole. */
  files = h("div", { class: "play-files" });
  /** Holds the form that says who plays, which stands in place of the orders. */
  form = h("div", { class: "play-form" });
  orders = h("div", { class: "play-orders" });
  aims = h("div", {});
  journal = new Journal();
  /** What a screen reader is told. */
  voice = h("p", { class: "play-voice", role: "status" });

  /** @param {App} app */
  constructor(app) {
    this.paper = new MapPaper(app, "play");
    this.board = new Board(this.paper);
    this.goals = h("details", { class: "play-aims" }, h("summary", {}, "How to win"), this.aims);
    this.story = h("div", { class: "play-story" }, this.goals, this.journal.element);
    this.panel = h("aside", { class: "play-panel", "aria-label": "Orders and log" }, this.form, this.orders, this.story, this.files);
    this.element = h("section", { class: "play", "data-busy": "true" }, this.status, this.paper.element, this.tray, this.panel, this.voice);
    this.paper.onpick = (hex) => this.#player?.pickHex(hex);
    this.paper.describe = (hex) => this.#describe(hex);
    this.paper.onlaid = () => this.draw(false);
    addEventListener("keydown", (event) => this.#press(event));
  }

  /** The sitter, unless the form is in the way. */
  get #player() {
    return this.form.hasChildNodes() ? null : this.sitter;
  }

  /** @param {About} about */
  paint(about) {
    about.sides.forEach(({ color, ink }, side) => {
      this.element.style.setProperty(`--side-${side}`, color);
      this.element.style.setProperty(`--ink-${side}`, ink);
    });
    this.board.clear();
  }

  /** @param {HTMLElement | null} form */
  showForm(form) {
    const hadFocus = this.element.contains(document.activeElement);
    this.form.replaceChildren(...(form ? [form] : []));
    this.goals.open = form !== null;
    this.draw(false);
    if (hadFocus) (form?.querySelector("h2") ?? this.paper.desk).focus();
  }

  /** @param {boolean} hasMoved Whether the table has changed. */
  draw(hasMoved) {
    const [sitter, isPlaying] = [this.sitter, this.#player !== null];
    const hadFocus = this.element.contains(document.activeElement);
    this.orders.hidden = this.status.hidden = this.tray.hidden = !isPlaying;
    if (!sitter) return this.board.clear();
    const { match, pieces, about, choice, hinted, objection } = sitter;
    const table = isPlaying ? match.table : { ...match.table, offers: [] };
    if (this.paper.hexes.width > 0) this.board.draw(pieces, table, isPlaying ? choice : NOTHING, match.recent, hinted);
    render(this.status, status(sitter));
    render(this.orders, orders(sitter));
    render(this.tray, tray(sitter));
    render(this.aims, aims(sitter));
    this.tray.hidden ||= !this.tray.hasChildNodes();
    this.journal.draw(about, match.log.slice(0, match.shown));
    this.paper.moveTo(this.paper.cursor);

    const last = match.log.slice(match.since, match.shown).findLast((entry) => entry.text !== "");
    const due = table.result?.title ?? (match.isPersonsTurn ? table.scene.prompt : "");
    const picked = choice.unit === null ? "" : `${about.units[choice.unit]} is picked.`;
    const words = objection?.text ?? (hinted.map((it) => it.label).join(". ") || (hasMoved ? `${last?.text ?? ""} ${due}` : picked));
    if (words) this.voice.textContent = words;
    if (hasMoved) {
      const sight = (match.isPersonsTurn ? choice.hex : null) ?? last?.arrows[0]?.[1] ?? last?.hexes[0];
      if (sight) this.#bringIntoSight(sight);
    }
    if (hasMoved || objection || choice.card !== null || choice.weighed.length > 0) this.orders.scrollTop = this.panel.scrollTop = 0;
    // The button that had the focus has gone, or been disabled.
    if (hadFocus && (!this.element.contains(document.activeElement) || document.activeElement?.matches(":disabled"))) {
      /** @type {HTMLElement | null} */ (this.orders.querySelector(".play-prompt"))?.focus({ preventScroll: true });
    }
  }

  /**
   * Puts the keyboard's cursor on a hex.
   * @param {string} hex
   */
  pointAt(hex) {
    this.paper.moveTo(hex);
    this.#bringIntoSight(hex);
    this.paper.desk.focus({ preventScroll: true });
  }

  /** Zooms in on a person's army, if the whole map would have hexes too small to hit. */
  async approach() {
    // The map's room is known only once the score and the tray have taken theirs.
    await this.paper.show();
    await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
    const { paper, sitter } = this;
    const ours = (sitter?.match.table.units ?? []).filter((it) => sitter?.match.people.includes(it.owner));
    const hexes = ours.flatMap((it) => paper.hexes.get(it.hex) ?? []);
    const growth = SMALLEST_HEX / (paper.hexes.width * paper.scale);
    if (hexes.length === 0 || growth < 1.1) return;
    const mean = (/** @type {"x" | "y"} */ axis) => hexes.reduce((sum, hex) => sum + hex[axis], 0) / hexes.length;
    paper.zoom(growth);
    paper.reveal(paper.hexes.nearest({ x: mean("x"), y: mean("y") })?.name ?? "", true);
  }

  /**
   * Scrolls to a hex that is out of sight. One at the rim of a map that fits its window stays where it is.
   * @param {string} name
   */
  #bringIntoSight(name) {
    const [hex, { left, top, right, bottom }] = [this.paper.hexes.get(name), this.paper.desk.getBoundingClientRect()];
    const [low, high] = [this.paper.pointOf({ clientX: left, clientY: top }), this.paper.pointOf({ clientX: right, clientY: bottom })];
    const room = 0.4 * this.paper.hexes.width;
    if (hex && Math.min(hex.x - low.x, hex.y - low.y, high.x - hex.x, high.y - hex.y) < room) this.paper.reveal(name, true);
  }

  /** @param {string} hex */
  #describe(hex) {
    if (!this.sitter) return "";
    const { match: { table }, about, choice } = this.sitter;
    const units = table.units.filter((it) => it.hex === hex).reverse().map((it) => `${about.units[it.unit]} (${about.sides[it.owner].name})`);
    const offer = table.offers.find((it) => it.hex === hex && it.unit === choice.unit);
    const offered = offer ? [offer.badge ? `${offer.label} (${offer.badge})` : offer.label] : [];
    return [...units, ...table.scene.markers.filter((it) => it.hex === hex).map((it) => it.text), ...offered].join(" · ");
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const sitter = this.#player;
    const isOurs = event.target === document.body || (event.target instanceof Node && this.element.contains(event.target));
    if (!sitter || this.element.hidden || !isOurs || event.ctrlKey || event.metaKey || event.altKey) return;
    const toButtons = () => {
      const buttons = ["button.primary", "button[data-offer]", "button:enabled"].map((it) => this.orders.querySelector(it));
      /** @type {HTMLElement | undefined} */ (buttons.find(Boolean))?.focus();
    };
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = {
      n: () => sitter.nextUnit(),
      u: () => sitter.undo(),
      h: () => sitter.hint(),
      b: toButtons,
      m: () => this.paper.desk.focus(),
    };
    keys[event.key.toLowerCase()]?.();
  }
}
