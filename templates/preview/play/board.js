// What lies on the printed map: counters, markers, the hexes on offer, and the arrows of the last moves.

import { svg } from "../dom.js";
import { ableUnits } from "./choice.js";

/** @import { Choice } from "./choice.js" */
/** @import { Pieces } from "./pieces.js" */
/** @import { LogEntry, Offer, Placed, Table } from "./types.js" */
/** @import { MapPaper } from "../paper/map.js" */

export class Board {
  /** @param {MapPaper} paper */
  constructor(paper) {
    this.paper = paper;
    this.under = svg("g", { class: "play-under" });
    this.counters = svg("g", { class: "play-counters" });
    this.over = svg("g", { class: "play-over" });
    paper.overlay.append(this.under, this.counters, this.over);
    /** Each unit keeps its element, so that it slides from hex to hex. @type {Map<number, SVGElement>} */
    this.drawn = new Map();
  }

  /** Takes everything off the map. */
  clear() {
    [this.under, this.counters, this.over].forEach((layer) => layer.replaceChildren());
    this.drawn.clear();
  }

  /**
   * @param {Pieces} pieces
   * @param {Table} table
   * @param {Choice} choice
   * @param {LogEntry[]} recent
   * @param {Offer[]} hinted
   */
  draw(pieces, table, choice, recent, hinted) {
    const { scene } = table;
    const isOpen = (/** @type {Offer} */ it) => it.unit === undefined || it.unit === choice.unit;
    const open = table.offers.filter((it) => it.hex !== undefined && isOpen(it));
    const offers = open.filter((offer, at) => open.findIndex((it) => it.hex === offer.hex) === at);
    const aimed = choice.weighed.flatMap((offer) => offer.hex ?? []);
    const hexOf = (/** @type {number | undefined} */ unit) => table.units.find((it) => it.unit === unit)?.hex;
    const enabled = table.offers.find((it) => it.card === choice.card && it.kind === "proceed")?.enables ?? [];
    const ready = new Set([...ableUnits(table), ...enabled].flatMap((unit) => hexOf(unit) ?? []));
    const held = hexOf(choice.unit ?? undefined);
    const isTaken = (/** @type {Offer} */ offer) => table.units.some((it) => it.hex === offer.hex);
    const last = recent.findLast((entry) => entry.text !== "");
    const arrows = recent.flatMap((entry) => entry.arrows.map((way) => this.arrow(way, entry === last ? "last" : "past")));
    this.under.replaceChildren(
      ...(last?.hexes ?? []).map((hex) => this.outline(hex, "stirred")),
      ...[...ready].map((hex) => this.outline(hex, hex === held ? "held" : "ready")),
      ...offers.map((it) => this.outline(it.hex ?? "", it.warning ? "crowded" : it.kind)),
      ...[...scene.targets, ...aimed].map((hex) => this.outline(hex, "aimed")),
      ...scene.markers.map((marker) => this.marker(pieces, marker.hex, marker.face)),
      ...arrows,
    );
    this.drawCounters(pieces, table, choice);
    const blows = scene.fighters.flatMap((unit) => scene.targets.map((target) => [hexOf(unit) ?? target, target]));
    this.over.replaceChildren(
      // A counter would hide most of its hex's colour.
      ...offers.filter((it) => !it.warning && isTaken(it)).map((it) => this.outline(it.hex ?? "", `${it.kind} rim`)),
      ...(held ? [this.outline(held, "held rim")] : []),
      ...blows.map((way) => this.arrow(way, "blow")),
      ...offers.flatMap((it) => (it.badge && !it.warning ? this.badge(it.hex ?? "", it.badge, it.kind, isTaken(it)) : [])),
      ...scene.owed.filter((hex) => !scene.targets.includes(hex)).map((hex) => this.alert(hex)),
      ...scene.notes.filter((note) => note.urgent).map((note) => this.alert(hexOf(note.unit) ?? "")),
      ...hinted.flatMap((it) => [hexOf(it.unit), it.hex]).flatMap((hex) => (hex ? this.outline(hex, "hinted") : [])),
    );
  }

  /**
   * @private
   * @param {Pieces} pieces
   * @param {Table} table
   * @param {Choice} choice
   */
  drawCounters(pieces, table, choice) {
    const able = ableUnits(table);
    const gone = new Set(this.drawn.keys());
    /** @type {Map<string, Placed[]>} */
    const stacks = new Map();
    table.units.forEach((it) => stacks.set(it.hex, [...(stacks.get(it.hex) ?? []), it]));
    for (const [hex, units] of stacks) {
      const { x, y, width } = this.place(hex);
      const stack = units.toSorted((a, b) => Number(a.unit === choice.unit) - Number(b.unit === choice.unit));
      const spread = width * Math.min(0.11, 0.24 / stack.length);
      const elements = stack.map((piece, level) => {
        const element = this.drawn.get(piece.unit) ?? svg("g", { "data-unit": piece.unit });
        const lean = spread * ((stack.length - 1) / 2 - level);
        const notes = table.scene.notes.filter((note) => note.unit === piece.unit);
        element.setAttribute("class", "play-counter");
        element.setAttribute("data-hex", hex);
        element.classList.toggle("able", able.includes(piece.unit));
        element.classList.toggle("picked", piece.unit === choice.unit);
        element.classList.toggle("spent", notes.some((note) => note.spent));
        element.style.transform = `translate(${x + lean}px, ${y + lean}px)`;
        this.dress(element, pieces, [pieces.key(piece), ...notes.flatMap((note) => note.face ?? [])], width);
        this.drawn.set(piece.unit, element);
        gone.delete(piece.unit);
        return element;
      });
      // Moving an element in the document would cut its slide short, so only a stack that is out of order is moved.
      const order = elements.map((element) => [...this.counters.children].indexOf(element));
      if (order.some((at, level) => at <= (order[level - 1] ?? -1))) this.counters.append(...elements);
    }
    for (const unit of gone) {
      this.drawn.get(unit)?.remove();
      this.drawn.delete(unit);
    }
  }

  /**
   * Gives a counter its face, and any markers in its corner, unless it has them already.
   * @private
   * @param {SVGElement} element
   * @param {Pieces} pieces
   * @param {string[]} keys
   * @param {number} hexWidth
   */
  dress(element, pieces, keys, hexWidth) {
    if (element.dataset.faces === keys.join()) return;
    element.dataset.faces = keys.join();
    const size = Math.min(pieces.about.faces[keys[0]].size[0], 0.78 * hexWidth);
    const square = (/** @type {number} */ side, at = 0) => ({ x: at - side / 2, y: -at - side / 2, width: side, height: side });
    const marker = (/** @type {string} */ key, /** @type {number} */ at) =>
      svg("image", { href: pieces.address(key), ...square(0.42 * size, 0.44 * size), transform: `translate(${-0.44 * size * at})` });
    element.replaceChildren(
      svg("rect", { class: "shadow", ...square(size), rx: 0.05 * size, transform: `translate(${0.04 * size} ${0.05 * size})` }),
      svg("rect", { class: "halo", ...square(size), rx: 0.06 * size, "stroke-width": 0.1 * size }),
      svg("image", { class: "face", href: pieces.address(keys[0]), ...square(size) }),
      ...keys.slice(1).map(marker),
    );
  }

  /**
   * @private
   * @param {string} hex
   */
  place(hex) {
    return { x: 0, y: 0, ...this.paper.hexes.get(hex), width: this.paper.hexes.width };
  }

  /**
   * @private
   * @param {string} hex
   * @param {string} kind
   */
  outline(hex, kind) {
    const [points, { width }] = [this.paper.hexes.outline(this.place(hex), 0.93), this.paper.hexes];
    return svg("polygon", { class: `play-hex ${kind}`, "data-hex": hex, points, "stroke-width": 0.05 * width });
  }

  /**
   * @private
   * @param {Pieces} pieces
   * @param {string} hex
   * @param {string} face
   */
  marker(pieces, hex, face) {
    const { x, y, width } = this.place(hex);
    return svg("image", { href: pieces.address(face), x: x - 0.55 * width, y: y + 0.06 * width, width: 0.44 * width, height: 0.44 * width });
  }

  /**
   * A cost or a column: in the middle of a hex, or over the name of a counter in it.
   * @private
   * @param {string} hex
   * @param {string} text
   * @param {string} kind
   * @param {boolean} isTaken
   */
  badge(hex, text, kind, isTaken) {
    const { x, y, width } = this.place(hex);
    const [size, drop] = [0.26 * width, isTaken ? -0.3 * width : 0];
    const wide = size * Math.max(1.35, 0.62 * text.length + 0.55 + (/[¼-¾]/.test(text) ? 0.3 : 0));
    return svg(
      "g",
      { class: `play-badge ${kind}`, transform: `translate(${x} ${y + drop})` },
      svg("rect", { x: -wide / 2, y: -0.675 * size, width: wide, height: 1.35 * size, rx: 0.675 * size }),
      svg("text", { "font-size": size, y: 0.35 * size }, text),
    );
  }

  /**
   * The mark of a unit or a hex that has a duty to fight.
   * @private
   * @param {string} hex
   */
  alert(hex) {
    const { x, y, width } = this.place(hex);
    const transform = `translate(${x - 0.24 * width} ${y - 0.08 * width})`;
    const mark = svg("text", { "font-size": 0.27 * width, y: 0.1 * width }, "!");
    return svg("g", { class: "play-badge duty", transform }, svg("circle", { r: 0.16 * width }), mark);
  }

  /**
   * @private
   * @param {string[]} way The hexes that it leaves and reaches.
   * @param {"last" | "past" | "blow"} kind
   */
  arrow(way, kind) {
    const [from, to] = way.map((hex) => this.place(hex));
    const [length, unit] = [Math.hypot(to.x - from.x, to.y - from.y), from.width];
    const [tail, tip] = kind === "blow" ? [0.28 * unit, length - 0.24 * unit] : [0, length - 0.36 * unit];
    const [shaft, neck] = [0.05 * unit, tip - 0.24 * unit];
    const half = [[tail, shaft], [neck, shaft], [neck, 3.2 * shaft]];
    const points = [...half, [tip, 0], ...half.toReversed().map(([x, y]) => [x, -y])].join(" ");
    const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    const transform = `translate(${from.x} ${from.y}) rotate(${angle})`;
    return svg("polygon", { class: `play-arrow ${kind}`, points: length > 0 ? points : "", transform, "stroke-width": 0.02 * unit });
  }
}
