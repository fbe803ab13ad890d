// The single file with one game inside it, as `hexpress export --to web` writes it.

/** The page as it was before any script changed it. */
const ORIGINAL = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));

/**
 * @param {object} start The fields of the message that opens the game.
 * @returns {Blob}
 */
export function publishedPage(start) {
  // No text of the author's can end the element that holds it.
  ORIGINAL.querySelector("#hexpress-game")?.replaceChildren(JSON.stringify(start).replaceAll("<", "\\u003c"));
  // eslint-disable-next-line no-restricted-properties -- Markup is read here, and never written.
  return new Blob(["<!doctype html>\n", ORIGINAL.outerHTML], { type: "text/html" });
}
