// What every tab shares: the engine, the open scenario's state, and what the user is being told.

import { Crash } from "./engine/embedded.js";
import { Refusal } from "./engine/link.js";
import { freshId, games, notes, recall } from "./store.js";

/** @typedef {import("./types.js").Answers} Answers */
/** @typedef {import("./types.js").State} State */
/** @typedef {import("./types.js").Problem} Problem */

/** Milliseconds for which an edition must stand before its proofs are read. */
const CALM = 900;

export class App {
  /** @type {State} */
  state = { revision: -1, purpose: "watch", name: null, folder: null, edition: null, error: null, loads: false, problems: [], undo: false, redo: false };
  /** What the editor's forms show. @type {import("./types.js").Outline} */
  outline = {};
  /** @type {import("./types.js").Catalogue} */
  catalogue = { scenarios: [], themes: [], profiles: [], papers: [], backs: [], playable: [] };
  /** The open tab, and what it was opened with, until it has been shown. */
  tab = String(recall("tab") ?? "");
  /** @type {Record<string, unknown>} */
  opening = {};
  /** What was last refused or remarked on. @type {{ title: string, problems: Problem[] } | null} */
  notice = null;
  /** The last check that was asked for, and its edition. @type {{ verdict: import("./types.js").FullVerdict, edition?: number, opening: number } | null} */
  checked = null;
  /** A passing word, such as that a file was made. */
  word = "";
  /** Whether the browser has refused to keep something. */
  forgetful = false;
  /** Why the engine can no longer be reached. */
  lost = "";
  /** Counts the scenarios that have been opened, so that a tab can tell when to start afresh. */
  openings = 0;
  /** In the single file, the kept game that is open, and when it was last saved from here. */
  keptGame = { id: "", saved: 0 };
  /** Work that must reach the engine before anything else does, such as text that was just typed. @type {Set<() => Promise<unknown>>} */
  unsent = new Set();
  /** How many changes are not yet safely saved. */
  unsaved = 0;

  /** @type {(() => void)[]} */
  #listeners = [];
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #timers = { proof: 0, word: 0 };

  /**
   * @param {import("./engine/link.js").Link} link
   * @param {"server" | "file" | "published"} home The last is a file made by `export --to web`.
   */
  constructor(link, home) {
    this.link = link;
    this.home = home;
  }

  get purpose() {
    return this.home === "published" ? "play" : this.state.purpose;
  }

  get isEditor() {
    return this.purpose === "edit";
  }

  /**
   * @template {keyof Answers} K
   * @param {K} name
   * @param {object} [fields]
   * @returns {Promise<Answers[K]>}
   */
  ask(name, fields = {}) {
    return /** @type {Promise<Answers[K]>} */ (this.link.ask({ ...fields, ask: name }));
  }

  /**
   * As `ask`, for a long job.
   * @template {"check" | "build" | "export"} K
   * @param {K} name
   * @param {object} fields
   * @param {AbortSignal} signal
   * @param {import("./engine/link.js").Progress} [progress]
   * @returns {Promise<Answers[K]>}
   */
  async work(name, fields, signal, progress = () => {}) {
    await this.settled();
    signal.throwIfAborted();
    return /** @type {Promise<Answers[K]>} */ (this.link.work({ ...fields, ask: name }, progress, signal));
  }

  /** Waits until the engine has every change made so far. */
  async settled() {
    await Promise.all([...this.unsent].map((send) => send()));
    await this.#queue;
  }

  /** @param {() => void} listener Called after any change to what the page shows. */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  changed() {
    for (const listener of this.#listeners) listener();
  }

  /**
   * @param {string} tab
   * @param {Record<string, unknown>} [options] For its `show`.
   */
  open(tab, options = {}) {
    [this.tab, this.opening] = [tab, options];
    recall("tab", tab);
    this.changed();
  }

  /** @param {string} word */
  say(word) {
    this.word = word;
    clearTimeout(this.#timers.word);
    if (word) this.#timers.word = setTimeout(() => this.say(""), 5000);
    this.changed();
  }

  /**
   * @param {unknown} error
   * @param {string} [title]
   */
  fail(error, title = "That was not done") {
    const message = error instanceof Error ? error.message : String(error);
    if (error instanceof Crash) {
      this.lost = `${message} Load the page again; it has your work up to the last change.`;
      recall("crashed", true);
    } else this.notice = { title, problems: error instanceof Refusal ? error.problems : [{ level: "error", message }] };
    this.changed();
  }

  /**
   * Keeps something about the open game across reloads.
   * @param {string} key
   * @param {unknown} value
   */
  async keep(key, value) {
    await notes.put(this.#noteKey(key), value).catch(() => this.#forget());
  }

  /**
   * @param {string} key
   * @returns {Promise<unknown>} What was kept under it, if anything.
   */
  kept(key) {
    return notes.get(this.#noteKey(key)).catch(() => undefined);
  }

  /** @param {string} key */
  #noteKey(key) {
    return [this.keptGame.id, this.state.folder, this.state.name, this.state.edition?.scenario, key].join(" ");
  }

  #forget() {
    this.forgetful = true;
    this.changed();
  }

  /**
   * Shows `state`, unless a later one has been.
   * @param {State} state
   */
  async take(state) {
    if (state.revision <= this.state.revision) return;
    const isSame = state.loads && this.state.loads && state.edition?.number === this.state.edition?.number;
    this.state = state;
    clearTimeout(this.#timers.proof);
    if (this.isEditor && state.loads && !state.edition?.proofread) {
      this.#timers.proof = setTimeout(() => this.ask("proof").then((read) => this.take(read), () => {}), CALM);
    }
    this.changed();
    if (!this.isEditor || !state.name || isSame) return;
    const outline = await this.ask("outline");
    // While the scenario does not load, the forms go on showing it as it last did.
    this.outline = { ...outline, game: outline.game ?? this.outline.game };
    this.changed();
  }

  /**
   * Makes one change after those before it, and has it kept. A refusal is shown.
   * @param {() => Promise<State>} change
   * @returns {Promise<boolean>} Whether it was made.
   */
  change(change) {
    this.unsaved++;
    this.changed();
    const done = this.#queue.then(async () => {
      try {
        const state = await change();
        this.notice = null;
        await Promise.all([this.take(state), this.#save(state)]);
        return true;
      } catch (error) {
        this.fail(error);
        return false;
      } finally {
        this.unsaved--;
        this.changed();
      }
    });
    return (this.#queue = done);
  }

  /**
   * @param {...import("./types.js").Edit} edits One step, to be undone as one.
   * @returns {Promise<boolean>}
   */
  edit(...edits) {
    return this.change(() => this.ask("edit", { edits }));
  }

  /**
   * Gives one of the scenario's keys a value. An empty text takes the key out.
   * @param {string} key
   * @param {string | number} value
   * @returns {Promise<boolean>}
   */
  set(key, value) {
    return this.edit({ do: "set", key, value: value === "" ? null : value });
  }

  /** @returns {((problem: Problem) => void) | undefined} What shows a problem's line, on a page that can edit it. */
  get showLine() {
    return this.isEditor ? ({ path, line }) => this.open("text", { path, line }) : undefined;
  }

  /** @param {"undo" | "redo"} way */
  async step(way) {
    await this.settled();
    await this.change(() => this.ask(way));
  }

  /** @param {string} scenario The id of the one of a game's several that is to be checked and played. */
  async choose(scenario) {
    const state = await this.ask("choose", { scenario });
    recall("scenario", scenario);
    this.state = { ...state, revision: Math.min(this.state.revision, state.revision - 1) };
    this.openings++;
    await this.take(state);
  }

  /**
   * Opens another scenario.
   * @param {object} message The fields of `start`.
   * @param {{ id: string, saved: number }} [kept] The kept game that it is. It is not saved again until it is changed.
   * @param {(state: State) => string} [tab] Which tab to show it in.
   * @returns {Promise<boolean>}
   */
  async start(message, kept, tab) {
    await this.settled();
    try {
      const { state, remarks } = await this.ask("start", message);
      [this.outline, this.keptGame] = [{}, kept ?? { id: this.home === "file" ? freshId() : "", saved: 0 }];
      this.openings++;
      this.tab = tab?.(state) ?? this.tab;
      recall("tab", this.tab);
      recall("game", this.keptGame.id);
      const unsaid = remarks.filter((remark) => state.problems.every(({ message }) => message !== remark.message));
      // The table of columns shows what was guessed about a spreadsheet.
      const problems = unsaid.filter(({ message }) => !message.startsWith("reading `") && !message.startsWith("the copy"));
      this.notice = problems.length ? { title: "Opened, with these remarks", problems } : null;
      await Promise.all([this.take(state), kept ?? this.#save(state)]);
      return true;
    } catch (error) {
      this.fail(error, "That could not be opened");
      return false;
    }
  }

  /**
   * In the single file, has the browser keep the scenario.
   * @param {State} state
   */
  async #save(state) {
    if (this.home !== "file") return;
    const { id, saved } = this.keptGame;
    const game = { id, title: state.edition?.title ?? state.name ?? "", saved: Date.now(), zip: await this.ask("pack") };
    try {
      await games.put(game, saved);
      [this.keptGame, this.forgetful] = [{ id: game.id, saved: game.saved }, false];
      recall("game", game.id);
    } catch {
      this.#forget();
    }
  }
}
