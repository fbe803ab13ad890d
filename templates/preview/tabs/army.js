// The forms for a unit, for the sides, and for a spreadsheet's columns.

import { h, titled } from "../dom.js";
import { PICTURES, SPREADSHEETS, fileButton, parcel } from "../files.js";
import { button, field, menu, named, select } from "../forms.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../types.js").Game} Game */
/** @typedef {import("../types.js").Edit} Edit */
/** @typedef {import("../dom.js").Child} Child */

/** The columns that hold figures, in the order of a form. */
const FIGURES = ["strength", "attack", "defence", "factors", "move", "range", "reduced", "back_attack", "back_defence", "back_factors"];
/** Those that the rules give a unit from its type, if it has none of its own. */
export const BY_TYPE = ["move", "range"];
/** Those of the first unit of a game. */
const FIRST_FIGURES = { strength: "4", move: "", reduced: "2" };
/** What people call our columns, where that is not their name. @type {Record<string, string>} */
const TITLES = { reduced: "Back strength", move: "Movement", count: "Copies", color: "Colour", arrives: "Arrives on turn", hex: "Set-up hex", setup: "Corner text" };

/**
 * @param {string} column
 * @returns {string}
 */
export function columnTitle(column) {
  return TITLES[column] ?? titled(column);
}

/**
 * @param {Game} game
 * @param {string} [type]
 * @returns {Record<string, string>} The figures that this game's units have, with those of its last unit of this type.
 */
export function usualFigures({ units }, type) {
  const used = FIGURES.filter((column) => units.some((unit) => column in unit.columns));
  const like = units.findLast((unit) => unit.type === type);
  const usual = (/** @type {string} */ column) => (like ?? (BY_TYPE.includes(column) ? undefined : units.at(-1)))?.columns[column] ?? "";
  return units.length ? Object.fromEntries(used.map((column) => [column, usual(column)])) : FIRST_FIGURES;
}

/**
 * Adds a picture to the scenario, and makes one change in which `$FILE` stands for it.
 * @param {App} app
 * @param {File} file
 * @param {Edit} then
 */
export async function attachPicture(app, file, then) {
  await app.edit({ do: "attach", file: await parcel(file, `art/${file.name}`), then: [then] });
}

/**
 * @param {App} app
 * @param {File} file A spreadsheet to take as the unit table.
 */
export async function adoptSheet(app, file) {
  await app.edit({ do: "army", file: await parcel(file) });
}

/** @type {(names: string[], none: string) => [string, string][]} */
const pictures = (names, none) => [["", none], ...names.map((name) => /** @type {[string, string]} */ ([name, titled(name)]))];

/**
 * @param {App} app
 * @param {Game} game
 * @param {import("../types.js").Unit} unit
 * @returns {Child[]}
 */
export function unitForm(app, game, { id, side, type, hex, columns }) {
  const set = (/** @type {string} */ column) => (/** @type {string} */ value) => app.edit({ do: "unit", id, cells: { [column]: value } });
  const cell = (/** @type {string} */ column) => field(columnTitle(column), columns[column], set(column));
  const color = /^#[\da-f]{6}$/i.test(columns.color ?? "") ? columns.color : game.sides.find((it) => it.id === side)?.color;
  return [
    cell("name"),
    h("div", { class: "row", key: "figures" }, Object.keys(usualFigures(game)).map(cell)),
    h("div", { class: "row", key: "kind" },
      game.sides.length > 0 && menu("Side", side, [["", "None"], ...named(game.sides)], set("side")),
      menu("Type", type, [["", "None"], ...named(game.troops)], set("type"))),
    h("div", { class: "row", key: "look" },
      menu("Symbol", columns.symbol, pictures(game.symbols, "That of its type"), set("symbol")),
      field("Colour", color ?? "#dddddd", set("color"), { type: "color" })),
    game.map && h("div", { class: "row", key: "place" }, field(columnTitle("hex"), hex, set("hex")), cell("arrives")),
    h("p", { class: "actions", key: "more" },
      fileButton("Use a picture as its symbol", PICTURES, ([file]) => attachPicture(app, file, { do: "unit", id, cells: { symbol: "$FILE" } }), { key: "picture" }),
      columns.color && button("Use its side's colour", () => set("color")("")),
      button("Remove this unit", () => app.edit({ do: "remove_unit", id }))),
  ];
}

/**
 * @param {App} app
 * @param {string} id A side's.
 * @param {File} file
 */
export function attachCrest(app, id, file) {
  attachPicture(app, file, { do: "change", list: "side", id, fields: { crest: "$FILE" } });
}

/**
 * @param {App} app
 * @param {Game} game
 * @returns {Child[]}
 */
export function sideForms(app, game) {
  return game.sides.map(({ id, name, color, crest }) => {
    const set = (/** @type {string} */ key) => (/** @type {string} */ value) => app.edit({ do: "change", list: "side", id, fields: { [key]: value || null } });
    return h("fieldset", { class: "side", key: id, "data-side": id }, h("legend", {}, name),
      h("div", { class: "row" }, field("Side's name", name, set("name")), field("Side's colour", color, set("color"), { type: "color" })),
      h("div", { class: "row" },
        menu("Crest", crest, pictures(game.crests, "None"), set("crest")),
        fileButton("Choose a picture", PICTURES, ([file]) => attachCrest(app, id, file), { title: "Or drop one here" })));
  });
}

/**
 * @param {App} app
 * @returns {Child[]}
 */
export function sheetForm(app) {
  const { sheet } = app.outline;
  const another = fileButton(sheet ? "Use another spreadsheet" : "Take units from a spreadsheet", SPREADSHEETS, ([file]) => adoptSheet(app, file));
  if (!sheet) return [another];
  /** @type {[string, string][]} */
  const options = sheet.choices.map((ours) => [ours, columnTitle(ours)]);
  options.sort(([, one], [, other]) => one.localeCompare(other)).unshift(["", "Not printed"]);
  const row = (/** @type {typeof sheet.columns[number]} */ { theirs, ours, samples }) =>
    h("tr", { key: theirs, class: ours ? null : "unread" },
      h("th", { scope: "row" }, titled(theirs), h("small", {}, samples.join(", "))),
      h("td", {}, select(ours, options, (now) => app.edit({ do: "column", theirs, ours: now }), { "aria-label": `Read ${titled(theirs)} as` })));
  return [
    h("p", { class: "aside" }, "Check that each column is read as you meant."),
    h("table", { class: "columns" }, h("thead", {}, h("tr", {}, h("th", {}, "Your column"), h("th", {}, "Is read as"))), h("tbody", {}, sheet.columns.map(row))),
    another,
  ];
}
