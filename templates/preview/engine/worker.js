// What a worker of the single file does: it hands each message to the WebAssembly, one at a time.

/**
 * @typedef {object} Engine The module that wasm-bindgen writes.
 * @property {(options: { module_or_path: WebAssembly.Module }) => Promise<unknown>} default
 * @property {(message: string, listener: import("./link.js").Progress) => string | Uint8Array} answer
 */

/** @param {Engine} engine */
export function serve(engine) {
  /** @type {Promise<unknown> | undefined} */
  let ready;
  onmessage = async (/** @type {MessageEvent<{ module: WebAssembly.Module } | { id: number, json: string }>} */ { data }) => {
    if ("module" in data) {
      ready = engine.default({ module_or_path: data.module });
      return;
    }
    const { id, json } = data;
    let told = -1;
    /** @type {import("./link.js").Progress} */
    const listener = (caption, share) => {
      if (share - told >= 0.005) postMessage({ id, progress: [caption, (told = share)] });
    };
    try {
      await ready;
      postMessage({ id, answer: engine.answer(json, listener) });
    } catch (error) {
      postMessage({ id, crash: String(error) });
    }
  };
}
