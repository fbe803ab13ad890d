// What a click means. It is worked out from the offers alone, so it holds no rule of any game.

/** @import { Offer, Table } from "./types.js" */

/**
 * What a person has picked so far.
 * @typedef {object} Choice
 * @property {number | null} unit
 * @property {string | null} card
 * @property {string | null} hex The hex whose stack is open.
 * @property {Offer[]} weighed Offers that wait to be chosen among, or confirmed.
 */

/**
 * What comes of a click: a new choice, and perhaps an offer to play or a question to ask.
 * @typedef {{ choice: Choice, play?: Offer, why?: { unit: number, hex?: string } }} Upshot
 */

/** With this many offers or fewer, each is a button as well. */
const FEW = 5;

/** @type {Choice} */
export const NOTHING = { unit: null, card: null, hex: null, weighed: [] };

/**
 * The units that are offered something.
 * @param {Table} table
 */
export function ableUnits(table) {
  return [...new Set(table.offers.flatMap((offer) => offer.unit ?? []))].sort((a, b) => a - b);
}

/**
 * What is picked before any click: the one unit that can go anywhere, if there is just one.
 * @param {Table} table
 * @returns {Choice}
 */
export function firstChoice(table) {
  const able = ableUnits(table);
  const isOnly = able.length === 1 && table.offers.some((offer) => offer.hex !== undefined) && !table.scene.odds;
  return isOnly ? chosen(table, able[0]) : NOTHING;
}

/**
 * @param {Table} table
 * @param {number} unit
 * @returns {Choice}
 */
export function chosen(table, unit) {
  return { ...NOTHING, unit, hex: table.units.find((it) => it.unit === unit)?.hex ?? null };
}

/**
 * Plays an offer that needs no second thought, and otherwise lays the offers out to be weighed.
 * @param {Choice} choice
 * @param {Offer[]} offers
 * @returns {Upshot}
 */
export function take(choice, offers) {
  const weighed = offers.filter((offer, at) => offers.findIndex((it) => it.label === offer.label) === at);
  const [first] = weighed;
  return weighed.length === 1 && !first.odds && !first.warning ? { choice, play: first } : { choice: { ...choice, weighed } };
}

/**
 * A click on a unit, in an open stack or off the map.
 * @param {Table} table
 * @param {Choice} choice
 * @param {number} unit
 * @returns {Upshot}
 */
export function pickUnit(table, choice, unit) {
  const own = table.offers.filter((offer) => offer.unit === unit);
  if (own.length === 0) return { choice: { ...NOTHING, hex: chosen(table, unit).hex }, why: { unit } };
  return own.length === 1 && own[0].kind === "join" ? { choice, play: own[0] } : { choice: chosen(table, unit) };
}

/**
 * A click on a hex.
 * @param {Table} table
 * @param {Choice} choice
 * @param {string} hex
 * @returns {Upshot}
 */
export function pickHex(table, choice, hex) {
  const able = ableUnits(table);
  const stack = table.units.filter((it) => it.hex === hex).map((it) => it.unit).reverse();
  const ready = stack.filter((unit) => able.includes(unit));
  const here = table.offers.filter((offer) => offer.hex === hex);
  const its = here.filter((offer) => offer.unit === choice.unit);
  // A click on a friend in a hex that has no room is far likelier to mean that friend.
  if (its.length > 0 && its[0].warning && ready.length > 0) return { choice: { ...chosen(table, ready[0]), weighed: its } };
  if (its.length > 0) return take(choice, its);
  if (choice.unit !== null && ready.includes(choice.unit)) {
    const next = ready[ready.indexOf(choice.unit) + 1];
    return { choice: next === undefined ? firstChoice(table) : chosen(table, next) };
  }
  const joining = table.offers.filter((offer) => offer.kind === "join" && ready.includes(offer.unit ?? -1));
  if (joining.length > 1) return { choice: { ...NOTHING, hex, weighed: joining } };
  if (ready.length > 0) return pickUnit(table, choice, ready[0]);

  const opened = { ...choice, hex: stack.length > 0 ? hex : choice.hex, weighed: [] };
  const ownerOf = (/** @type {number} */ unit) => table.units.find((it) => it.unit === unit)?.owner;
  if (choice.unit !== null && (stack.length === 0 || ownerOf(stack[0]) !== ownerOf(choice.unit))) {
    return { choice: opened, why: { unit: choice.unit, hex } };
  }
  const looked = { ...NOTHING, hex: stack.length > 0 ? hex : null };
  if (here.length > 0 && here.every((offer) => offer.kind === "attack")) return take(looked, here);
  if (stack.length > 0) return { choice: looked, why: { unit: stack[0] } };
  return { choice: { ...NOTHING, weighed: here.length <= FEW ? here : [] } };
}

/**
 * The offers that are buttons, besides those being weighed. The way on comes last.
 * @param {Table} table
 * @param {Choice} choice
 */
export function buttonOffers(table, choice) {
  const isFew = table.offers.length <= FEW && choice.weighed.length === 0;
  const isButton = (/** @type {Offer} */ offer) => {
    if (offer.card !== undefined) return offer.card === choice.card;
    return isFew || (offer.hex === undefined && (offer.unit === undefined || offer.unit === choice.unit));
  };
  const offers = table.offers.filter((offer) => isButton(offer) && !choice.weighed.includes(offer));
  const rank = (/** @type {Offer} */ offer) => (offer.kind !== "proceed" ? 1 : offer.card === undefined ? 2 : 0);
  return offers.filter((offer, at) => offers.findIndex((it) => it.label === offer.label) === at).sort((a, b) => rank(a) - rank(b));
}
