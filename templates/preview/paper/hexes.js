// Where a map's hexes lie on its sheet, in millimetres.

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {Point & { name: string, terrain: string }} Hex */

/**
 * @param {Point} one
 * @param {Point} other
 * @returns {number}
 */
export function distance(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y);
}

/**
 * @param {Point[]} points
 * @returns {string} Them as SVG's `points`.
 */
export function listed(points) {
  return points.map(({ x, y }) => `${x.toFixed(2)},${y.toFixed(2)}`).join(" ");
}

export class Hexes {
  /** @param {import("../types.js").Page["spots"]} spots */
  constructor({ hexes = [], hex = 0, pointy = false }) {
    /** From flat side to flat side. */
    this.width = hex;
    this.pointy = pointy;
    /** @type {Hex[]} */
    this.all = hexes.map(([x, y, name, terrain]) => ({ x, y, name, terrain }));
    this.byName = new Map(this.all.map((it) => [it.name, it]));
  }

  /**
   * @param {string | null | undefined} name
   * @returns {Hex | undefined}
   */
  get(name) {
    return this.byName.get(name ?? "");
  }

  /**
   * @param {Point} centre
   * @param {number} [scale]
   * @returns {Point[]}
   */
  corners({ x, y }, scale = 1) {
    const radius = (scale * this.width) / Math.sqrt(3);
    const angles = [0, 1, 2, 3, 4, 5].map((sixth) => ((sixth + (this.pointy ? 0.5 : 0)) * Math.PI) / 3);
    return angles.map((angle) => ({ x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) }));
  }

  /**
   * @param {Point} centre
   * @param {number} [scale]
   * @returns {string} A hex's outline, as SVG's `points`.
   */
  outline(centre, scale = 1) {
    return listed(this.corners(centre, scale));
  }

  /**
   * @param {Point} point
   * @returns {Hex | undefined}
   */
  nearest(point) {
    let [found, least] = [this.all.at(0), Infinity];
    for (const hex of this.all) {
      const far = (hex.x - point.x) ** 2 + (hex.y - point.y) ** 2;
      if (far < least) [found, least] = [hex, far];
    }
    return found;
  }

  /**
   * @param {Point} point
   * @returns {Hex | undefined} The hex that it lies in.
   */
  at(point) {
    const hex = this.nearest(point);
    return hex && distance(hex, point) <= this.width / Math.sqrt(3) ? hex : undefined;
  }

  /**
   * @param {Point} one
   * @param {Point} other
   * @returns {boolean} Whether they are the centres of neighbours.
   */
  touch(one, other) {
    return Math.abs(distance(one, other) - this.width) < 0.1 * this.width;
  }

  /**
   * The next hex in the same row or column, across any hole.
   * @param {Hex} from
   * @param {number} right -1, 0 or 1
   * @param {number} down -1, 0 or 1
   * @returns {Hex}
   */
  step(from, right, down) {
    const along = (/** @type {Point} */ hex) => ((hex.x - from.x) * right + (hex.y - from.y) * down) / this.width;
    const aside = (/** @type {Point} */ hex) => Math.abs((hex.x - from.x) * down + (hex.y - from.y) * right) / this.width;
    // A row of flat hexes zigzags. Staying within one band of the sheet keeps the cursor from drifting along it.
    const across = (/** @type {Point} */ hex) => (right ? hex.y : hex.x);
    const least = this.all.reduce((low, hex) => Math.min(low, across(hex)), Infinity);
    const band = (/** @type {Point} */ hex) => Math.floor((across(hex) - least) / this.width + 0.25);
    const cost = (/** @type {Point} */ hex) => along(hex) + aside(hex) + (band(hex) === band(from) ? 0 : 3);
    return this.all.filter((hex) => along(hex) > 0.6).reduce((best, hex) => (best === from || cost(hex) < cost(best) ? hex : best), from);
  }
}
