// Where a game begins: a spreadsheet, a blank map, a built-in game, or one that the browser has kept.

import { h, render } from "../dom.js";
import { SPREADSHEETS, blob, download, fileButton, parcel } from "../files.js";
import { button } from "../forms.js";
import { games } from "../store.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../store.js").KeptGame} KeptGame */

/**
 * @param {App} app
 * @returns {boolean} Whether another scenario can be opened. A folder on disk holds only one.
 */
export function canStart(app) {
  return app.isEditor && (app.home === "file" || !app.state.name);
}

/**
 * @param {import("../types.js").State} state
 * @returns {string} The tab that shows most of a scenario that has just been opened.
 */
function firstTab({ edition }) {
  return edition?.tabs.includes("map") ? "map" : "counters";
}

/**
 * @param {App} app
 * @param {File[]} files
 */
export async function openFiles(app, files) {
  if (!canStart(app)) return app.say("There is no use for that file here.");
  try {
    const from = { files: await Promise.all(files.map((file) => parcel(file))) };
    await app.start({ from }, undefined, firstTab);
  } catch (error) {
    app.fail(error, "That could not be opened");
  }
}

/**
 * @param {App} app
 * @param {KeptGame} game
 * @param {typeof firstTab} [tab] Without it, the tab that was last open.
 */
export async function openKept(app, game, tab) {
  await app.start({ from: { files: [game.zip] } }, game, tab);
  await app.take(await app.ask("state"));
}

/**
 * @param {App} app
 * @returns {import("../types.js").Tab}
 */
export function startTab(app) {
  const element = h("section", { class: "reading" });
  /** @type {KeptGame[]} */
  let kept = [];
  /** The id of the game whose deletion waits to be confirmed. */
  let doomed = "";
  const begin = (/** @type {unknown} */ from) => app.start({ from }, undefined, firstTab);

  const card = (/** @type {string} */ title, /** @type {string} */ words, /** @type {HTMLElement} */ action) =>
    h("div", { class: "card" }, h("h3", {}, title), h("p", {}, words), action);

  const keptRow = (/** @type {KeptGame} */ game) => {
    const isOpen = game.id === app.keptGame.id;
    const open = () => (isOpen ? app.open(firstTab(app.state)) : openKept(app, game, firstTab));
    const remove = async () => {
      if (doomed === game.id) await games.remove(game.id);
      doomed = game.id;
      show();
    };
    return h("li", { key: game.id },
      button([h("strong", {}, game.title), h("span", {}, `Saved ${new Date(game.saved).toLocaleString()}`)], open, { class: "listing" }),
      button("Download", () => download(game.zip.name, blob(game.zip.data)), { "aria-description": game.title }),
      !isOpen && button(doomed === game.id ? "Delete for good" : "Delete", remove, { key: "delete", "aria-description": game.title }));
  };

  const shipped = (/** @type {import("../types.js").Listing} */ { name, about }) => {
    const [title, ...rest] = about.replace(/ \(\w+\)$/, "").split(": ");
    const play = () => app.start({ from: { shipped: name } }, undefined, () => "play");
    return h("li", {},
      button([h("strong", {}, title), h("span", {}, rest.join(": "))], () => begin({ shipped: name }), { class: "listing" }),
      app.catalogue.playable.includes(name) && button("Play it", play, { "aria-description": title }));
  };

  function draw() {
    const take = (/** @type {File[]} */ files) => openFiles(app, files);
    const privacy = app.state.folder ? `What you start is saved in ${app.state.folder}.` : "Your work stays in this browser: nothing is sent anywhere.";
    render(element, h("div", { class: "column wide" },
      h("h2", {}, "Make a wargame, check it and print it"),
      h("p", { class: "lead" }, `Choose a way to begin, or drop files anywhere on this page. ${privacy}`),
      h("div", { class: "cards" },
        card("Counters from a spreadsheet", "Give a row for each unit, with any headings, and get a sheet to print and cut.",
          fileButton("Choose a spreadsheet", `${SPREADSHEETS},.txt`, take, { class: "primary" })),
        card("A game of your own", "Paint a map and place two armies. The usual hex-and-counter rules come with it.",
          button("Start a blank game", () => begin("blank"), { class: "primary" })),
        card("Something you have", "A scenario saved as a zip file, or a map from Tiled or Text Mapper.",
          fileButton("Open files", "", take, { class: "primary", multiple: true }))),
      kept.length > 0 && h("div", { key: "kept" }, h("h3", {}, "Your games"), h("ul", { class: "listings kept" }, kept.map(keptRow))),
      h("div", { key: "shipped" }, h("h3", {}, "Or play, print or change one of ours"), h("ul", { class: "listings" }, app.catalogue.scenarios.map(shipped)))));
  }

  async function show() {
    draw();
    if (app.home !== "file") return;
    kept = await games.all().catch(() => []);
    draw();
  }

  return { element, show };
}
