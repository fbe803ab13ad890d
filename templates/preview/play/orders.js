// The panel that says what is to be done, and holds the buttons that do it.

import { h } from "../dom.js";
import { button } from "../forms.js";
import { ableUnits, buttonOffers } from "./choice.js";
import { caseLink, oddsCard, sideChip } from "./parts.js";

/** @import { Sitter } from "./sitter.js" */
/** @import { Offer } from "./types.js" */

/** The words for each kind of offer that is shown in a hex. */
const COLOURS = {
  move: "Green: it can go there, at that cost.",
  contact: "Amber: in an enemy zone of control.",
  attack: "Red: it can attack there.",
};

/**
 * All that the panel holds now.
 * @param {Sitter} sitter
 * @returns {(Node | string)[]}
 */
export function orders(sitter) {
  const { match } = sitter;
  const { result } = match.table;
  const main = match.isPersonsTurn ? deciding(sitter) : result && !match.isWatched ? [] : watching(sitter);
  return [...(result ? ending(sitter) : []), ...main, openStack(sitter)];
}

/** @param {(Node | string)[]} children */
function prompt(...children) {
  return h("p", { key: "prompt", class: "play-prompt", tabindex: "-1" }, ...children);
}

/**
 * The second half of a double click would land on whatever button has taken the first one's place.
 * @param {PointerEvent} event
 */
function isSecondClick(event) {
  return event.detail > 1 && event.pointerType === "mouse";
}

/** @param {Sitter} sitter */
function ending(sitter) {
  const { match, about } = sitter;
  const { title = "", winner = null } = match.table.result ?? {};
  const verdict = match.people.length !== 1 || winner === null ? "The game is over" : winner === match.people[0] ? "You win" : "You lose";
  const plans = match.sitting.chairs.flatMap((chair, side) => {
    const plan = about.sides[side].plans.find((it) => it.id === chair.plan);
    return plan && chair.who !== "person" ? h("p", {}, `The plan of ${about.sides[side].name}: ${plan.name}`) : [];
  });
  const { scene } = match.table;
  const reason = h("p", { class: "play-reason" }, scene.prompt, " ", caseLink(about, scene.case, (id) => sitter.host.openCase(id)));
  const buttons = [
    button("Save this game", () => sitter.host.save()),
    button("Watch it again", () => sitter.host.review()),
    button("Play again", () => sitter.host.setUp(), { class: "primary" }),
  ];
  return [
    h("div", { class: "play-result" }, h("h2", {}, verdict), prompt(title), reason, ...plans),
    match.isWatched ? "" : h("div", { class: "play-buttons" }, ...buttons),
  ];
}

/**
 * The controls for a bot's turn, or for a record.
 * @param {Sitter} sitter
 */
function watching(sitter) {
  const { match, about } = sitter;
  const last = match.log.slice(match.isWatched ? 0 : match.since, match.shown).findLast((entry) => entry.text !== "");
  const name = about.sides[match.table.decider ?? 0].name;
  const idle = match.isWatched ? "The game is about to begin." : `${name} is to play.`;
  const stuck = !match.canStep;
  const controls = [
    match.isWatched ? button("Back", () => sitter.stepBack(), { disabled: match.shown === 0 }) : "",
    button(sitter.isRunning ? "Pause" : "Run", () => sitter.run(!sitter.isRunning), { key: "run", disabled: stuck }),
    button("Next move", () => sitter.step(), { disabled: stuck }),
    match.isWatched ? "" : button(match.people.length > 0 ? "Skip to my turn" : "Skip this turn", () => sitter.skip()),
  ];
  const takeOver = button(match.isAtEnd ? "Go on from here" : "Take over from here", () => sitter.host.takeOver(), { class: "primary" });
  const mayTakeOver = match.people.length === 0 && !match.table.result;
  return [
    h("div", { key: "controls", class: "play-buttons level" }, ...controls),
    mayTakeOver ? h("div", { class: "play-buttons" }, takeOver) : "",
    prompt(sitter.isThinking ? `${name} is thinking…` : (last?.text ?? idle)),
    shownCards(sitter, match.recent.flatMap((entry) => (entry.stage.side === last?.stage.side && entry.card) || []).slice(-2)),
  ];
}

/** @param {Sitter} sitter */
function deciding(sitter) {
  const { match, about, choice, objection, hinted } = sitter;
  const { scene, covered, decider } = match.table;
  const side = decider ?? 0;
  const link = (/** @type {string} */ id) => caseLink(about, id, (it) => sitter.host.openCase(it));
  const whose = match.people.length > 1 ? [sideChip(about, side), " "] : [];
  if (covered) {
    const show = button(`Show the cards of ${about.sides[side].name}`, () => sitter.uncover(), { class: "primary" });
    return [prompt(...whose, "It is your turn. Have the other player look away."), h("div", { class: "play-buttons" }, show)];
  }
  const offered = (/** @type {Offer} */ offer, /** @type {boolean} */ isWeighed) => {
    // Ending a phase is not urged on a player who can still do something in it.
    const isUrged = offer.card !== undefined || scene.odds !== null || match.table.offers.length === 1;
    const isPrimary = !offer.warning && (isWeighed ? choice.weighed[0] === offer : offer.kind === "proceed" && isUrged && choice.weighed.length === 0);
    const onclick = (/** @type {PointerEvent} */ event) => !isSecondClick(event) && (isWeighed ? sitter.play([offer]) : sitter.press(offer));
    const label = isWeighed && offer.odds ? `Roll (${offer.odds.title}): ${offer.label}` : offer.label;
    return h("button", { type: "button", key: offer.label, class: isPrimary && "primary", "data-offer": offer.kind, onclick }, label);
  };
  const weighed = choice.weighed.flatMap((offer) => [
    offer.warning ? h("p", { class: "play-warning" }, offer.warning.text, " ", link(offer.warning.case)) : "",
    offered(offer, true),
  ]);
  // The odds come after every button, so that they push none out of view.
  const odds = [...choice.weighed, scene].flatMap((it) => (it.odds ? oddsCard(it.odds, link(it.odds.case)) : []));
  const barred = scene.barred.flatMap(([label, why]) => [
    button(label, () => {}, { disabled: true }),
    h("p", { class: "play-barred" }, why.text, " ", link(why.case)),
  ]);
  const follow = button("Do that", () => sitter.play(hinted), { class: "primary" });
  const hint = h("div", { class: "play-hint" }, h("p", {}, h("b", {}, "Hint: "), hinted.map((it) => `${it.label}.`).join(" ")), follow);
  const tools = [
    button("Undo", () => sitter.undo(), { disabled: match.undoTo === null, "aria-keyshortcuts": "u", title: "Take back your last decision, as far as the last roll or card drawn (U)" }),
    button("Hint", () => sitter.hint(), { "aria-keyshortcuts": "h", title: "What the bot would do in your place (H)" }),
    button("Next unit", () => sitter.nextUnit(), { disabled: ableUnits(match.table).length === 0, "aria-keyshortcuts": "n", title: "Pick the next unit that can act (N)" }),
  ];
  return [
    h("div", { key: "tools", class: "play-buttons level" }, ...tools),
    news(sitter),
    prompt(...whose, scene.prompt, " ", link(scene.case)),
    objection ? h("p", { class: "play-refusal" }, objection.text, " ", link(objection.case)) : "",
    hinted.length > 0 ? hint : "",
    cardReach(sitter),
    h("div", { key: "offers", class: "play-buttons" }, ...weighed, ...buttonOffers(match.table, choice).map((it) => offered(it, false)), ...barred),
    legend(sitter),
    ...odds,
    shownCards(sitter, choice.card === null ? [] : [choice.card]),
  ];
}

/**
 * The units that the picked card would let act.
 * @param {Sitter} sitter
 */
function cardReach({ match, about, choice }) {
  const offer = match.table.offers.find((it) => it.card === choice.card && it.kind === "proceed");
  if (!offer) return "";
  const names = new Intl.ListFormat("en-GB").format((offer.enables ?? []).map((unit) => about.units[unit]));
  const text = names ? `With this card you can choose among ${names}, shown in blue.` : "With this card no unit could act.";
  return h("p", { key: "reach", class: "play-reach" }, offer.enables?.length === 1 ? `With this card only ${names} can act, shown in blue.` : text);
}

/**
 * What the colours round the picked unit mean.
 * @param {Sitter} sitter
 */
function legend({ match, choice }) {
  const its = match.table.offers.filter((offer) => offer.unit === choice.unit && offer.badge !== undefined && !offer.warning);
  const shown = Object.entries(COLOURS).filter(([kind]) => its.some((offer) => offer.kind === kind));
  return shown.length > 0 && choice.weighed.length === 0 ? h("p", { key: "legend", class: "aside" }, shown.map((it) => it[1]).join(" ")) : "";
}

/**
 * Cards, large enough to read.
 * @param {Sitter} sitter
 * @param {string[]} faces
 */
function shownCards({ about, pieces }, faces) {
  const cards = faces.map((face) => h("img", { src: pieces.address(face), alt: `${about.faces[face].name}. ${about.faces[face].text}` }));
  return cards.length > 0 ? h("div", { key: "cards", class: "play-shown" }, cards) : "";
}

/**
 * What the dice have just done, for as long as that is what the decision is about.
 * @param {Sitter} sitter
 */
function news({ match, choice }) {
  const told = match.recent.filter((entry) => entry.text !== "");
  const first = told.findLastIndex((entry) => entry.roll === null) + 1;
  const isFresh = first < told.length && choice.weighed.length === 0 && choice.card === null;
  return isFresh ? h("p", { key: "news", class: "play-news" }, told.slice(first).map((entry) => entry.text).join(" ")) : "";
}

/**
 * The units of the hex that was clicked last, large enough to read, from the top down.
 * @param {Sitter} sitter
 */
function openStack(sitter) {
  const { match, about, choice, pieces } = sitter;
  const { table } = match;
  const stack = table.units.filter((it) => it.hex === choice.hex).reverse();
  const shown = stack.length > 0 ? stack : table.scene.reserves.filter((it) => it.unit === choice.unit);
  const rows = shown.map((piece) =>
    h(
      "button",
      { type: "button", key: `stack ${piece.unit}`, "aria-pressed": String(piece.unit === choice.unit), onclick: () => sitter.pickUnit(piece.unit) },
      h("img", { src: pieces.address(pieces.key(piece)), alt: "" }),
      h("span", {}, h("b", {}, about.units[piece.unit]), h("small", {}, pieces.facts(piece, table))),
    ),
  );
  return rows.length > 0 ? h("div", { key: "stack", class: "play-stack", role: "group", "aria-label": `Units in ${choice.hex ?? "reserve"}` }, ...rows) : "";
}
