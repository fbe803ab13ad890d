// Labelled controls, and lists of problems.

import { h, quoting } from "./dom.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./dom.js").Props} Props */
/** @typedef {import("./types.js").Problem} Problem */

/**
 * @param {Event} event
 * @returns {HTMLInputElement} The control that it came from.
 */
export function control(event) {
  return /** @type {HTMLInputElement} */ (event.currentTarget);
}

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} onclick
 * @param {Props} [props]
 * @returns {HTMLButtonElement}
 */
export function button(label, onclick, props = {}) {
  return h("button", { type: "button", key: typeof label === "string" ? label : "", onclick, ...props }, label);
}

/**
 * A box to type in, which tells `change` when it is left or Enter is pressed.
 * @param {string} label
 * @param {string | number | null | undefined} value
 * @param {(value: string) => unknown} change
 * @param {Props} [props]
 * @returns {HTMLElement}
 */
export function field(label, value, change, props = {}) {
  const onchange = (/** @type {Event} */ event) => control(event).reportValidity() && change(control(event).value.trim());
  return h("label", { class: "field", key: label }, h("span", {}, label), h("input", { type: "text", autocomplete: "off", ...props, value, onchange }));
}

/**
 * @param {string | null | undefined} value
 * @param {[value: string, label: string][]} options One is added for a `value` that is not among them.
 * @param {(value: string) => unknown} change
 * @param {Props} [props]
 * @returns {HTMLSelectElement}
 */
export function select(value, options, change, props = {}) {
  const all = value && options.every(([other]) => other !== value) ? [...options, [value, value]] : options;
  const onchange = (/** @type {Event} */ event) => change(control(event).value);
  return h("select", { ...props, value: value ?? "", onchange }, all.map(([id, name]) => h("option", { value: id }, name)));
}

/**
 * @param {string} label
 * @param {string | null | undefined} value
 * @param {[value: string, label: string][]} options
 * @param {(value: string) => unknown} change
 * @returns {HTMLElement}
 */
export function menu(label, value, options, change) {
  return h("label", { class: "field", key: label }, h("span", {}, label), select(value, options, change, { "aria-label": label }));
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} change
 * @returns {HTMLElement}
 */
export function tick(label, checked, change) {
  const onchange = (/** @type {Event} */ event) => change(control(event).checked);
  return h("label", { class: "tick", key: label }, h("input", { type: "checkbox", checked, onchange }), label);
}

/**
 * One choice among a few, each shown in full.
 * @param {string} legend
 * @param {string} value
 * @param {[value: string, label: Child | Child[]][]} options
 * @param {(value: string) => unknown} change
 * @param {string} [look] A class for the whole.
 * @returns {HTMLElement}
 */
export function choices(legend, value, options, change, look = "chips") {
  const one = (/** @type {[string, Child | Child[]]} */ [id, label]) =>
    h("label", { key: id }, h("input", { type: "radio", name: legend, checked: id === value, onchange: () => change(id) }), label);
  return h("fieldset", { class: look, key: legend }, h("legend", {}, legend), options.map(one));
}

/** Whether the user last left each fold open, by its title. @type {Map<string, boolean>} */
const unfolded = new Map();

/**
 * A part of a panel that can be folded away.
 * @param {string} title
 * @param {boolean} open Whether it starts unfolded.
 * @param {...(Child | Child[])} children
 * @returns {HTMLElement}
 */
export function fold(title, open, ...children) {
  const onclick = (/** @type {Event} */ event) => {
    event.preventDefault();
    unfolded.set(title, Boolean(control(event).parentElement?.toggleAttribute("open")));
  };
  return h("details", { key: title, open: unfolded.get(title) ?? open }, h("summary", { onclick }, title), ...children);
}

/**
 * @param {{ id: string, name: string }[]} things
 * @returns {[string, string][]} Them as the options of a menu.
 */
export function named(things) {
  return things.map(({ id, name }) => [id, name]);
}

/**
 * @param {Problem[]} problems
 * @param {(problem: Problem) => unknown} [visit] Shows the line of one that lies in a file that can be edited.
 * @returns {Child}
 */
export function problemList(problems, visit) {
  const item = (/** @type {Problem} */ problem) => {
    const { level, message, hint, file, path, line } = problem;
    const place = file && `${path ?? file}${line ? `, line ${line}` : ""}`;
    const isText = visit && path && !/\.(xls.?|ods|png|jpe?g)$/i.test(path);
    return h("li", { class: level },
      h("span", { class: "level" }, level), " ", quoting(message), " ",
      place && (isText ? button(place, () => visit(problem), { class: "link" }) : h("span", { class: "place" }, place)),
      hint && h("span", { class: "hint" }, quoting(visit && hint.includes("columns = {") ? "say what each column is under Counters, Spreadsheet" : hint)));
  };
  return problems.length > 0 && h("ul", { class: "problems" }, problems.map(item));
}
