// A person at one game: what they have picked, and what each of their clicks and keys does.

import { NOTHING, ableUnits, chosen, firstChoice, pickHex, pickUnit, take } from "./choice.js";

/** @import { Upshot } from "./choice.js" */
/** @import { Match } from "./match.js" */
/** @import { Pieces } from "./pieces.js" */
/** @import { Objection, Offer } from "./types.js" */

/**
 * What the tab does for a sitter.
 * @typedef {object} Host
 * @property {(hasMoved: boolean) => void} draw
 * @property {(isBusy: boolean) => void} showBusy
 * @property {(hex: string) => void} pointAt
 * @property {(error: unknown) => void} fail
 * @property {(id: string) => void} openCase
 * @property {() => void} save
 * @property {() => void} setUp
 * @property {() => void} takeOver
 * @property {() => void} review
 */

/** The milliseconds for which a move of a bot's is shown, and a roll. */
const [MOVE_BEAT, ROLL_BEAT] = [600, 1600];

export class Sitter {
  /**
   * @param {Match} match
   * @param {Pieces} pieces
   * @param {Host} host
   */
  constructor(match, pieces, host) {
    this.match = match;
    this.pieces = pieces;
    this.about = pieces.about;
    this.host = host;
    this.choice = firstChoice(match.table);
    /** @type {Objection | null} */
    this.objection = null;
    /** @type {Offer[]} */
    this.hinted = [];
    /** Whether the moves of a bot or a record follow one another without being asked for. */
    this.isRunning = !match.isWatched;
    this.isThinking = false;
    /** Whether this game is in view. One that is not stands still. */
    this.isShown = false;
    /** @private */
    this.jobs = 0;
    /** @private */
    this.queue = Promise.resolve();
    /** @private @type {ReturnType<typeof setTimeout> | undefined} */
    this.timer = undefined;
  }

  /** @param {boolean} isShown */
  show(isShown) {
    this.isShown = isShown;
    this.schedule();
  }

  /** @param {string} hex */
  pickHex(hex) {
    if (this.match.isPersonsTurn) return this.follow(pickHex(this.match.table, this.choice, hex));
    this.choice = { ...NOTHING, hex };
    this.host.draw(false);
  }

  /** @param {number} unit */
  pickUnit(unit) {
    if (this.match.isPersonsTurn) this.follow(pickUnit(this.match.table, this.choice, unit));
  }

  /** @param {string} card */
  pickCard(card) {
    this.follow({ choice: this.choice.card === card ? firstChoice(this.match.table) : { ...NOTHING, card } });
  }

  /** Picks the next unit that can act. */
  nextUnit() {
    const able = ableUnits(this.match.table);
    if (able.length === 0) return;
    this.follow({ choice: chosen(this.match.table, able[(able.indexOf(this.choice.unit ?? -1) + 1) % able.length]) });
    if (this.choice.hex !== null) this.host.pointAt(this.choice.hex);
  }

  /** Puts down whatever is picked. */
  letGo() {
    this.follow({ choice: firstChoice(this.match.table) });
  }

  /** @param {Offer} offer */
  press(offer) {
    this.follow(take(this.choice, [offer]));
  }

  /** @param {Offer[]} offers */
  play(offers) {
    this.decide(() => this.match.play(offers.map((offer) => offer.line)));
  }

  undo() {
    if (this.match.undoTo !== null) this.decide(() => this.match.undo());
  }

  uncover() {
    this.decide(() => this.match.uncover(this.match.table.decider));
  }

  hint() {
    if (this.jobs > 0 || !this.match.isPersonsTurn || this.match.table.covered) return;
    this.work(async () => {
      this.hinted = await this.match.ask({ do: "hint", game: this.match.sitting });
      const [{ unit, card } = { unit: undefined, card: undefined }] = this.hinted;
      this.choice = unit === undefined ? { ...firstChoice(this.match.table), card: card ?? null } : chosen(this.match.table, unit);
      this.objection = null;
      this.host.draw(false);
    });
  }

  /** @param {boolean} isRunning */
  run(isRunning) {
    this.isRunning = isRunning;
    this.host.draw(false);
    this.schedule(0);
  }

  step() {
    this.isRunning = false;
    this.advance(() => this.match.step());
  }

  skip() {
    this.advance(() => this.match.skip());
  }

  stepBack() {
    this.isRunning = false;
    this.move(() => this.match.stepBack());
  }

  /** @param {number} shown */
  seek(shown) {
    this.isRunning = false;
    this.sought = shown;
    // A slider that is dragged asks for many points, of which only the last is wanted.
    this.move(async () => (this.sought === shown ? this.match.seek(shown) : undefined));
  }

  /**
   * @private
   * @param {Upshot} upshot
   */
  follow({ choice, play, why }) {
    if (this.jobs > 0 && this.match.isPersonsTurn) return;
    if (play) return this.play([play]);
    [this.choice, this.objection, this.hinted] = [choice, null, []];
    this.host.draw(false);
    if (!why) return;
    this.work(async () => {
      const objection = await this.match.ask({ do: "why", game: this.match.sitting, ...why });
      this.objection = objection ?? { text: `${this.about.units[why.unit]} cannot do that in this part of the turn.`, case: this.match.table.scene.case };
      this.host.draw(false);
    });
  }

  /**
   * A person's decision. One that is made while the last is being played was meant for a table that has gone.
   * @private
   * @param {() => Promise<void>} job
   */
  decide(job) {
    if (this.jobs === 0 && this.match.isPersonsTurn) this.move(job);
  }

  /**
   * A step forward, for which a bot may have to think.
   * @private
   * @param {() => Promise<void>} job
   */
  advance(job) {
    this.move(async () => {
      if (!this.match.canStep) return;
      this.isThinking = this.match.isAtEnd;
      if (this.isThinking) this.host.draw(false);
      await job();
    });
  }

  /**
   * Anything that changes the table.
   * @private
   * @param {() => Promise<void>} job
   */
  move(job) {
    clearTimeout(this.timer);
    this.work(async () => {
      try {
        await job();
      } catch (error) {
        this.isRunning = false;
        throw error;
      } finally {
        [this.choice, this.objection, this.hinted, this.isThinking] = [firstChoice(this.match.table), null, [], false];
        this.isRunning &&= this.match.canStep || !this.match.isWatched;
        this.host.draw(true);
        this.schedule();
      }
    });
  }

  /**
   * Does one job after another.
   * @private
   * @param {() => Promise<void>} job
   */
  work(job) {
    this.jobs += 1;
    this.host.showBusy(true);
    const done = () => this.host.showBusy(--this.jobs > 0);
    this.queue = this.queue.then(job).catch(this.host.fail).finally(done);
  }

  /**
   * @private
   * @param {number} [delay]
   */
  schedule(delay) {
    clearTimeout(this.timer);
    if (!this.isShown || !this.isRunning || !this.match.canStep) return;
    const isRoll = this.match.recent.findLast((entry) => entry.text !== "")?.roll;
    const beat = this.match.isAtEnd && !isRoll ? 0 : isRoll ? ROLL_BEAT : MOVE_BEAT;
    this.timer = setTimeout(() => this.advance(() => this.match.step()), delay ?? beat);
  }
}
