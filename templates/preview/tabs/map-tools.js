// The tools that change the map. Each works by a click or Enter on a hex, and some also by a drag.

import { h, svg } from "../dom.js";
import { button, choices, field, menu, named } from "../forms.js";
import { distance, listed } from "../paper/hexes.js";
import { BY_TYPE, columnTitle, usualFigures } from "./army.js";

/** @typedef {import("../paper/hexes.js").Point} Point */
/** @typedef {import("../paper/hexes.js").Hex} Hex */
/** @typedef {import("../types.js").Game} Game */
/** @typedef {import("../dom.js").Child} Child */

/**
 * @typedef {object} Bench What the tools work with.
 * @property {import("../app.js").App} app
 * @property {import("../paper/map.js").MapPaper} paper
 * @property {() => void} redraw
 * @property {(kind: string) => string | undefined} swatch The picture of a kind of ground, by `CLASS.ID`.
 * @property {() => SVGGElement} sketch A new layer, for what is shown at once.
 * @property {(sketch: SVGGElement, edit: import("../types.js").Edit) => void} commit Makes an edit, and keeps its sketch until it is drawn.
 */

/**
 * @typedef {object} Tool
 * @property {string} label
 * @property {(game: Game) => Child[]} form
 * @property {(hex: Hex, game: Game) => void} pick
 * @property {(point: Point, game: Game) => import("../paper/map.js").MapStroke | null} [drag]
 * @property {() => boolean} [cancel] Drops what is half done, and says whether anything was.
 * @property {() => void} [finish] Makes the most of what is half done, as when another tool is taken.
 */

/** The kinds of edge that lie on one hexside. */
const CROSSINGS = ["bridge", "ford"];

/** @type {(text: string) => HTMLElement} */
const advice = (text) => h("p", { class: "aside" }, text);

/**
 * A choice among the kinds of one class of ground, by their pictures.
 * @param {Bench} bench
 * @param {import("../types.js").GroundClass} ground
 * @param {string} usual The id that is chosen at first.
 */
function palette(bench, ground, usual) {
  let chosen = usual;
  const kinds = () => bench.app.outline.game?.map?.kinds[ground] ?? [];
  const id = () => (kinds().find((kind) => kind.id === chosen) ?? kinds()[0])?.id ?? usual;
  const option = (/** @type {import("../types.js").Kind} */ kind) =>
    /** @type {[string, Child[]]} */ ([kind.id, [h("img", { alt: "", src: bench.swatch(`${ground}.${kind.id}`) }), kind.name]]);
  return { id, form: () => choices("Kind", id(), kinds().map(option), (now) => { chosen = now; bench.redraw(); }, "palette") };
}

/** @type {(bench: Bench) => Tool} */
export function terrainTool(bench) {
  const kinds = palette(bench, "terrain", "woods");
  const drag = (/** @type {Point} */ start) => {
    const [sketch, terrain, { hexes }] = [bench.sketch(), kinds.id(), bench.paper];
    /** @type {Set<string>} */
    const painted = new Set();
    const move = (/** @type {Point} */ point) => {
      const [hex, size] = [hexes.at(point), (2 * hexes.width) / Math.sqrt(3)];
      if (!hex || painted.has(hex.name)) return;
      painted.add(hex.name);
      sketch.append(svg("polygon", { class: "wet", points: hexes.outline(hex) }),
        svg("image", { href: bench.swatch(`terrain.${terrain}`), x: hex.x - size / 2, y: hex.y - size / 2, width: size, height: size }));
    };
    move(start);
    const end = () => (painted.size ? bench.commit(sketch, { do: "paint", hexes: [...painted], terrain }) : sketch.remove());
    return { move, end, cancel: () => sketch.remove() };
  };
  return { label: "Terrain", form: () => [advice("Click a hex, or drag across several."), kinds.form()], pick: (hex) => drag(hex).end(), drag };
}

/**
 * What roads and rivers share: a line through hexes that are picked one by one.
 * @param {Bench} bench
 * @param {"path" | "edge"} list
 * @param {string} usual
 * @param {(stops: Hex[]) => object} course The keys that say where it runs.
 */
function lineTool(bench, list, usual, course) {
  const kinds = palette(bench, list, usual);
  /** @type {{ stops: Hex[], sketch: SVGGElement } | null} */
  let line = null;
  let name = "";
  const trace = (/** @type {SVGGElement} */ sketch, /** @type {Point[]} */ points) =>
    sketch.replaceChildren(svg("polyline", { class: `trace ${list}`, points: listed([points[0], ...points]), "stroke-width": bench.paper.hexes.width / 7 }));
  const add = (/** @type {SVGGElement} */ sketch, /** @type {object} */ where) => {
    bench.commit(sketch, { do: "add", list: `map.${list}`, fields: { kind: kinds.id(), name: name || null, ...where } });
    name = "";
  };
  const cancel = () => {
    const was = line;
    was?.sketch.remove();
    line = null;
    bench.redraw();
    return Boolean(was);
  };
  const finish = () => {
    if (line && line.stops.length > 1) {
      add(line.sketch, course(line.stops));
      line = null;
    }
    cancel();
  };
  const pick = (/** @type {Hex} */ hex) => {
    if (line?.stops.at(-1)?.name === hex.name) return finish();
    (line ??= { stops: [], sketch: bench.sketch() }).stops.push(hex);
    trace(line.sketch, line.stops);
    if (line.stops.length === 2 && CROSSINGS.includes(kinds.id())) finish();
    else bench.redraw();
  };
  const form = () => [
    line && h("p", { class: "actions", key: "line" }, button("Finish the line", finish, { class: "primary" }), button("Cancel", cancel, { title: "Escape" })),
    kinds.form(),
    field("Name, if it has one", name, (text) => (name = text)),
  ];
  return { trace, add, cancel, finish, pick, form };
}

/**
 * A drag that collects points, each next to the last. Going back over the last takes it off.
 * @template {Point} P
 * @param {(point: Point, last: P | undefined) => P | undefined} next
 * @param {(points: P[]) => void} grown
 * @returns {{ points: P[], move: (point: Point) => void }}
 */
function trail(next, grown) {
  /** @type {P[]} */
  const points = [];
  const move = (/** @type {Point} */ at) => {
    const point = next(at, points.at(-1));
    if (!point) return;
    const seen = points.findIndex((old) => distance(old, point) < 0.1);
    if (seen < 0 || seen < points.length - 3) points.push(point);
    else points.length = seen + 1;
    grown(points);
  };
  return { points, move };
}

/** @type {(bench: Bench) => Tool} */
export function roadTool(bench) {
  const names = (/** @type {Hex[]} */ stops) => ({ hexes: stops.map(({ name }) => name) });
  const line = lineTool(bench, "path", "road", names);
  const drag = (/** @type {Point} */ start) => {
    const [sketch, { hexes }] = [bench.sketch(), bench.paper];
    const inside = (/** @type {Point} */ point, /** @type {Hex | undefined} */ last) =>
      [hexes.at(point)].find((hex) => hex && (!last || distance(hex, point) < 0.45 * hexes.width));
    const { points, move } = trail(inside, (stops) => line.trace(sketch, stops));
    move(start);
    return { move, end: () => (points.length > 1 ? line.add(sketch, names(points)) : sketch.remove()), cancel: () => sketch.remove() };
  };
  const form = () => [advice("Drag from hex to hex. Or click where it starts, bends and ends, and click the end again."), ...line.form()];
  return { ...line, label: "Roads", form, drag };
}

/** @type {(bench: Bench) => Tool} */
export function riverTool(bench) {
  const line = lineTool(bench, "edge", "river", (stops) => {
    const hexes = stops.map(({ name }) => name);
    return stops.length === 2 && bench.paper.hexes.touch(stops[0], stops[1]) ? { between: hexes } : { hexes, on: "left" };
  });
  const drag = (/** @type {Point} */ start) => {
    const [sketch, { hexes }] = [bench.sketch(), bench.paper];
    const side = hexes.width / Math.sqrt(3);
    /** The corner that the pointer is nearest, among `last` and those that a hexside joins to it. */
    const corner = (/** @type {Point} */ point, /** @type {Point | undefined} */ last) => {
      const near = hexes.all.filter((hex) => distance(hex, last ?? point) < 1.1 * side).flatMap((hex) => hexes.corners(hex));
      return near.filter((it) => !last || distance(it, last) < 1.1 * side).sort((one, other) => distance(one, point) - distance(other, point))[0];
    };
    const { points, move } = trail(corner, (corners) => line.trace(sketch, corners));
    move(start);
    const end = () => {
      const banks = points.slice(1).map((to, index) => {
        const from = points[index];
        const isRight = (/** @type {Point} */ hex) => (to.x - from.x) * (hex.y - from.y) - (to.y - from.y) * (hex.x - from.x) > 0;
        const pair = hexes.all.filter((hex) => distance(hex, from) < 1.1 * side && distance(hex, to) < 1.1 * side);
        return pair.sort((one, other) => Number(isRight(other)) - Number(isRight(one))).map(({ name }) => name);
      });
      const between = banks.filter((pair) => pair.length === 2);
      if (between.length) line.add(sketch, { between });
      else sketch.remove();
    };
    return { move, end, cancel: () => sketch.remove() };
  };
  const words = "Drag along the hexsides, downstream. Or click hexes along its right bank, and the last one again. For a bridge, click the two hexes that it joins.";
  return { ...line, label: "Rivers", form: () => [advice(words), ...line.form()], drag };
}

/** @type {(bench: Bench) => Tool} */
export function landmarkTool(bench) {
  const kinds = palette(bench, "site", "church");
  const pick = (/** @type {Hex} */ hex) => bench.commit(bench.sketch(), { do: "add", list: "map.site", fields: { kind: kinds.id(), hex: hex.name } });
  return { label: "Landmarks", form: () => [advice("Click the hex where it stands."), kinds.form()], pick };
}

/** @type {(bench: Bench) => Tool} */
export function nameTool(bench) {
  const label = { text: "", style: "" };
  const form = () => [
    advice("Type a name, and click its hex."),
    field("Name", label.text, (text) => (label.text = text)),
    menu("It names", label.style, [["", "A village or landmark"], ["major", "A city"], ["water", "A lake or river"], ["region", "A stretch of country"]], (style) => (label.style = style)),
  ];
  const pick = (/** @type {Hex} */ hex) => {
    if (!label.text) return bench.app.say("Type the name first.");
    bench.commit(bench.sketch(), { do: "add", list: "map.label", fields: { text: label.text, hex: hex.name, style: label.style || null } });
    label.text = "";
  };
  return { label: "Names", form, pick };
}

/** @type {(bench: Bench) => Tool} */
export function objectiveTool(bench) {
  const next = { name: "", points: "5", holder: "" };
  const form = (/** @type {Game} */ game) => [
    advice("A place that scores for whoever holds it at the end. Describe it, and click its hex."),
    field("Name", next.name, (name) => (next.name = name)),
    h("div", { class: "row" },
      field("Points", next.points, (points) => (next.points = points), { type: "number", required: true }),
      menu("Held at first by", next.holder, [["", "Nobody"], ...named(game.sides)], (holder) => (next.holder = holder))),
  ];
  const pick = (/** @type {Hex} */ hex, /** @type {Game} */ game) => {
    const name = next.name || `Objective ${game.objectives.length + 1}`;
    const fields = { name, hexes: [hex.name], points: Number(next.points), holder: next.holder || null };
    bench.commit(bench.sketch(), { do: "add", list: "objective", needs_id: true, fields });
    next.name = "";
  };
  return { label: "Objectives", form, pick };
}

/** @type {(bench: Bench) => Tool} */
export function unitTool(bench) {
  /** What has been typed for the next unit. @type {Record<string, string>} */
  const typed = {};
  /** The id of the unit that the next click moves. */
  let moving = "";
  /** Counts the units that are on their way to the engine, so that each is named afresh. */
  let pending = 0;
  const cells = (/** @type {Game} */ game) => {
    const among = (/** @type {import("../types.js").Kind[]} */ all, /** @type {string} */ id) => (all.find((it) => it.id === id) ?? all[0])?.id ?? "";
    const type = among(game.troops, typed.type);
    const figures = Object.entries(usualFigures(game, type)).map(([column, usual]) => [column, typed[`${type} ${column}`] ?? usual]);
    return { side: among(game.sides, typed.side), type, ...Object.fromEntries(figures) };
  };
  const take = (/** @type {string} */ id) => {
    moving = id;
    bench.redraw();
  };
  const put = (/** @type {string} */ id, /** @type {Hex} */ hex) => bench.commit(bench.sketch(), { do: "unit", id, cells: { hex: hex.name } });
  const form = (/** @type {Game} */ game) => {
    const [now, set] = [cells(game), (/** @type {string} */ column) => (/** @type {string} */ text) => (typed[column] = text)];
    return [
      advice(moving ? "Click the hex to move it to." : "Click a hex to put a new unit there. Drag a unit to move it."),
      game.units.length > 0 && menu("Place", moving, [["", "A new unit"], ...named(game.units)], take),
      !moving && h("div", { key: "new" },
        game.sides.length > 0 && choices("Side", now.side, named(game.sides), (side) => { typed.side = side; bench.redraw(); }),
        h("div", { class: "row" }, field("Name", typed.name, set("name"), { placeholder: "Optional" }), menu("Type", now.type, named(game.troops), (type) => { typed.type = type; bench.redraw(); })),
        h("div", { class: "row" }, Object.keys(usualFigures(game)).map((column) => field(columnTitle(column), now[column], set(`${now.type} ${column}`), { placeholder: BY_TYPE.includes(column) ? "By type" : null })))),
    ];
  };
  const pick = async (/** @type {Hex} */ hex, /** @type {Game} */ game) => {
    if (moving) {
      put(moving, hex);
      return take("");
    }
    const now = cells(game);
    const number = game.units.filter(({ side }) => side === now.side).length + ++pending;
    const name = typed.name || `${number} ${game.troops.find(({ id }) => id === now.type)?.name ?? "Unit"}`;
    typed.name = "";
    await bench.app.edit({ do: "unit", cells: { name, ...now, hex: hex.name } });
    pending--;
  };
  const drag = (/** @type {Point} */ start, /** @type {Game} */ game) => {
    const { hexes } = bench.paper;
    let at = hexes.at(start);
    const unit = game.units.findLast(({ hex }) => hex === at?.name);
    if (!unit) return null;
    const sketch = bench.sketch();
    const move = (/** @type {Point} */ point) => {
      at = hexes.at(point) ?? at;
      if (at) sketch.replaceChildren(svg("polygon", { class: "wet", points: hexes.outline(at) }));
    };
    const end = () => {
      sketch.remove();
      if (at && at.name !== unit.hex) put(unit.id, at);
    };
    return { move, end, cancel: () => sketch.remove() };
  };
  const cancel = () => {
    const was = moving;
    take("");
    return Boolean(was);
  };
  return { label: "Units", form, pick, drag, cancel };
}
