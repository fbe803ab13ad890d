// The counters as they will print, and beside them the forms that change them.

import { count, h, render, titled } from "../dom.js";
import { PICTURES, SPREADSHEETS, only } from "../files.js";
import { button, fold, menu, tick } from "../forms.js";
import { TrayPaper } from "../paper/tray.js";
import { adoptSheet, attachCrest, attachPicture, sheetForm, sideForms, unitForm, usualFigures } from "./army.js";
import { Maker, printer, printerMenus } from "./making.js";

/** @type {[string, string][]} */
const SIZES = [["", "Usual"], ["1/2in", "1/2 inch"], ["5/8in", "5/8 inch"], ["3/4in", "3/4 inch"], ["1in", "1 inch"]];

/**
 * @param {import("../app.js").App} app
 * @returns {import("../types.js").Tab}
 */
export function countersTab(app) {
  const paper = new TrayPaper(app, "counters");
  if (!app.isEditor) return { element: h("section", { class: "split" }, paper.element), show: () => void paper.show() };

  const [panel, maker] = [h("aside", { class: "panel", "aria-label": "Changes to the counters" }), new Maker(app)];
  /** The ids of the counters to reprint. @type {Set<string>} */
  const ticked = new Set();
  let [chosen, opening] = ["", app.openings];

  /** @param {string} id */
  function choose(id) {
    chosen = id;
    draw();
    panel.scrollTo(0, 0);
    panel.querySelector("h2")?.focus();
  }

  function escape() {
    const was = chosen;
    chosen = "";
    draw();
    paper.buttons.get(was)?.focus();
  }

  /** @param {import("../types.js").Game} game */
  async function addUnit(game) {
    const cells = { name: `Unit ${game.units.length + 1}`, side: game.sides[0]?.id, type: game.troops[0]?.id, ...usualFigures(game, game.troops[0]?.id) };
    // A unit that is played must stand somewhere.
    if (game.map && app.state.edition?.playable) return app.open("map", { tool: "unit" });
    if (await app.edit({ do: "unit", cells })) choose(app.outline.game?.units.at(-1)?.id ?? "");
  }

  /** @param {import("../types.js").PieceSpot} piece */
  function pieceForm([, , , , , hasBack, name, id]) {
    const { game } = app.outline;
    const unit = game?.units.find((it) => it.id === id);
    return [
      h("div", { class: "heading" }, h("h2", { tabindex: -1 }, name), button("Done", escape, { title: "Escape" })),
      ...(game && unit ? unitForm(app, game, unit) : [h("p", {}, "The rules supply this marker.")]),
      h("p", { class: "actions", key: "piece" },
        hasBack && button("Turn it over", () => paper.turn(id)),
        tick("Reprint this counter", ticked.has(id), (is) => { ticked[is ? "add" : "delete"](id); draw(); })),
    ];
  }

  function overview() {
    const { game, sheet, settings = {} } = app.outline;
    const set = (/** @type {string} */ key) => (/** @type {string} */ value) => app.set(key, value);
    const print = (/** @type {string[]} */ counters) => maker.make("build", { ...printer, only: ["counters"], counters });
    const unread = (sheet?.columns ?? []).filter(({ ours, samples }) => !ours && samples.length).map(({ theirs }) => titled(theirs));
    const sets = (game?.sets ?? []).map((name) => /** @type {[string, string]} */ ([name, name === "nato" ? "NATO" : titled(name)]));
    return [
      h("h2", { tabindex: -1 }, "Counters"),
      h("p", { class: "aside" }, game?.units.length ? "Click a counter to change it, or to tick it for a reprint." : "There are no units yet."),
      h("div", { class: "row", key: "printer" }, printerMenus(app)),
      h("p", { class: "actions", key: "print" },
        button("Download the counter sheet", () => print([]), { class: "primary" }),
        ticked.size > 0 && button(`Download ${count(ticked.size, "ticked counter")}`, () => print([...ticked]), { key: "ticked" }),
        game && button("Add a unit", () => addUnit(game))),
      unread.length > 0 && h("p", { class: "stale", key: "unread" }, `Not printed: ${unread.join(", ")}. You can change that under Spreadsheet.`),
      maker.status(),
      fold("Spreadsheet", Boolean(sheet) && !game?.map, sheetForm(app)),
      game && fold("Sides", Boolean(game.map), sideForms(app, game)),
      fold("Size and symbols", false, h("div", { class: "row" },
        menu("Size", settings["counters.size"], SIZES, set("counters.size")),
        menu("Symbols", settings["counters.symbols"], [["", "Usual"], ...sets], set("counters.symbols")))),
    ];
  }

  function draw() {
    const pieces = new Map(paper.pieces.map((piece) => [piece[7], piece]));
    for (const id of ticked) if (!pieces.has(id)) ticked.delete(id);
    for (const [id, piece] of paper.buttons) {
      piece.ariaPressed = String(id === chosen);
      piece.classList.toggle("ticked", ticked.has(id));
    }
    const piece = pieces.get(chosen);
    render(panel, h("div", { key: piece ? `piece ${chosen}` : "" }, piece ? pieceForm(piece) : overview()));
  }

  function show() {
    if (opening !== app.openings) ticked.clear();
    [chosen, opening] = [opening === app.openings ? chosen : "", app.openings];
    paper.show();
    draw();
  }

  /** @type {import("../types.js").Tab["drop"]} */
  const drop = (files, target) => {
    const [picture, sheet] = [only(files, PICTURES), only(files, SPREADSHEETS)];
    const id = target.closest(".piece")?.getAttribute("data-id") ?? chosen;
    const side = target.closest("[data-side]")?.getAttribute("data-side");
    if (picture && side) attachCrest(app, side, picture);
    else if (picture && id) attachPicture(app, picture, { do: "unit", id, cells: { crest: "$FILE" } });
    else if (picture) app.say("Drop a crest on a counter, or on a side in the list of sides.");
    else if (sheet) adoptSheet(app, sheet);
    return Boolean(picture ?? sheet);
  };

  Object.assign(paper, { onpick: choose, onlaid: draw });
  return { element: h("section", { class: "split" }, paper.element, panel), show, drop, escape };
}
