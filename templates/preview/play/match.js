// One game, played or watched: its moves, its log, and the point of it that is on the table.

/** @import { AskPlay, LogEntry, Sitting, Table } from "./types.js" */

export class Match {
  /**
   * Use `Match.load`, which also fetches the table.
   * @param {AskPlay} ask
   * @param {Sitting} sitting
   * @param {boolean} isWatched Whether it is only looked at.
   */
  constructor(ask, sitting, isWatched) {
    this.ask = ask;
    this.sitting = sitting;
    this.isWatched = isWatched;
    /** An entry for each move. @type {LogEntry[]} */
    this.log = [];
    /** How many of the moves the table shows. */
    this.shown = sitting.moves.length;
    /** The first move whose arrows are drawn. */
    this.since = this.shown;
    /** How many moves would be left after an undo, if one is allowed. @type {number | null} */
    this.undoTo = null;
    /** In a game between two people, the one who has asked to see their cards. @type {number | null} */
    this.uncovered = null;
    /** Whether its end is known, so that no hand is a secret any more. */
    this.isOver = false;
    /** @type {Table} */
    this.table = /** @type {any} */ (null);
  }

  /**
   * A game at its last move. It throws if a move does not fit the scenario.
   * @param {AskPlay} ask
   * @param {Sitting} sitting
   * @param {boolean} isWatched
   */
  static async load(ask, sitting, isWatched) {
    const match = new Match(ask, sitting, isWatched);
    await match.goOn(isWatched ? "still" : "dice", []);
    return match;
  }

  /** The sides that people play. */
  get people() {
    return this.isWatched ? [] : [0, 1].filter((side) => this.sitting.chairs[side].who === "person");
  }

  /** Whether the table shows the last move. */
  get isAtEnd() {
    return this.shown === this.sitting.moves.length;
  }

  /** Whether the table waits for a person. */
  get isPersonsTurn() {
    return this.isAtEnd && this.table.decider !== null && this.people.includes(this.table.decider);
  }

  /** Whether there is a move to step on to, made already or a bot's to make. */
  get canStep() {
    return !this.isAtEnd || (!this.isWatched && !this.table.result && !this.isPersonsTurn);
  }

  /** The side whose cards are face up. */
  get viewer() {
    const { people } = this;
    if (people.length > 0) return people.length === 1 ? people[0] : this.uncovered;
    const isSecret = !this.isOver && this.sitting.chairs.some((chair) => chair.who === "person");
    return isSecret ? null : ((this.log[this.shown] ?? this.log.at(-1))?.stage.side ?? null);
  }

  /**
   * Plays a person's decisions, and the dice that follow them.
   * @param {string[]} lines
   */
  async play(lines) {
    const [before, decider] = [this.shown, this.table.decider];
    await this.goOn("dice", lines);
    this.since = before;
    if (this.uncovered !== null && this.table.decider !== decider) await this.uncover(null);
  }

  /**
   * Shows one side's cards, or nobody's.
   * @param {number | null} side
   */
  async uncover(side) {
    this.uncovered = side;
    await this.seek(this.shown);
  }

  /** Takes back a person's last decision, and whatever a bot did after it. */
  async undo() {
    if (this.undoTo === null) return;
    const { decider } = this.table;
    this.sitting.moves.length = this.log.length = this.since = this.undoTo;
    await this.seek(this.undoTo);
    if (this.uncovered !== null && this.table.decider !== decider) await this.uncover(null);
  }

  /** Has the bots play up to a person's next decision. The table stays where it is. */
  async think() {
    const { added, log } = await this.request(this.sitting.moves, "bots", []);
    this.sitting.moves.push(...added);
    this.log.push(...log);
  }

  /** Shows the next move that is worth a line. */
  async step() {
    if (this.isAtEnd) await this.think();
    const isTold = (/** @type {number} */ from) => this.log.findIndex((it, at) => at >= from && it.text !== "");
    const next = isTold(this.shown);
    const isLast = next < 0 || isTold(next + 1) < 0;
    await this.seek(isLast ? this.log.length : next + 1);
  }

  /** Shows the table as it was before the last move that was worth a line. */
  async stepBack() {
    const last = this.log.findLastIndex((it, at) => at < this.shown && it.text !== "");
    await this.seek(this.log.findLastIndex((it, at) => at < last && it.text !== "") + 1);
  }

  /** Shows the last move, once any bot has made it. */
  async skip() {
    if (this.isAtEnd && this.canStep) await this.think();
    await this.seek(this.log.length);
  }

  /**
   * Shows the table after this many moves.
   * @param {number} shown
   */
  async seek(shown) {
    const before = this.shown;
    this.shown = shown;
    try {
      this.take(await this.request(this.sitting.moves.slice(0, shown), "still", []));
    } catch (error) {
      this.shown = Math.min(before, this.log.length);
      throw error;
    }
  }

  /** The moves whose arrows are drawn: those since a person last decided, or else those of one side's stage. */
  get recent() {
    const told = this.log.slice(0, this.shown);
    if (this.people.length > 0) return told.slice(this.since);
    const last = told.findLast((it) => it.text !== "");
    return told.slice(told.findLastIndex((it) => it.text !== "" && it.stage.side !== last?.stage.side) + 1);
  }

  /**
   * @private
   * @param {"still" | "dice"} run
   * @param {string[]} lines
   */
  async goOn(run, lines) {
    const answer = await this.request(this.sitting.moves, run, lines);
    this.sitting.moves.push(...answer.added);
    this.log.push(...answer.log);
    this.shown = this.sitting.moves.length;
    this.take(answer);
  }

  /**
   * @private
   * @param {{ table: Table, undo: number | null }} answer
   */
  take({ table, undo }) {
    this.table = table;
    this.undoTo = this.isWatched || table.result ? null : undo;
    this.isOver ||= table.result !== null;
  }

  /**
   * @private
   * @param {string[]} moves
   * @param {string} run
   * @param {string[]} lines
   */
  request(moves, run, lines) {
    // Nobody is offered anything in a game that is only watched.
    const chairs = this.isWatched ? [{ who: "planner" }, { who: "planner" }] : this.sitting.chairs;
    const game = { chairs, seed: this.sitting.seed, moves };
    return this.ask({ do: "go", game, lines, run, viewer: this.viewer, told: this.log.length });
  }
}
