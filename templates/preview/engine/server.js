// The engine as the server of `hexpress watch`, `edit` or `play`.

import { accepted } from "./link.js";

/** Milliseconds between questions about a check's progress. */
const GLANCE = 250;

/**
 * @param {string} path
 * @param {unknown} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<unknown>}
 */
async function post(path, body, signal) {
  const headers = { "X-Hexpress-Token": location.hash.slice(1) };
  const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body), signal });
  if (!response.ok) throw new Error(await response.text());
  return response.headers.get("Content-Type") === "image/png" ? response.blob() : accepted(await response.text());
}

/** @type {import("./link.js").Link} */
export const serverLink = {
  ask: (message) => post("ask", message),

  async work(message, progress, signal) {
    if (message.ask !== "check") return post("ask", message, signal);
    const look = () => post("progress", null).then((answer) => progress(.../** @type {[string, number]} */ (answer)), () => {});
    const timer = setInterval(look, GLANCE);
    signal.addEventListener("abort", () => post("stop", null).catch(() => {}));
    return post("ask", message, signal).finally(() => clearInterval(timer));
  },
};
