// The map as it will print, and beside it the tools that change it.

import { h, render, svg } from "../dom.js";
import { blob, fileButton, only } from "../files.js";
import { button, choices, control, field, fold, menu, named, tick } from "../forms.js";
import { MapPaper } from "../paper/map.js";
import { attachPicture } from "./army.js";
import { landmarkTool, nameTool, objectiveTool, riverTool, roadTool, terrainTool, unitTool } from "./map-tools.js";
import { setting } from "./pages.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../types.js").Game} Game */
/** @typedef {import("./map-tools.js").Bench} Bench */

const PHOTOGRAPHS = ".png,.jpg,.jpeg";

/**
 * The tool that lists what is in a hex, to change it or take it out.
 * @type {(bench: Bench) => import("./map-tools.js").Tool}
 */
function lookTool({ app, redraw }) {
  let chosen = "";
  const form = (/** @type {Game} */ game) => {
    const { edition } = game;
    const entry = (/** @type {string} */ name, /** @type {import("../types.js").Edit} */ removal, /** @type {import("../dom.js").Child} */ more = null) =>
      h("li", { key: JSON.stringify([removal.list, removal.index, removal.id]) }, h("span", {}, name), button("Remove", () => app.edit(removal), { "aria-label": `Remove ${name}` }), more);
    const objectives = game.objectives.map(({ id, name, points, holder, hexes }, index) => {
      const set = (/** @type {object} */ fields) => app.edit({ do: "change", list: "objective", id, fields });
      return hexes.includes(chosen) && entry(name, { do: "remove", list: "objective", index, edition }, h("div", { class: "row" },
        field("Name", name, (text) => set({ name: text }), { required: true }),
        field("Points", points, (text) => set({ points: Number(text) }), { type: "number", required: true }),
        menu("Held at first by", holder, [["", "Nobody"], ...named(game.sides)], (side) => set({ holder: side || null }))));
    });
    const features = (game.map?.features ?? []).filter(({ hexes }) => hexes.includes(chosen))
      .map(({ list, index, kind, name }) => entry([kind, name].filter(Boolean).join(": "), { do: "remove", list: `map.${list}`, index, edition }));
    const units = game.units.filter(({ hex }) => hex === chosen).map(({ id, name }) => entry(name, { do: "remove_unit", id }));
    const all = [...units, ...objectives, ...features].filter(Boolean);
    if (!chosen) return [h("p", { class: "aside" }, "Choose a tool to add to the map. Or click a hex, to change or remove what is there.")];
    return [h("h3", {}, `In ${chosen}`), all.length ? h("ul", { class: "things" }, all) : h("p", { class: "aside" }, "There is only terrain here.")];
  };
  const choose = (/** @type {string} */ hex) => {
    const was = chosen;
    chosen = hex;
    redraw();
    return Boolean(was);
  };
  return { label: "Select", form, pick: ({ name }) => choose(name), cancel: () => choose("") };
}

/**
 * A token for each unit where it sets up or enters, since the printed map shows none.
 * @param {Game} game
 * @param {import("../paper/hexes.js").Hexes} hexes
 * @returns {SVGElement[]}
 */
function tokens(game, hexes) {
  /** @type {Map<string, number>} */
  const depths = new Map();
  return game.units.flatMap(({ id, name, side, hex, arrives, columns }) => {
    const [at, color] = [hexes.get(hex), game.sides.find((it) => it.id === side)?.color ?? "#dddddd"];
    if (!at) return [];
    const depth = depths.get(at.name) ?? 0;
    depths.set(at.name, depth + 1);
    const [red, green, blue] = [1, 3, 5].map((start) => parseInt(color.slice(start, start + 2), 16));
    const [fill, shift] = [0.3 * red + 0.59 * green + 0.11 * blue > 140 ? "#000" : "#fff", (Math.min(depth, 3) * hexes.width) / 16];
    return svg("g", { key: id, class: arrives ? "token later" : "token", transform: `translate(${at.x + shift} ${at.y - shift}) scale(${hexes.width / 30})` },
      svg("rect", { x: -10, y: -10, width: 20, height: 20, rx: 1.5, fill: color }),
      svg("text", { y: -4, "font-size": 4.2, fill, textLength: name.length > 8 ? 18 : null, lengthAdjust: "spacingAndGlyphs" }, name),
      svg("text", { y: 7, "font-size": 9, fill }, (columns.strength || columns.attack || "").slice(0, 3)));
  });
}

/**
 * A picture of the user's own that lies over the map, to trace. The browser keeps it; the scenario has it only if it is printed.
 * @param {App} app
 * @param {MapPaper} paper
 * @param {() => void} redraw
 */
function tracing(app, paper, redraw) {
  const layer = svg("g");
  /** @type {{ file: File, href: string } | null} */
  let picture = null;
  let opacity = "0.5";
  const take = (/** @type {unknown} */ file) => {
    if (picture) URL.revokeObjectURL(picture.href);
    picture = file instanceof File ? { file, href: URL.createObjectURL(file) } : null;
    redraw();
  };
  const use = (/** @type {File | null} */ file) => {
    take(file);
    app.keep("tracing", file);
  };
  const draw = () => {
    const corners = picture ? paper.hexes.all.flatMap((hex) => paper.hexes.corners(hex)) : [];
    const ends = (/** @type {"x" | "y"} */ axis) => corners.reduce(([low, high], it) => [Math.min(low, it[axis]), Math.max(high, it[axis])], [Infinity, 0]);
    const [[x, right], [y, foot]] = [ends("x"), ends("y")];
    render(layer, corners.length > 0 && svg("image", { href: picture?.href, x, y, width: right - x, height: foot - y, opacity, preserveAspectRatio: "none" }));
  };
  const form = () => {
    const [file, isPrinted] = [picture?.file, Boolean(app.outline.settings?.["map.painting"])];
    const oninput = (/** @type {Event} */ event) => { opacity = control(event).value; draw(); };
    const print = (/** @type {boolean} */ is) =>
      is && file ? attachPicture(app, file, { do: "set", key: "map.painting", value: "$FILE" }) : app.set("map.painting", "");
    return fold("Trace over a picture", Boolean(picture),
      h("p", { class: "aside" }, "It is stretched over the hexes. Crop it first, to the ground that they are to cover."),
      h("p", { class: "actions" }, fileButton("Choose a picture", PHOTOGRAPHS, ([chosen]) => use(chosen)), file && button("Take it away", () => use(null))),
      file && field("How strongly it shows", opacity, () => {}, { type: "range", min: 0, max: 1, step: 0.05, oninput }),
      (file || isPrinted) && tick("Print it as the map's ground", isPrinted, print));
  };
  return { layer, draw, form, use, restore: () => app.kept("tracing").then(take) };
}

/** @type {(app: App) => import("../types.js").Tab} */
export function mapTab(app) {
  const paper = new MapPaper(app);
  if (!app.isEditor) return { element: h("section", { class: "split" }, paper.element), show: () => void paper.show() };

  const panel = h("aside", { class: "panel", "aria-label": "Changes to the map" });
  const [sketches, units, tracer] = [svg("g", { class: "sketches" }), svg("g"), tracing(app, paper, draw)];
  paper.overlay.append(sketches, tracer.layer, units);
  /** The sketches whose edits are made, each with the edition that shows it. @type {Map<Element, number>} */
  const awaited = new Map();
  /** @type {Record<string, string>} */
  let swatches = {};
  let [swatched, drawn, opening, chosen] = ["", 0, -1, "look"];
  const sweep = () => awaited.forEach((edition, sketch) => edition <= drawn && awaited.delete(sketch) && sketch.remove());

  /** @type {Bench} */
  const bench = {
    app,
    paper,
    redraw: draw,
    swatch: (kind) => swatches[kind],
    sketch: () => sketches.appendChild(svg("g")),
    async commit(sketch, edit) {
      awaited.set(sketch, (await app.edit(edit)) ? (app.state.edition?.number ?? 0) : 0);
      sweep();
    },
  };
  const makers = { look: lookTool, terrain: terrainTool, road: roadTool, river: riverTool, site: landmarkTool, name: nameTool, objective: objectiveTool, unit: unitTool };
  const tools = Object.fromEntries(Object.entries(makers).map(([id, make]) => [id, make(bench)]));

  /** @param {string} id */
  function take(id) {
    (tools[chosen].finish ?? tools[chosen].cancel)?.();
    chosen = id;
    draw();
  }

  /** Fetches the pictures of the kinds of ground, when a tool first needs them and whenever they may have changed. */
  async function fetchSwatches() {
    const wanted = JSON.stringify([app.openings, app.outline.settings?.theme, app.outline.game?.map?.kinds]);
    if (wanted === swatched || chosen === "look" || !app.state.loads) return;
    swatched = wanted;
    const pictures = Object.entries(await app.ask("swatches").catch(() => ({})));
    Object.values(swatches).forEach((href) => URL.revokeObjectURL(href));
    swatches = Object.fromEntries(pictures.map(([kind, data]) => [kind, URL.createObjectURL(blob(data, "image/png"))]));
    draw();
  }

  function draw() {
    const { game } = app.outline;
    const resize = (/** @type {object} */ size) => app.edit({ do: "resize", columns: game?.map?.columns ?? 12, rows: game?.map?.rows ?? 8, ...size });
    if (!game?.map) return render(panel, h("h2", {}, "Map"), game && [h("p", {}, "This scenario has no map."), button("Add a map", () => resize({}), { class: "primary" })]);
    const side = (/** @type {string} */ label, /** @type {"columns" | "rows"} */ key) =>
      field(label, game.map?.[key], (text) => resize({ [key]: Number(text) }), { type: "number", min: 1, required: true });
    paper.drawing = Boolean(tools[chosen].drag);
    render(units, tokens(game, paper.hexes));
    tracer.draw();
    render(panel,
      choices("Tool", chosen, Object.entries(tools).map(([id, { label }]) => [id, label]), take),
      h("div", { key: chosen, class: "tool" }, tools[chosen].form(game)),
      fold("Size", false, h("div", { class: "row" }, side("Columns", "columns"), side("Rows", "rows"), setting(app, "Hex width", "map.hex", { placeholder: "Usual" }))),
      tracer.form());
    paper.moveTo(paper.cursor);
    fetchSwatches();
  }

  paper.onlaid = draw;
  paper.ondrawn = (edition) => {
    drawn = edition;
    sweep();
  };
  paper.describe = (name) => {
    const { objectives = [], units: all = [] } = app.outline.game ?? {};
    return [...objectives.filter(({ hexes }) => hexes.includes(name)), ...all.filter(({ hex }) => hex === name)].map((it) => it.name).join(", ");
  };
  paper.onpick = (name) => {
    const [hex, { game }] = [paper.hexes.get(name), app.outline];
    if (hex && game) tools[chosen].pick(hex, game);
  };
  paper.ondrag = (point) => (app.outline.game && tools[chosen].drag?.(point, app.outline.game)) ?? null;

  /** @param {Record<string, unknown>} options */
  function show({ tool }) {
    if (opening !== app.openings) {
      opening = app.openings;
      tools[chosen].cancel?.();
      take("look");
      tracer.restore();
    }
    if (typeof tool === "string") take(tool);
    paper.show();
    draw();
  }

  function escape() {
    if (!tools[chosen].cancel?.()) take("look");
  }

  const drop = (/** @type {File[]} */ files) => {
    const picture = only(files, PHOTOGRAPHS);
    if (picture) tracer.use(picture);
    return Boolean(picture);
  };
  return { element: h("section", { class: "split" }, paper.element, panel), show, escape, drop, leave: () => tools[chosen].finish?.() };
}
