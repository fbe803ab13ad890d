// The printed counters and cards, and what each is called.

import { blob } from "../files.js";

/** @import { About, Piece, Table } from "./types.js" */

export class Pieces {
  /** @param {About} about */
  constructor(about) {
    this.about = about;
    /** @private @type {Map<string, string>} */
    this.addresses = new Map();
  }

  /**
   * The key of the face that a unit shows.
   * @param {Piece} piece
   */
  key({ unit, owner, lost }) {
    return `${unit}/${owner}/${lost}`;
  }

  /**
   * The address of a face's picture.
   * @param {string} key
   */
  address(key) {
    let address = this.addresses.get(key);
    if (address === undefined) {
      address = URL.createObjectURL(blob(this.about.faces[key].png, "image/png"));
      this.addresses.set(key, address);
    }
    return address;
  }

  /**
   * What is true of a unit besides its name: its side, its figures and its markers.
   * @param {Piece} piece
   * @param {Table} table
   */
  facts(piece, table) {
    const notes = table.scene.notes.filter((note) => note.unit === piece.unit).map((note) => note.text);
    return [this.about.sides[piece.owner].name, this.about.faces[this.key(piece)].text, ...notes].filter(Boolean).join(" · ");
  }

  /** Frees the pictures. */
  release() {
    this.addresses.forEach((address) => URL.revokeObjectURL(address));
    this.addresses.clear();
  }
}
