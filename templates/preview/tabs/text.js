// The scenario's own files as text, saved as they are typed, with each problem shown at its line.

import { h, render } from "../dom.js";
import { button, menu, problemList } from "../forms.js";

/** Milliseconds without a key before the text is saved. */
const PAUSE = 500;

/**
 * @param {import("../app.js").App} app
 * @returns {import("../types.js").Tab}
 */
export function textTab(app) {
  const area = h("textarea", { wrap: "off", spellcheck: "false", autocapitalize: "off", "aria-label": "The file's text" });
  const [top, marks, numbers, foot] = [h("div", { class: "top" }), h("div", { class: "marks" }), h("pre", { class: "numbers", "aria-hidden": true }), h("div", { class: "foot", role: "status" })];
  const scroller = h("div", { class: "code" }, numbers, h("div", { class: "lines" }, marks, area));
  const element = h("section", { class: "editor" }, top, scroller, foot);
  /** @type {string[]} */
  let paths = [];
  /** The file in the box: what it held when last read or saved, and the stamp of that. */
  let file = { path: "", text: "", stamp: "", opening: 0 };
  let [revision, timer, isContested] = [-1, 0, false];
  const isTyped = () => area.value !== file.text;

  async function save() {
    clearTimeout(timer);
    if (isTyped() && !isContested) {
      await app.change(async () => {
        const [mine, text] = [file, area.value];
        // Another editor's change is never written over unasked.
        isContested = (await app.ask("read", { path: mine.path })).stamp !== mine.stamp;
        if (isContested || text === mine.text) return app.state;
        const { state, stamp } = await app.ask("write", { path: mine.path, text, stamp: mine.stamp });
        Object.assign(mine, { text, stamp });
        return state;
      });
    }
    if (!isTyped()) app.unsent.delete(save);
  }

  /**
   * Shows the file at `path` as it now is, unless there is typing that this would lose.
   * @param {string} [path]
   */
  async function read(path = file.path) {
    paths = await app.ask("texts");
    const [wanted, before] = [paths.includes(path) ? path : paths[0], file.stamp];
    const { text, stamp } = await app.ask("read", { path: wanted });
    if (isTyped() || file.stamp !== before) return;
    const [start, end, isSame] = [area.selectionStart, area.selectionEnd, wanted === file.path];
    file = { path: wanted, text: text.replace(/\r/g, "\n"), stamp, opening: app.openings };
    if (area.value !== file.text) area.value = file.text;
    area.setSelectionRange(isSame ? start : 0, isSame ? end : 0);
    if (!isSame) scroller.scrollTo(0, 0);
    draw();
  }

  /** @param {{ path?: unknown, line?: unknown }} place */
  async function visit({ path, line }) {
    await save();
    await read(String(path)).catch((error) => app.fail(error));
    const lines = area.value.split("\n").slice(0, Number(line ?? 1) - 1);
    const at = lines.reduce((sum, text) => sum + text.length + 1, 0);
    area.setSelectionRange(at, at);
    area.focus({ preventScroll: true });
    scroller.scrollTo(0, lines.length * parseFloat(getComputedStyle(area).lineHeight) - scroller.clientHeight / 3);
  }

  /** @param {boolean} keepsMine */
  async function settle(keepsMine) {
    const { text, stamp } = await app.ask("read", { path: file.path });
    Object.assign(file, { text, stamp });
    if (!keepsMine) area.value = text;
    isContested = false;
    await save();
    draw();
  }

  function draw() {
    const lines = area.value.split("\n");
    numbers.textContent = lines.map((_, index) => index + 1).join("\n");
    area.style.setProperty("--lines", String(lines.length + 1));
    area.style.setProperty("--widest", String(lines.reduce((widest, line) => Math.max(widest, line.length), 0) + 4));
    const { problems, error } = app.state;
    marks.replaceChildren(...problems.filter(({ path, line }) => path === file.path && line).map(({ level, line, message }) => {
      const mark = h("div", { class: level, "data-line": line, "data-message": message.replaceAll("`", "") });
      mark.style.setProperty("--line", String(line));
      mark.style.setProperty("--length", String(lines[Number(line) - 1]?.length ?? 0));
      return mark;
    }));
    render(top, menu("File", file.path, paths.map((path) => [path, path]), (path) => visit({ path })),
      h("span", { class: "aside" }, isTyped() ? "Not saved yet" : "Saved"));
    render(foot,
      isContested && h("p", { class: "stale actions" }, "This file has been changed elsewhere while you typed.",
        button("Take that version", () => settle(false)), button("Keep mine instead", () => settle(true))),
      problemList(problems, visit) || (!error && h("p", { class: "aside" }, "No errors.")));
  }

  area.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(save, PAUSE);
    app.unsent.add(save);
    draw();
  });
  area.addEventListener("blur", save);

  /** @param {Record<string, unknown>} options */
  function show(options) {
    const isStale = revision !== app.state.revision;
    revision = app.state.revision;
    if (file.opening !== app.openings) [file, area.value, isContested] = [{ path: "", text: "", stamp: "", opening: app.openings }, "", false];
    draw();
    if (options.path) visit(options);
    else if (isStale) read().catch((error) => app.fail(error, "The file cannot be shown"));
  }

  return { element, show };
}
