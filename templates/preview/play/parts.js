// Small things that several parts of the Play tab show.

import { h, svg } from "../dom.js";
import { button } from "../forms.js";

/** @import { About, Odds } from "./types.js" */

/**
 * A side's name on its colour.
 * @param {About} about
 * @param {number} side
 * @param {boolean} [isYours]
 */
export function sideChip(about, side, isYours = false) {
  return h("span", { class: "play-side", "data-side": side }, about.sides[side].name, isYours && " (you)");
}

/**
 * A link to a numbered case, if the booklet has it.
 * @param {About} about
 * @param {string} id
 * @param {(id: string) => void} open
 */
export function caseLink(about, id, open) {
  return Object.hasOwn(about.cases, id) ? button(`Rule ${about.cases[id]}`, () => open(id), { class: "link" }) : "";
}

/**
 * A share as a whole percentage. Only a certainty is 100.
 * @param {number} ways
 * @param {number} of
 */
function percent(ways, of) {
  const whole = Math.round((100 * ways) / of);
  return whole === 0 ? "<1%" : whole === 100 && ways < of ? ">99%" : `${whole}%`;
}

/**
 * A roll worked out: its column or dice, how that is reached, and the chance of each result.
 * @param {Odds} odds
 * @param {Node | string} link
 */
export function oddsCard(odds, link) {
  const rows = odds.results.map(({ code, meaning, ways }) => {
    const bar = svg("svg", { "aria-hidden": true }, svg("rect", { width: `${(100 * ways) / odds.of}%`, height: "100%" }));
    const chance = h("td", {}, h("b", {}, percent(ways, odds.of)), " ", h("small", {}, `${ways}/${odds.of}`), bar);
    return h("tr", {}, h("th", { scope: "row" }, code ? h("b", {}, `${code} `) : "", meaning), chance);
  });
  return h(
    "div",
    { class: "play-odds" },
    h("div", { class: "working" }, h("strong", {}, odds.title), h("p", {}, odds.steps.join(" "), " ", link)),
    rows.length > 0 ? h("table", { "aria-label": "The chance of each result" }, h("tbody", {}, ...rows)) : "",
  );
}

/**
 * Names and values, side by side.
 * @param {[string, string][]} rows
 */
export function pairs(rows) {
  return h("dl", {}, ...rows.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))));
}
