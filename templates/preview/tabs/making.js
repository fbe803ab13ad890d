// Making a file to download, one at a time, with the paper that the user last chose.

import { h } from "../dom.js";
import { blob, download } from "../files.js";
import { button, menu, problemList } from "../forms.js";
import { notes } from "../store.js";

/** @typedef {import("../app.js").App} App */

/** @type {Record<string, string>} */
const BACKS = {
  "long-edge": "Long-edge duplex",
  "short-edge": "Short-edge duplex",
  fold: "One side, folded",
  separate: "One side, on labels",
};

/** How the user prints at home. */
export const printer = { paper: /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4", backs: "long-edge" };
notes.get("printer").then((kept) => Object.assign(printer, kept), () => {});

/**
 * @param {App} app
 * @returns {HTMLElement[]} The menus that change `printer`.
 */
export function printerMenus(app) {
  const choose = (/** @type {"paper" | "backs"} */ key) => (/** @type {string} */ value) => {
    printer[key] = value;
    notes.put("printer", printer).catch(() => {});
    app.changed();
  };
  return [
    menu("Paper", printer.paper, app.catalogue.papers, choose("paper")),
    menu("Printing", printer.backs, app.catalogue.backs.map((id) => [id, BACKS[id] ?? id]), choose("backs")),
  ];
}

export class Maker {
  /** @type {AbortController | null} */
  #running = null;
  /** What the last file's making had to say. @type {(() => import("../dom.js").Child[]) | null} */
  #outcome = null;
  /** The game and the edition that it was made from. */
  #source = "";

  /** @param {App} app */
  constructor(app) {
    this.app = app;
  }

  /**
   * @param {"build" | "export"} job
   * @param {object} order
   */
  async make(job, order) {
    const { app } = this;
    this.#running?.abort();
    const running = (this.#running = new AbortController());
    this.#outcome = null;
    app.changed();
    try {
      const { file, findings, problems } = await app.work(job, order, running.signal);
      if (file) download(file.name, blob(file.data));
      this.#source = this.#now();
      const remarks = [...findings.filter(({ level }) => level !== "note"), ...problems];
      this.#outcome = () => [
        h("p", {}, file ? `${file.name} is among your downloads.` : "Nothing was made, because of these errors."),
        problemList(remarks),
        !file && button("Make it anyway", () => this.make(job, { ...order, force: true })),
      ];
    } catch (error) {
      if (!running.signal.aborted) app.fail(error, "That could not be made");
    } finally {
      if (this.#running === running) this.#running = null;
      app.changed();
    }
  }

  #now() {
    return `${this.app.openings} ${this.app.state.edition?.number}`;
  }

  /** @returns {HTMLElement} How it is going, or how it went. */
  status() {
    const [running, outcome] = [this.#running, this.#source === this.#now() ? this.#outcome : null];
    const busy = running && h("p", { class: "progress" }, h("progress", { "aria-label": "Making the file" }), button("Stop", () => running.abort()));
    return h("div", { class: "made", role: "status", key: "made" }, busy || outcome?.());
  }
}
