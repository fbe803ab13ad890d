// What is always in view: the turn, the score and the turn's rolls; and how the game is won.

import { h } from "../dom.js";
import { caseLink, pairs, sideChip } from "./parts.js";

/** @import { Sitter } from "./sitter.js" */
/** @import { About, LogEntry } from "./types.js" */

/** @param {Sitter} sitter */
export function status({ match, about }) {
  const { turn, captions, stage, scene, result, standing } = match.table;
  const rolls = match.log.slice(0, match.shown).filter((entry) => entry.turn === turn && entry.roll !== null).reverse();
  const phase = result ? ["Game over"] : [stage.side === null ? "" : sideChip(about, stage.side), " ", stage.name];
  const rowsOf = (/** @type {number | null} */ side) =>
    scene.score.filter((row) => row.side === side).map((row) => /** @type {[string, string]} */ ([row.name, row.value]));
  const [person, ...others] = match.people;
  const sides = [0, 1].map((side) => h("div", {}, sideChip(about, side, side === person && others.length === 0), pairs(rowsOf(side))));
  return [
    h(
      "div",
      { class: "play-standing" },
      h("p", { class: "play-turn" }, h("b", {}, `Turn ${turn} of ${about.turns}`), " ", h("small", {}, captions.join(" · "))),
      h("p", { class: "play-phase" }, ...phase),
      h("div", { class: "play-score" }, sides, pairs(rowsOf(null)), standing && !result && pairs([["As it stands", standing]])),
    ),
    h(
      "div",
      { class: "play-rolls", role: "group", "aria-label": "This turn’s rolls, the latest first", tabindex: "0" },
      h("small", {}, rolls.length > 0 ? "Rolls this turn" : "No rolls yet this turn"),
      ...rolls.map((entry) => h("span", {}, entry.roll ?? "")),
    ),
  ];
}

/** @param {Sitter} sitter */
export function aims({ match, about, host }) {
  const { counts } = match.table.scene;
  return [
    ...about.aims.map((aim) => h("p", {}, aim)),
    counts.length > 0 ? pairs(counts) : "",
    about.bands.length > 0 ? h("p", {}, "At the end, the margin gives the result:") : "",
    about.bands.length > 0 ? pairs(about.bands) : "",
    caseLink(about, "winning", (id) => host.openCase(id)),
  ];
}

/** The log, as paragraphs under a heading for each side's part of a turn. */
export class Journal {
  constructor() {
    this.text = h("div", {});
    this.element = h("div", { class: "play-log", role: "region", "aria-label": "The game so far", tabindex: 0 }, this.text);
    /** The entries that are written. @private @type {LogEntry[]} */
    this.written = [];
  }

  /**
   * @param {About} about
   * @param {LogEntry[]} log
   */
  draw(about, log) {
    const told = log.filter((entry) => entry.text !== "");
    if (this.written.some((entry, at) => entry !== told[at])) {
      this.text.replaceChildren();
      this.written = [];
    }
    const fresh = told.slice(this.written.length);
    for (const entry of fresh) {
      const last = this.written.at(-1);
      const { side, name } = entry.stage;
      const isNewPart = last?.turn !== entry.turn || last.stage.side !== side;
      if (isNewPart) this.text.append(h("h2", {}, `Turn ${entry.turn} `, side !== null && sideChip(about, side)));
      if (isNewPart || last.stage.name !== name) this.text.append(h("p", {}, h("i", {}, `${name}. `)));
      this.text.lastElementChild?.append(h("span", { class: entry.roll ? "roll" : "" }, entry.text), " ");
      this.written.push(entry);
    }
    if (fresh.length > 0) this.element.scrollTop = 0;
  }
}
