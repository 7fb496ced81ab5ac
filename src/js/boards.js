// A position and the moves that led to it. Bad input throws, and leaves a board as it was.
import { call, countFrom, jsonFrom, numberFrom, text, textFrom, textsFrom, whole, withTimeout } from "./core.js";
import { InputError } from "./errors.js";
import { addressOf, own, Resource } from "./resource.js";

/** @typedef {{timeout?: number}} Patience In seconds, after which it throws StoppedError. */

/** @param {number | bigint} [seed] */
const asSeed = (seed) => BigInt.asUintN(64, BigInt(seed ?? Math.floor(Math.random() * 2 ** 53)));

/** @type {(game: string, position: string, seed?: number | bigint) => number} */
const opened = (game, position, seed) => numberFrom("open", game, text(position), asSeed(seed));

/**
 * @template {Board} T
 * @param {{prototype: T}} kind
 * @param {number} address
 * @returns {T}
 */
const adopt = (kind, address) => own(Object.create(kind.prototype), address, "close");

export class Board extends Resource {
  /** The start and every move since, as `fromPosition` takes them. */
  position() {
    return textFrom("position", addressOf(this));
  }

  fen() {
    return textFrom("file_fen", addressOf(this));
  }

  /**
   * Everything that a frontend draws. It is Python's `to_dict()`.
   * @returns {import("./types.js").View}
   */
  view() {
    return jsonFrom("view", addressOf(this));
  }

  /** "white", "black", or a Gype seat's letter. */
  get turn() {
    return this.view().turn;
  }

  /** How many turns have been played, counting each player's. */
  ply() {
    return this.view().ply;
  }

  /** @param {string} move In the protocol's spelling. */
  push(move) {
    call("push", addressOf(this), text(move));
  }

  /** @param {string} san A move, or the moves of a turn. It submits nothing. */
  pushSan(san) {
    call("push_san", addressOf(this), text(san));
  }

  /** @param {string | string[]} turn A whole turn, or the rest of one. */
  pushTurn(turn) {
    call("push_turn", addressOf(this), text([turn].flat().join(" ")));
  }

  /** Takes back one move or submit. */
  pop() {
    call("pop", addressOf(this));
  }

  /**
   * Why `push` would refuse it, or null if it would not.
   * @param {string} move
   */
  whyNot(move) {
    return textFrom("why_not", addressOf(this), text(move)) || null;
  }

  /**
   * @param {string | string[]} moves A move, or the moves of a turn.
   * @param {{full?: boolean}} [options]
   */
  san(moves, { full = false } = {}) {
    return textFrom("san", addressOf(this), text([moves].flat().join(" ")), Boolean(full));
  }

  /**
   * The distinct legal turns, made only as they are asked for.
   * @returns {Iterable<string>}
   */
  get legalTurns() {
    const snapshot = this.copy();
    return {
      *[Symbol.iterator]() {
        // The core lists from the first each time, so each round asks for many more.
        for (let given = 0, wanted = 64; ; given = wanted, wanted *= 4) {
          const turns = textsFrom(wanted, "each_turn", addressOf(snapshot), null);
          yield* turns.slice(given);
          if (turns.length < wanted) return;
        }
      },
    };
  }

  /**
   * Every move that `push` accepts.
   * @returns {Iterable<string>}
   */
  get legalMoves() {
    return this.legalTurns;
  }

  /**
   * "none", "check", "checkmate", "stalemate", or the letter of a race's winner.
   * @param {Patience} [options]
   * @returns {string}
   */
  status({ timeout } = {}) {
    return withTimeout(timeout, (stop) => jsonFrom("standing", addressOf(this), stop)).status;
  }

  /**
   * @param {Patience} [options]
   * @returns {{termination: string, winner: string | null, result: string} | null} Null while the game goes on.
   */
  outcome({ timeout } = {}) {
    const { termination, winner, result } = withTimeout(timeout, (stop) => jsonFrom("standing", addressOf(this), stop));
    return termination === null ? null : { termination, winner, result };
  }

  isGameOver() {
    return this.outcome() !== null;
  }

  /**
   * The number of ways to play `depth` turns. `rolls` also counts each outcome of Gype's dice.
   * @param {number} depth
   * @param {Patience & {hashMb?: number, rolls?: boolean}} [options]
   */
  perft(depth, { hashMb = 0, rolls = false, timeout } = {}) {
    return withTimeout(timeout, (stop) =>
      countFrom("perft", addressOf(this), whole("depth", depth), Boolean(rolls), 1, whole("hashMb", hashMb), stop),
    );
  }

  /** @returns {this} */
  copy() {
    return adopt({ prototype: Object.getPrototypeOf(this) }, numberFrom("copy", addressOf(this)));
  }

  toString() {
    return textFrom("diagram", addressOf(this));
  }
}

export class Chess5d extends Board {
  /**
   * @param {string} [variant]
   * @param {{promotions?: string}} [options]
   */
  constructor(variant = "Standard", { promotions = "Q" } = {}) {
    super();
    own(this, opened("chess5d", `variant ${variant} promotions ${promotions}`), "close");
  }

  /** @param {string} position What follows that word in the protocol. */
  static fromPosition(position) {
    return adopt(Chess5d, opened("chess5d", position));
  }

  /**
   * @param {string} fen
   * @param {{promotions?: string}} [options]
   */
  static fromFen(fen, { promotions = "Q" } = {}) {
    return Chess5d.fromPosition(`fen ${fen} promotions ${promotions}`);
  }

  /** @returns {import("./types.js").View & import("./types.js").MultiverseDetails} */
  view() {
    return /** @type {any} */ (super.view());
  }

  submit() {
    this.push("submit");
  }

  canSubmit() {
    return this.whyNotSubmit() === null;
  }

  whyNotSubmit() {
    return this.whyNot("submit");
  }

  /** Every move that `push` accepts. As in the game itself, one may leave a turn that cannot end. */
  get legalMoves() {
    return textsFrom(Infinity, "each_move", addressOf(this));
  }

  /**
   * The moves after which the turn can still be finished.
   * @param {Patience} [options]
   */
  viableMoves({ timeout } = {}) {
    return withTimeout(timeout, (stop) => textsFrom(Infinity, "each_viable_move", addressOf(this), stop));
  }
}

export class Gype extends Board {
  /**
   * The same `seed` gives the same dice on every platform. Without one, every board gets a fresh seed.
   * @param {{players?: number, chaos?: boolean, noblock?: boolean, randomStart?: boolean, seed?: number | bigint}} [options]
   */
  constructor(options = {}) {
    super();
    if (typeof options !== "object") throw new TypeError("give an object, as in new Gype({ players: 3 })");
    const { players = 2, chaos, noblock, randomStart, seed } = options;
    const rules = [chaos && "chaos", noblock && "noblock", randomStart && "random"].filter(Boolean).join();
    own(this, numberFrom("open_gype", whole("players", players), rules, asSeed(seed)), "close");
  }

  /**
   * @param {string} position What follows that word in the protocol.
   * @param {{seed?: number | bigint}} [options]
   */
  static fromPosition(position, { seed } = {}) {
    return adopt(Gype, opened("gype", position, seed));
  }

  /**
   * @param {string} fen
   * @param {{seed?: number | bigint}} [options]
   */
  static fromFen(fen, { seed } = {}) {
    return Gype.fromPosition(`fen ${fen}`, { seed });
  }

  /** @returns {import("./types.js").View & import("./types.js").TableDetails} */
  view() {
    return /** @type {any} */ (super.view());
  }

  /**
   * All that can follow, with the dice that each way would roll.
   * @param {string} chain A die's cell and its landings so far: "d1" or "d1:d3".
   * @returns {import("./types.js").Choices}
   */
  choices(chain) {
    return jsonFrom("choices", addressOf(this), text(chain));
  }

  /**
   * Before play: puts a seat's dice in this order or, with none, in the engine's.
   * @param {string} seat
   * @param {string} [order]
   */
  reorder(seat, order) {
    const index = [...this.view().seats].indexOf(seat);
    if (index < 0) throw new InputError(`${seat} is not in play`);
    call("reorder", addressOf(this), index, order === undefined ? null : text(order));
  }
}

/** Orthodox chess. */
export class Chess extends Board {
  constructor() {
    super();
    own(this, opened("chess", "startpos"), "close");
  }

  /** @param {string} position What follows that word in the protocol. */
  static fromPosition(position) {
    return adopt(Chess, opened("chess", position));
  }

  /** @param {string} fen */
  static fromFen(fen) {
    return Chess.fromPosition(`fen ${fen}`);
  }
}

/** The names of the built-in 5D starts. */
export const variants = () => textsFrom(Infinity, "each_variant");

/**
 * Takes over a board of the core's.
 * @param {number} address
 * @returns {Chess5d | Gype | Chess}
 */
export function boardAt(address) {
  const game = textFrom("game_name", address);
  return adopt(game === "chess5d" ? Chess5d : game === "gype" ? Gype : Chess, address);
}
