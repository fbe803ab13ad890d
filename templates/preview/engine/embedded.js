// The engine as WebAssembly inside the single file. One worker keeps the scenario, and each long job has another.

import { blob } from "../files.js";
import { accepted } from "./link.js";

/** @typedef {import("./link.js").Message} Message */
/** @typedef {import("./link.js").Progress} Progress */
/** @typedef {{ id: number, answer?: string | Uint8Array<ArrayBuffer>, progress?: [string, number], crash?: string }} Report */

/** The engine has failed, as when it runs out of memory, and its worker is of no more use. */
export class Crash extends Error {}

class EngineWorker {
  /** @type {Map<number, { resolve: (answer: unknown) => void, reject: (error: unknown) => void, progress?: Progress }>} */
  #waiting = new Map();
  #asked = 0;

  /**
   * @param {string} script The address of its script.
   * @param {WebAssembly.Module} module
   */
  constructor(script, module) {
    this.worker = new Worker(script);
    this.worker.postMessage({ module });
    this.worker.onmessage = (/** @type {MessageEvent<Report>} */ { data }) => this.#hear(data);
    this.worker.onerror = (event) => this.end(new Crash(`hexpress could not start in this browser: ${event.message}`));
  }

  /** @param {Report} report */
  #hear({ id, answer, progress, crash }) {
    const asker = this.#waiting.get(id);
    if (progress) return asker?.progress?.(...progress);
    if (answer === undefined) return this.end(new Crash(`hexpress stopped, perhaps for lack of memory (${crash}).`));
    this.#waiting.delete(id);
    try {
      asker?.resolve(typeof answer === "string" ? accepted(answer) : new Blob([answer], { type: "image/png" }));
    } catch (refusal) {
      asker?.reject(refusal);
    }
  }

  /**
   * @param {Message} message
   * @param {Progress} [progress]
   * @returns {Promise<unknown>}
   */
  ask(message, progress) {
    return new Promise((resolve, reject) => {
      if (this.ended) return reject(this.ended);
      this.#waiting.set(++this.#asked, { resolve, reject, progress });
      this.worker.postMessage({ id: this.#asked, json: JSON.stringify(message) });
    });
  }

  /** @param {unknown} reason What those who wait, or ask later, are told. */
  end(reason) {
    this.ended = reason;
    this.worker.terminate();
    for (const { reject } of this.#waiting.values()) reject(reason);
    this.#waiting.clear();
  }
}

/**
 * @param {string} engine The WebAssembly, compressed, in base 64.
 * @param {string} script The workers' script.
 * @returns {Promise<import("./link.js").Link>}
 */
export async function embeddedLink(engine, script) {
  const unpacked = blob(engine).stream().pipeThrough(new DecompressionStream("gzip"));
  const module = await WebAssembly.compile(await new Response(unpacked).arrayBuffer());
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const keeper = new EngineWorker(address, module);
  /** The last message of each kind that a helper must hear too. @type {Record<string, Message>} */
  let setting = {};
  return {
    ask(message) {
      if (message.ask === "start") setting = { start: { ask: "start", load: message.load } };
      if (message.ask === "choose") setting.choose = message;
      return keeper.ask(message);
    },

    async work(message, progress, signal) {
      const helper = new EngineWorker(address, module);
      signal.addEventListener("abort", () => helper.end(signal.reason));
      try {
        await helper.ask({ ...setting.start, from: { files: [await keeper.ask({ ask: "pack" })] } });
        if (setting.choose) await helper.ask(setting.choose);
        return await helper.ask(message, progress);
      } finally {
        helper.end(new Error("the job is done"));
      }
    },
  };
}
