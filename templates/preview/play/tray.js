// What lies off the map: the hands of cards, and the units that have yet to come on.

import { h } from "../dom.js";
import { ableUnits } from "./choice.js";

/** @import { Sitter } from "./sitter.js" */

/** @param {Sitter} sitter */
export function tray(sitter) {
  const { viewer } = sitter.match;
  return [...(viewer === 1 ? [1, 0] : [0, 1]).map((side) => hand(sitter, side)), ...reserves(sitter)];
}

/**
 * @param {string} caption
 * @param {string} kind
 * @param {Node[]} things
 */
function heap(caption, kind, things) {
  return h("div", { class: `play-heap of-${kind}`, role: "group", "aria-label": caption }, h("small", {}, caption), h("div", {}, ...things));
}

/**
 * @param {Sitter} sitter
 * @param {number} side
 */
function hand(sitter, side) {
  const { match, about, pieces, choice, hinted } = sitter;
  const cards = match.table.scene.cards.filter((card) => card.side === side);
  if (cards.length === 0) return "";
  const ours = match.people.length === 1 ? "Your cards" : `Cards of ${about.sides[side].name}`;
  const caption = match.viewer === null || side === match.viewer ? ours : "Their cards";
  if (side !== match.viewer) {
    return heap(caption, "backs", cards.map(({ face }) => h("img", { src: pieces.address(face), alt: `A card of the ${about.faces[face].name}` })));
  }
  const things = cards.map(({ face }, at) => {
    const classes = [match.table.offers.some((it) => it.card === face) && "able", hinted.some((it) => it.card === face) && "hinted"];
    const isPicked = choice.card === face && cards.findIndex((it) => it.face === face) === at;
    return h(
      "button",
      { type: "button", class: classes.filter(Boolean).join(" "), key: `card ${at}`, "aria-pressed": String(isPicked), onclick: () => sitter.pickCard(face) },
      h("img", { src: pieces.address(face), alt: `${about.faces[face].name}. ${about.faces[face].text}` }),
    );
  });
  return heap(caption, "cards", things);
}

/**
 * A heap for each side and each reason to be off the map, those that can act first.
 * @param {Sitter} sitter
 */
function reserves(sitter) {
  const { match, about, pieces, choice } = sitter;
  const able = ableUnits(match.table);
  const waiting = match.table.scene.reserves.toSorted(
    (a, b) => Number(able.includes(b.unit)) - Number(able.includes(a.unit)) || a.text.localeCompare(b.text, "en", { numeric: true }),
  );
  const captionOf = (/** @type {typeof waiting[0]} */ it) => `${about.sides[it.owner].name}: ${it.text}`;
  return [...new Set(waiting.map(captionOf))].map((caption) => {
    const things = waiting.filter((it) => captionOf(it) === caption).map((piece) =>
      h(
        "button",
        {
          type: "button",
          class: able.includes(piece.unit) ? "able" : "",
          key: `reserve ${piece.unit}`,
          "aria-pressed": String(piece.unit === choice.unit),
          onclick: () => sitter.pickUnit(piece.unit),
        },
        h("img", { src: pieces.address(pieces.key(piece)), alt: about.units[piece.unit] }),
      ),
    );
    return heap(caption, "units", things);
  });
}
