// Everything that can be downloaded.

import { h, render, titled } from "../dom.js";
import { publishedPage } from "../engine/published.js";
import { blob, download } from "../files.js";
import { button, menu, tick } from "../forms.js";
import { Maker, printer, printerMenus } from "./making.js";

/** The parts of a kit that can be had by themselves, each with the tab that shows whether there is one. */
const PARTS = [
  ["map-tiles", "map", "Map"],
  ["counters", "counters", "Counters"],
  ["cards", "cards", "Cards"],
  ["tables", "tables", "Tables"],
  ["rules", "booklet", "Rules"],
];
/** The profiles that the choice of paper and printing stands for. */
const AT_HOME = ["home", "fold"];

/**
 * @param {import("../app.js").App} app
 * @returns {import("../types.js").Tab}
 */
export function printTab(app) {
  const [element, maker] = [h("section", { class: "reading" }), new Maker(app)];
  const chosen = { simulate: false, profile: "press" };
  const choose = (/** @type {Partial<typeof chosen>} */ change) => {
    Object.assign(chosen, change);
    show();
  };
  const atHome = (/** @type {string[]} */ only) => maker.make("build", { ...printer, simulate: chosen.simulate, only });

  async function save() {
    await app.settled();
    await app.ask("pack").then(({ name, data }) => download(name, blob(data)), (error) => app.fail(error));
  }

  async function publish() {
    await app.settled();
    if (!app.state.loads) return app.open("check");
    const zip = await app.ask("pack");
    download(zip.name.replace(/zip$/, "html"), publishedPage({ from: { files: [zip] } }));
  }

  function show() {
    const { edition } = app.state;
    const presses = app.catalogue.profiles.filter(({ name }) => !AT_HOME.includes(name));
    const parts = PARTS.filter(([, tab]) => edition?.tabs.includes(tab));
    const card = (/** @type {string} */ title, /** @type {(import("../dom.js").Child | import("../dom.js").Child[])[]} */ ...rest) =>
      h("div", { class: "card", key: title }, h("h3", {}, title), ...rest);
    render(element, h("div", { class: "column" },
      h("h2", {}, "Print"),
      card("At home",
        h("div", { class: "row" }, printerMenus(app)),
        edition?.playable && tick("Add a page of simulated results to the rules (slower)", chosen.simulate, (simulate) => choose({ simulate })),
        h("p", { class: "actions" },
          button("Download the kit", () => atHome(["kit"]), { class: "primary" }),
          parts.map(([part, , label]) => button(`${label} only`, () => atHome([part]))),
          button("Every file, zipped", () => atHome([]))),
        h("p", { class: "aside" }, "The kit is one PDF. Print it at 100%; its first page says how to cut and glue it. The zip file also has the whole map on one sheet, a booklet to staple, and a page to test your printer.")),
      app.purpose !== "play" && card("At a press",
        menu("Maker", chosen.profile, presses.map(({ name }) => [name, titled(name)]), (profile) => choose({ profile })),
        h("p", { class: "aside" }, presses.find(({ name }) => name === chosen.profile)?.about),
        button("Download the press set", () => maker.make("build", { profile: chosen.profile, simulate: chosen.simulate }))),
      card("On a virtual table", button("Download a VASSAL module", () => maker.make("export", { to: "vassal" }))),
      app.purpose !== "play" && edition?.playable && card("On your own site",
        button("Download a web page", () => (app.home === "file" ? publish() : maker.make("export", { to: "web" }))),
        h("p", { class: "aside" }, "One file, in which anyone can play this game and download its kit.")),
      app.isEditor && card("To keep or to share",
        button("Save the scenario", save),
        h("p", { class: "aside" }, "A zip file that this page opens again, and so does every hexpress command.")),
      maker.status()));
  }

  return { element, show };
}
