// Making and updating elements. Whatever an author wrote reaches the page only as text nodes, values and pictures.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, unknown>} Props */

/** The properties that are set as such, since their attributes say only how an element starts. */
const LIVE = ["value", "checked"];
/** @type {WeakMap<Node, Props>} */
const given = new WeakMap();
/** The fields that have been typed in, and not yet left. @type {WeakSet<EventTarget>} */
const unfinished = new WeakSet();
addEventListener("input", (event) => event.target && unfinished.add(event.target), true);
addEventListener("change", (event) => event.target && unfinished.delete(event.target), true);

/**
 * @param {Element} element
 * @param {Props} props Attributes, `on…` handlers, and `value` or `checked`. `key` tells it from its siblings in `render`.
 */
function dress(element, props) {
  const old = given.get(element) ?? {};
  for (const name of Object.keys({ ...old, ...props })) {
    const value = props[name];
    if (name.startsWith("on")) Reflect.set(element, name, value ?? null);
    else if (LIVE.includes(name)) {
      if (!(unfinished.has(element) && element === document.activeElement)) Reflect.set(element, name, value ?? "");
    } else if (name === "key" || value === old[name]) continue;
    else if (value === undefined || value === null || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : String(value));
  }
  given.set(element, props);
}

/**
 * @param {(Child | Child[])[]} children
 * @returns {Node[]}
 */
function nodes(children) {
  const wanted = children.flat().filter((child) => child !== false && child !== null && child !== undefined && child !== "");
  return wanted.map((child) => (child instanceof Node ? child : document.createTextNode(String(child))));
}

/**
 * An HTML element.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Props} [props]
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function h(tag, props = {}, ...children) {
  const element = document.createElement(tag);
  element.append(...nodes(children));
  dress(element, props);
  return element;
}

/**
 * An SVG element.
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Props} [props]
 * @param {...(Child | Child[])} children
 * @returns {SVGElementTagNameMap[K]}
 */
export function svg(tag, props = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  element.append(...nodes(children));
  dress(element, props);
  return element;
}

/**
 * Makes `parent` hold the like of `children`. An old element with the same tag and `key` is updated and not replaced, so
 * that focus, half-typed text and a click in progress outlast the change. Handlers must therefore find their element
 * through the event.
 * @param {Element} parent
 * @param {...(Child | Child[])} children
 */
export function render(parent, ...children) {
  const kind = (/** @type {Node} */ node) => `${node.nodeName} ${given.get(node)?.key ?? ""}`;
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const old of parent.childNodes) spare.get(kind(old))?.push(old) ?? spare.set(kind(old), [old]);
  const kept = nodes(children).map((fresh) => {
    const old = spare.get(kind(fresh))?.shift();
    if (old instanceof Element) {
      render(old, [...fresh.childNodes]);
      dress(old, given.get(fresh) ?? {});
    } else if (old && old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old ?? fresh;
  });
  for (const unused of [...spare.values()].flat()) unused.remove();
  /** @type {Node | null} */
  let next = parent.firstChild;
  for (const node of kept) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * @param {number} number
 * @param {string} word
 * @returns {string} Such as "1 error" or "2 errors".
 */
export function count(number, word) {
  return `${number} ${word}${number === 1 ? "" : "s"}`;
}

/**
 * @param {string} id
 * @returns {string} "Back attack" for `back_attack`.
 */
export function titled(id) {
  return id.replace(/[-_]/g, " ").replace(/^./, (first) => first.toUpperCase());
}

/**
 * A message of the engine's, with what it quotes set apart.
 * @param {string} text
 * @returns {Child[]}
 */
export function quoting(text) {
  return text.replace(/^\p{Ll}/u, (first) => first.toUpperCase()).split("`").map((part, index) => (index % 2 ? h("code", {}, part) : part));
}
