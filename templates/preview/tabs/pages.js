// The cards, the play aids and the booklet, and beside the booklet what is said of the game as a whole.

import { h, render, titled } from "../dom.js";
import { button, field, menu } from "../forms.js";
import { Paper } from "../paper/paper.js";
import { TrayPaper } from "../paper/tray.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../types.js").Tab} Tab */

/**
 * @param {Paper} paper
 * @param {HTMLElement | false} [panel]
 * @returns {Tab}
 */
function pagesTab(paper, panel) {
  /** @param {Record<string, unknown>} options */
  function show({ page, x, y }) {
    if (typeof page === "number") paper.turnTo(page, typeof x === "number" && typeof y === "number" ? { x, y } : undefined);
    else paper.show();
  }

  return { element: h("section", { class: "split" }, paper.element, panel), show };
}

/** @type {(app: App) => Tab} */
export const cardsTab = (app) => pagesTab(new TrayPaper(app, "cards"));

/** @type {(app: App) => Tab} */
export const tablesTab = (app) => pagesTab(new Paper(app, "tables"));

/**
 * A box for one of the scenario's keys. Emptying it takes the key out.
 * @param {App} app
 * @param {string} label
 * @param {string} key
 * @param {import("../dom.js").Props} [props]
 * @returns {HTMLElement}
 */
export function setting(app, label, key, props = {}) {
  return field(label, app.outline.settings?.[key], (text) => app.set(key, text && props.type === "number" ? Number(text) : text), props);
}

/** @type {(app: App) => Tab} */
export function bookletTab(app) {
  const panel = app.isEditor && h("aside", { class: "panel", "aria-label": "The game" });
  const paper = new Paper(app, "booklet");
  const tab = pagesTab(paper, panel);
  const back = button("Back to the game", () => app.open("play"), { class: "primary back" });
  app.onChange(() => app.tab !== "booklet" && back.remove());

  async function writeNotes() {
    const file = { name: "notes.md", data: btoa("# The battle\n\nTell the players what is at stake.\n") };
    const hasNotes = app.outline.settings?.notes || (await app.edit({ do: "attach", file, then: [{ do: "set", key: "notes", value: "$FILE" }] }));
    if (hasNotes) app.open("text", { path: app.outline.settings?.notes });
  }

  /** @param {Record<string, unknown>} options */
  function show(options) {
    tab.show(options);
    if (options.isFromGame) {
      paper.bar.prepend(back);
      back.focus();
    }
    if (!panel) return;
    const themes = app.catalogue.themes.map(({ name }) => /** @type {[string, string]} */ ([name, titled(name)]));
    render(panel,
      h("h2", {}, "The game"),
      setting(app, "Title", "title"),
      setting(app, "Subtitle", "subtitle"),
      setting(app, "Author", "author"),
      h("div", { class: "row" },
        setting(app, "Turns", "turns.count", { type: "number", min: 1 }),
        menu("Look", app.outline.settings?.theme, [["", "Usual"], ...themes], (theme) => app.set("theme", theme))),
      h("p", {}, "The rules are written for you, from the scenario. Your own history and advice go in its notes."),
      button("Write the notes", writeNotes));
    if (options.retitle) panel.querySelector("input")?.select();
  }

  return { ...tab, show };
}
