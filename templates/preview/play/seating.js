// The form that says who plays each side.

import { h } from "../dom.js";
import { button } from "../forms.js";
import { sideChip } from "./parts.js";

/** @import { About, Chair } from "./types.js" */

/** The value of the plan that is drawn from a side's best mix. No plan's id is empty. */
export const BEST_MIX = "";

/** @type {[Chair["who"], string][]} */
const SITTERS = [
  ["person", "A person"],
  ["planner", "The bot"],
  ["search", "The stronger, slower bot"],
];

/**
 * @typedef {object} SeatingOrder
 * @property {About} about
 * @property {Chair[]} chairs Who is suggested.
 * @property {boolean} isTakeOver
 * @property {boolean} isReplacing Whether an unfinished game would be lost.
 * @property {(chairs: Chair[]) => Promise<void>} start
 * @property {(() => void) | null} cancel
 * @property {Node} opener A button that asks for a saved game.
 */

/** @param {SeatingOrder} order */
export function seatingForm({ about, chairs, isTakeOver, isReplacing, start, cancel, opener }) {
  const seats = chairs.map((chair, side) => seat(about, chair, side));
  const swap = () => {
    const [first, second] = seats.map((it) => it.read().who);
    seats[0].sit(second);
    seats[1].sit(first);
  };
  const go = h("button", { type: "submit", class: "primary" }, isTakeOver ? "Play on" : "Start the game");
  const waiting = h("p", { role: "status" });
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (go.ariaDisabled === "true") return;
    go.ariaDisabled = "true";
    waiting.textContent = "Setting up…";
    await start(seats.map((it) => it.read()));
    go.ariaDisabled = null;
    waiting.textContent = "";
  };
  return h(
    "form",
    { class: "play-seating", onsubmit, "aria-label": "Who plays" },
    h("h2", { tabindex: "-1" }, isTakeOver ? "Play on from here" : `Play ${about.title}`),
    isTakeOver ? "" : h("p", {}, "You need not know the rules. The game shows what you can do at each step, and says why when you cannot."),
    ...seats.map((it) => it.element),
    isReplacing ? h("p", { class: "play-warning" }, "This ends the game in progress. To keep that game, save it first.") : "",
    h("div", { class: "play-buttons" }, go),
    h("div", { class: "play-buttons level" }, button("Swap sides", swap), cancel ? button("Cancel", cancel) : opener),
    waiting,
    h("p", { class: "aside play-keys" }, "Keys: N next unit, arrows and Enter on the map, B buttons, M map, U undo, H hint."),
  );
}

/**
 * @param {About} about
 * @param {Chair} chair
 * @param {number} side
 */
function seat(about, chair, side) {
  const option = (/** @type {string[]} */ [value, name]) => h("option", { value }, name);
  const plans = [[BEST_MIX, "One of its best, kept secret"], ...about.sides[side].plans.map((plan) => [plan.id, plan.name])];
  const [who, plan] = [SITTERS, plans].map((options) => h("select", {}, options.map(option)));
  const planRow = h("label", { class: "field" }, h("span", {}, "Its plan"), plan);
  const sit = (/** @type {string} */ sitter) => {
    who.value = sitter;
    planRow.hidden = sitter === "person";
  };
  who.addEventListener("change", () => sit(who.value));
  sit(chair.who);
  plan.value = plans.some(([id]) => id === chair.plan) ? (chair.plan ?? BEST_MIX) : BEST_MIX;
  return {
    element: h("fieldset", {}, h("legend", {}, sideChip(about, side)), h("label", { class: "field" }, h("span", {}, "Played by"), who), planRow),
    sit,
    read: () => /** @type {Chair} */ ({ who: who.value, plan: who.value === "person" ? null : plan.value }),
  };
}
