// What stands round the tabs: the header, the notices, and the keys and drops that work anywhere.

import { count, h, quoting, render } from "./dom.js";
import { button, problemList, select } from "./forms.js";

/** @typedef {import("./app.js").App} App */
/** @typedef {import("./types.js").Tab} Tab */
/** @typedef {{ label: string, isOffered: (app: App) => boolean, make: (app: App) => Tab }} TabKind */

/**
 * @param {App} app
 * @returns {[level: string, words: string]} How the scenario stands.
 */
function standing({ state: { edition, error, problems }, outline, checked, openings }) {
  if (!error && edition?.playable && outline.game?.units.length === 0) return ["none", "No units yet"];
  const verdict = checked?.opening === openings && checked.edition === edition?.number ? checked.verdict : edition?.verdict;
  const all = [...problems, ...(error ? [] : (verdict?.findings ?? []))];
  const [errors, warnings] = ["error", "warning"].map((level) => all.filter((it) => it.level === level).length);
  const words = [errors && count(errors, "error"), warnings && count(warnings, "warning")].filter(Boolean).join(", ") || "No errors";
  return [errors ? "error" : warnings ? "warning" : "sound", words + (edition?.playing && !error ? " · simulating…" : "")];
}

/**
 * @param {App} app
 * @param {[string, TabKind][]} offered
 * @param {string} current
 * @param {(tab: string, options?: Record<string, unknown>) => void} visit
 * @returns {import("./dom.js").Child[]}
 */
function header(app, offered, current, visit) {
  const { edition, name, undo, redo } = app.state;
  const [level, words] = standing(app);
  const scenarios = edition?.scenarios ?? [];
  return [
    h("h1", {}, app.isEditor && edition ? button(edition.title, () => visit("booklet", { retitle: true }), { key: "", title: "Change the title" }) : (edition?.title ?? name ?? "hexpress")),
    h("nav", { "aria-label": "Parts" }, offered.map(([tab, { label }]) => button(label, () => visit(tab), { "aria-current": tab === current }))),
    scenarios.length > 1 && ["check", "play"].includes(current) &&
      select(edition?.scenario, scenarios.map(({ id, title }) => [id, title]), (id) => app.choose(id), { "aria-label": "Scenario" }),
    h("div", { class: "tools" },
      app.isEditor && name && current !== "play" && [
        button("Undo", () => app.step("undo"), { "aria-disabled": !undo, title: "Ctrl+Z" }),
        button("Redo", () => app.step("redo"), { "aria-disabled": !redo, title: "Ctrl+Shift+Z" }),
      ],
      name && app.purpose !== "play" && button(words, () => visit("check"), { key: "standing", id: "standing", "data-level": level })),
  ];
}

/**
 * Fills the page with those of `kinds` that suit it, and keeps them up to date.
 * @param {App} app
 * @param {Record<string, TabKind>} kinds
 * @param {(files: File[]) => void} open Takes dropped files that no tab has a use for.
 */
export function mount(app, kinds, open) {
  const [head, main, notices] = ["head", "main", "notices"].map((id) => /** @type {HTMLElement} */ (document.getElementById(id)));
  /** @type {Map<string, Tab>} */
  const made = new Map();
  let current = "";
  /** The error that the user has put away. @type {string | null} */
  let dismissed = null;
  const dismiss = () => {
    [app.notice, dismissed] = [null, app.state.error];
    app.changed();
  };
  const showsError = () => Boolean(app.state.error) && app.state.error !== dismissed && !["text", "check", "start"].includes(current);

  function banners() {
    const { notice, lost, forgetful, state } = app;
    const close = () => button("Close", dismiss, { title: "Escape" });
    const banner = (/** @type {string} */ key, /** @type {string} */ title, /** @type {import("./dom.js").Child[]} */ ...rest) =>
      h("div", { key, id: key, class: "banner", role: "alert" }, h("h2", {}, title), rest);
    if (lost) return banner("lost", "hexpress has stopped", h("p", {}, quoting(lost)));
    if (notice) return banner("notice", notice.title, problemList(notice.problems), close());
    if (showsError()) {
      const errors = state.problems.filter(({ level }) => level === "error");
      return banner("error", "This cannot be printed yet", problemList(errors, app.showLine), state.undo && button("Undo that change", () => app.step("undo")), close());
    }
    const advice = app.isEditor ? "Before you close it, choose Print, and then Save the scenario." : "Save your game before you close it.";
    return forgetful && h("p", { class: "banner slim", role: "alert" }, `This browser will not keep your work. ${advice}`);
  }

  function update() {
    const offered = Object.entries(kinds).filter(([, kind]) => kind.isOffered(app));
    if (app.purpose === "play") offered.sort(([one], [other]) => Number(other === "play") - Number(one === "play"));
    const usual = [app.tab, app.purpose === "play" ? "play" : "map", "counters", "booklet", "check"];
    current = usual.find((tab) => offered.some(([name]) => name === tab)) ?? offered[0]?.[0] ?? "";
    document.title = app.state.edition ? `${app.state.edition.title} – hexpress` : "hexpress";
    document.body.dataset.busy = String(app.unsaved > 0);
    render(head, header(app, offered, current, (tab, options) => {
      made.get(current)?.leave?.();
      app.open(tab, options);
    }));
    render(notices, banners(), h("p", { class: "word", role: "status", key: "word" }, app.word));
    if (current && !made.has(current)) {
      const tab = kinds[current].make(app);
      tab.element.classList.add("tab");
      tab.element.id = current;
      made.set(current, tab);
      notices.before(tab.element);
    }
    for (const [name, tab] of made) tab.element.hidden = name !== current;
    const options = app.opening;
    app.opening = {};
    if (!app.lost) made.get(current)?.show(options);
  }

  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("textarea, input[type=text], input[type=number]");
    const key = (event.ctrlKey || event.metaKey) && app.isEditor && !isTyping && current !== "play" ? event.key.toLowerCase() : "";
    if (key === "z" || key === "y") {
      event.preventDefault();
      app.step(key === "y" || event.shiftKey ? "redo" : "undo");
    } else if (event.key === "Escape") {
      if (app.notice || showsError()) dismiss();
      else made.get(current)?.escape?.();
    }
  });
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (!files.length) return;
    event.preventDefault();
    if (!made.get(current)?.drop?.(files, event.target instanceof Element ? event.target : main)) open(files);
  });
  addEventListener("beforeunload", (event) => {
    if (app.unsaved || app.unsent.size || (app.forgetful && app.state.undo)) event.preventDefault();
  });
  document.getElementById("loading")?.remove();
  app.onChange(update);
  update();
}
