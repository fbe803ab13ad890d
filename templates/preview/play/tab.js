// The Play tab: which game is on the table, and starting, keeping, saving and opening games.

import { h, render } from "../dom.js";
import { download, fileButton, only } from "../files.js";
import { button } from "../forms.js";
import { Match } from "./match.js";
import { Pieces } from "./pieces.js";
import { BEST_MIX, seatingForm } from "./seating.js";
import { Sitter } from "./sitter.js";
import { PlayView } from "./view.js";

/** @import { App } from "../app.js" */
/** @import { AskPlay, Chair, Sitting } from "./types.js" */

/** What the game in progress is kept under. */
const KEPT = "game in progress";
/** The most bytes of a recorded game that are read. */
const LARGEST = 16 << 20;
/** @type {Chair[]} */
const USUAL = [{ who: "person" }, { who: "planner" }];

const freshSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

/**
 * @param {App} app
 * @returns {import("../types.js").Tab}
 */
export function playTab(app) {
  const view = new PlayView(app);
  /** @type {AskPlay} */
  const ask = (request) => app.ask("play", { request });
  /** @type {Pieces} */
  let pieces;
  /** The game in progress, and one that is being watched in front of it. @type {Record<"own" | "watched", Sitter | null>} */
  const games = { own: null, watched: null };
  /** The scenario and the edition that those are of. */
  let loaded = "";
  let queue = Promise.resolve();
  const busy = { jobs: 0, sitter: false };
  const showBusy = () => (view.element.dataset.busy = String(busy.jobs > 0 || busy.sitter));

  /**
   * Does one job after another. A job that fails changes no game.
   * @param {string} failure
   * @param {() => Promise<void>} job
   */
  function work(failure, job) {
    busy.jobs += 1;
    showBusy();
    queue = queue.then(job).catch((error) => app.fail(error, failure)).finally(() => {
      busy.jobs -= 1;
      showBusy();
    });
    return queue;
  }

  /** @type {import("./sitter.js").Host} */
  const host = {
    draw(hasMoved) {
      if (hasMoved && games.own) app.keep(KEPT, games.own.match.sitting);
      view.draw(hasMoved);
      drawFiles();
    },
    showBusy(isBusy) {
      busy.sitter = isBusy;
      showBusy();
    },
    pointAt: (hex) => view.pointAt(hex),
    fail: (error) => app.fail(error),
    openCase: (id) => work("That rule was not found", async () => app.open("booklet", { ...(await ask({ do: "page", case: id })), isFromGame: true })),
    save: () => work("The game was not saved", save),
    setUp: () => askWhoPlays(null),
    takeOver: () => askWhoPlays(view.sitter?.match ?? null),
    review: () => work("That cannot be watched", () => watch(structuredClone(/** @type {Sitter} */ (games.own).match.sitting), true)),
  };

  /** Puts the watched game on the table, or else the one in progress. */
  function present() {
    view.sitter = games.watched ?? games.own;
    view.showForm(null);
    host.draw(false);
    if (!view.sitter) askWhoPlays(null);
    syncRunning();
  }

  /** Only the game in view goes on by itself. */
  function syncRunning() {
    const isInView = !view.element.hidden && !view.form.hasChildNodes();
    for (const sitter of Object.values(games)) {
      const isShown = isInView && sitter === view.sitter;
      if (sitter && sitter.isShown !== isShown) sitter.show(isShown);
    }
  }

  /**
   * Replaces one of the two games.
   * @param {"own" | "watched"} which
   * @param {Match | null} match
   */
  function seat(which, match) {
    games[which]?.show(false);
    games[which] = match && new Sitter(match, pieces, host);
  }

  const opener = (/** @type {string} */ label) => fileButton(label, ".json", ([file]) => openFile(file), { key: "open" });

  function drawFiles() {
    const { watched, own } = games;
    const slider = watched && h("input", {
      type: "range",
      min: 0,
      max: watched.match.log.length,
      value: watched.match.shown,
      "aria-label": "The point in the recorded game",
      oninput: (/** @type {Event} */ event) => watched.seek(Number(/** @type {HTMLInputElement} */ (event.target).value)),
    });
    const leave = () => {
      seat("watched", null);
      present();
    };
    view.files.hidden = view.form.hasChildNodes();
    render(view.files, slider, h("div", { class: "play-buttons level" },
      watched ? button(own ? "Back to my game" : "Stop watching", leave) : button("New game", host.setUp),
      button("Save", host.save, { title: "Save the game as a file, to keep or to send to an opponent" }),
      opener("Open")));
  }

  /** @param {Match | null} from The game to take over, if any. */
  function askWhoPlays(from) {
    const { own } = games;
    const chairs = from?.sitting.chairs ?? own?.match.sitting.chairs.map(({ who }) => ({ who })) ?? USUAL;
    const isAllBots = from && chairs.every((chair) => chair.who !== "person");
    view.showForm(seatingForm({
      about: pieces.about,
      chairs: isAllBots ? chairs.with(from.table.decider ?? 0, { who: "person" }) : chairs,
      isTakeOver: from !== null,
      isReplacing: own !== null && own.match !== from && !own.match.table.result,
      start: (chosen) => work("The game was not started", () => begin(chosen, from?.sitting.moves.slice(0, from.shown) ?? [])),
      cancel: own || games.watched ? present : null,
      opener: opener("Open a saved game"),
    }));
    drawFiles();
    syncRunning();
    if (!view.sitter) showOpening();
  }

  /** Sets the armies out behind the form. */
  function showOpening() {
    work("The game cannot be shown", async () => {
      const opening = await Match.load(ask, { chairs: USUAL, seed: 0, moves: [] }, true);
      view.sitter ??= new Sitter(opening, pieces, host);
      view.draw(false);
    });
  }

  /**
   * @param {Chair[]} chosen
   * @param {string[]} moves
   */
  async function begin(chosen, moves) {
    const drawn = chosen.some((chair) => chair.plan === BEST_MIX) ? await ask({ do: "plans", seed: freshSeed() }) : [];
    const chairs = chosen.map(({ who, plan }, side) => ({ who, plan: plan === BEST_MIX ? drawn[side] : plan }));
    const match = await Match.load(ask, { chairs, seed: freshSeed(), moves }, false);
    await app.keep(KEPT, match.sitting);
    seat("own", match);
    seat("watched", null);
    present();
    await view.approach();
  }

  /**
   * A finished game is watched from its start, and any other from where it stands.
   * @param {Sitting} sitting
   * @param {boolean} isOver
   */
  async function watch(sitting, isOver) {
    const match = await Match.load(ask, sitting, true);
    if (isOver) await match.seek(0);
    match.since = 0;
    seat("watched", match);
    present();
  }

  /**
   * @param {string} name
   * @param {() => Promise<string>} read
   */
  function openRecord(name, read) {
    work("That game was not opened", async () => {
      const { chairs, moves, over, notice } = await ask({ do: "open", name, text: await read() });
      await watch({ chairs, moves, seed: 0 }, over);
      app.notice = notice ? { title: "Opened, with this remark", problems: [{ level: "warning", message: notice }] } : null;
      app.changed();
    });
  }

  /** @param {File} file */
  function openFile(file) {
    const tooLarge = new Error(`\`${file.name}\` is far too large to be a recorded game.`);
    openRecord(file.name, () => (file.size > LARGEST ? Promise.reject(tooLarge) : file.text()));
  }

  async function save() {
    const { name, text } = await ask({ do: "save", game: view.sitter?.match.sitting });
    download(name, new Blob([text], { type: "application/json" }));
    app.say(`Saved as ${name}`);
  }

  /** Fetches the pieces of the scenario as it is now, and goes on with the game that was kept. */
  async function load() {
    const about = await ask({ do: "about" });
    pieces?.release();
    pieces = new Pieces(about);
    seat("own", null);
    view.sitter = null;
    view.paint(about);
    try {
      const kept = /** @type {Sitting | undefined} */ (await app.kept(KEPT));
      if (kept) seat("own", await Match.load(ask, kept, false));
    } catch (error) {
      // It stays kept, so that it goes on if the change to the scenario is taken back.
      app.fail(error, "The game in progress cannot go on");
    }
    present();
  }

  /** @param {Record<string, unknown>} options */
  function show({ record }) {
    const wanted = `${app.openings} ${app.state.edition?.number}`;
    view.paper.show();
    if (wanted !== loaded) {
      // A game of the scenario as it was must make no more moves, nor be kept as this one's.
      seat("own", null);
      seat("watched", null);
      view.sitter = null;
      work("The game cannot be played", load);
    }
    loaded = wanted;
    if (typeof record === "string") openRecord("the checker’s game", async () => record);
  }

  /** @param {File[]} files */
  function drop(files) {
    const file = only(files, ".json");
    if (file) openFile(file);
    return file !== undefined;
  }

  function escape() {
    view.sitter?.letGo();
    return true;
  }

  app.onChange(syncRunning);
  return { element: view.element, show, drop, escape };
}
