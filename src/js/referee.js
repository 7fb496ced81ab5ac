// A game in play. The core decides everything.
import { Board, boardAt } from "./boards.js";
import { call, jsonFrom, lastingCallback, numberFrom, text, whole } from "./core.js";
import { Game } from "./records.js";
import { addressOf, own, Resource } from "./resource.js";

/** @typedef {() => number} Now In seconds, from any origin. */

/** @type {Now} */
const steadyClock = () => performance.now() / 1000;
// All referees share one callback, which asks the clock of the one that is being called.
let [callback, currentNow] = [0, steadyClock];
const RESTORING = Symbol("restoring");

/** Takes turns from players who are not trusted, and rolls the dice itself. Seats count from 0. */
export class Referee extends Resource {
  #now;

  /**
   * @param {Board} board
   * @param {object} [options]
   * @param {string} [options.clock] BASE[+INCREMENT][dDELAY][tDELAY] in seconds. The mover's starts at once.
   * @param {Now} [options.now]
   * @param {Record<string, string>} [options.headers]
   */
  constructor(board, { clock, now = steadyClock, headers = {} } = {}) {
    super();
    currentNow = this.#now = now;
    callback ||= lastingCallback(() => currentNow());
    if (/** @type {unknown} */ (board) === RESTORING) return;
    own(this, numberFrom("referee_open", addressOf(board, Board), clock === undefined || clock === null ? null : text(clock), callback, null), "referee_close");
    for (const [key, value] of Object.entries(headers)) call("referee_set_header", this.#address, text(key), text(value));
  }

  /**
   * Goes on from `toDict`. The time between the two costs nobody.
   * @param {object} stored
   * @param {{now?: Now}} [options]
   */
  static fromDict(stored, { now } = {}) {
    const referee = new Referee(/** @type {any} */ (RESTORING), { now });
    return own(referee, numberFrom("referee_restore", text(JSON.stringify(stored)), callback, null), "referee_close");
  }

  get #address() {
    currentNow = this.#now;
    return addressOf(this);
  }

  get #standing() {
    return jsonFrom("referee_standing", this.#address);
  }

  /** @returns {object} It holds the key of the dice, so no player may see it. */
  toDict() {
    return jsonFrom("referee_store", this.#address);
  }

  /**
   * @param {number} seat
   * @param {string} turn A whole one, in either spelling and with no rolls.
   */
  play(seat, turn) {
    call("referee_play", this.#address, whole("a seat", seat), text(turn));
  }

  /** @param {number} seat While two other seats are left, the engine plays on for this one, and it cannot win. */
  resign(seat) {
    call("referee_resign", this.#address, whole("a seat", seat));
  }

  /** @param {number} seat The game is drawn once every seat has offered. */
  offerDraw(seat) {
    call("referee_offer_draw", this.#address, whole("a seat", seat));
  }

  /** @returns {string | null} Such as "1-0". Like every other call, it notices a clock that has run out. */
  get result() {
    return this.#standing.result;
  }

  /** @returns {string | null} */
  get termination() {
    return this.#standing.termination;
  }

  /** @returns {number | null} The seat to move, until the game is over. */
  get seat() {
    return this.#standing.seat;
  }

  /** @returns {number[] | null} Each seat's seconds. */
  get clocks() {
    const { clocks } = this.#standing;
    return clocks.includes(null) ? null : clocks;
  }

  /** @returns {number[]} The seats that offer a draw. */
  get offers() {
    return this.#standing.offers;
  }

  /** A copy, which does not know the dice to come. */
  get board() {
    return boardAt(numberFrom("referee_board", this.#address));
  }

  /** A copy of the record. */
  get game() {
    return own(new Game(), numberFrom("referee_record", this.#address), "record_close");
  }
}
