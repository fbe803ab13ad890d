// What the page needs of the engine, wherever that runs.

/** @typedef {{ ask: string } & Record<string, unknown>} Message */
/** @typedef {(caption: string, share: number) => void} Progress */

/**
 * @typedef {object} Link
 * @property {(message: Message) => Promise<unknown>} ask Gives JSON, or a picture as a `Blob`.
 * @property {(message: Message, progress: Progress, signal: AbortSignal) => Promise<unknown>} work As `ask`, for a long
 *   job. Other messages are answered meanwhile, and `signal` stops it.
 */

/** The engine's reasons for not doing what it was asked. */
export class Refusal extends Error {
  /**
   * @param {string} text
   * @param {import("../types.js").Problem[]} problems
   */
  constructor(text, problems) {
    super(text);
    this.problems = problems;
  }
}

/**
 * @param {string} json
 * @returns {unknown} An answer. A refusal is thrown.
 */
export function accepted(json) {
  const answer = JSON.parse(json);
  if (typeof answer?.refused === "string") throw new Refusal(answer.refused, answer.problems);
  return answer;
}
