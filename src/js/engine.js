// Searching, in a worker.
import { Board, boardAt } from "./boards.js";
import { bytesOf, compiled, numberFrom, text, whole } from "./core.js";
import { LimitError, PyboardError, StoppedError } from "./errors.js";
import { limitsJson } from "./limits.js";
import { edit, Game, readGames } from "./records.js";
import { addressOf, Resource, whenForgotten } from "./resource.js";
import { utf8Of } from "./text.js";
import { WorkerLink } from "./worker-link.js";

/** @typedef {import("./types.js").SearchResult} SearchResult */
/** @typedef {import("./limits.js").Limits} Limits */
/** @typedef {import("./types.js").Review} Review */
/** @typedef {Limits & {signal?: AbortSignal, onTurn?: () => unknown}} ReviewOptions */

/**
 * @typedef {object} Solution
 * @property {"proved" | "refuted" | "unknown"} verdict
 * @property {number | null} mate The turns of the shortest mate that was proved.
 * @property {import("./types.js").Line[]} lines
 * @property {boolean} complete No other first turn mates within the limit.
 * @property {boolean} shortest Every mate shorter than the first line has been refuted.
 * @property {import("./records.js").Game | null} proof With every defence, unless that is too large.
 */

/** @type {(board: Board, limits: string) => object} */
function searchJob(board, limits) {
  addressOf(board, Board);
  const { game, position } = board.view();
  return { kind: "search", game, position, limits };
}

/** @type {(line: any) => import("./types.js").Line} */
const lineOf = ({ pv, score, mate, likely_mate: likelyMate, wdl, chances }) => ({ pv, score, mate, likelyMate, wdl, chances });

/** @type {(report: any) => SearchResult} */
function resultOf({ lines, depth, nodes, seconds }) {
  const { pv = [], score = null, mate = null } = lines[0] ?? {};
  return { best: pv[0] ?? null, pv, score, mate, lines: lines.map(lineOf), depth, nodes, seconds };
}

/** It keeps its table from one search to the next, until one is stopped. Calls wait for those before them. */
export class Engine extends Resource {
  #link;

  /** @param {{hashMb?: number, evalFile?: Uint8Array | ArrayBuffer}} [options] `evalFile` is a network's bytes. */
  constructor({ hashMb = 16, evalFile } = {}) {
    super();
    if (!compiled) throw new PyboardError("call load() first, and wait for it");
    if (hashMb === 0) throw new LimitError("hashMb must be at least 1");
    this.#link = new WorkerLink({ module: compiled, hashMb: whole("hashMb", hashMb), network: evalFile && bytesOf(evalFile).slice() });
    whenForgotten(this, this.#link.closeWhenIdle.bind(this.#link));
  }

  /**
   * Searches a copy of the board until the first limit is reached. With none, it goes on until `signal` is aborted,
   * or for one second. `onDepth` stops it too, by returning true. A search that is stopped gives its last depth, or
   * throws StoppedError if it has none.
   * @param {Board} board
   * @param {Limits & {signal?: AbortSignal, onDepth?: (result: SearchResult) => unknown}} [options]
   */
  async search(board, { signal, onDepth, ...given } = {}) {
    const limits = limitsJson(given, { infinite: Boolean(signal) });
    return resultOf(await this.#link.run(searchJob(board, limits), { signal, onReport: (report) => onDepth?.(resultOf(report)) }));
  }

  /**
   * What the opponent would play if the mover passed, with the opponent's scores. In check it throws IllegalMoveError.
   * @param {Board} board
   * @param {Parameters<Engine["search"]>[1]} [options]
   */
  async threat(board, options) {
    const passed = boardAt(numberFrom("after_pass", addressOf(board, Board)));
    return this.search(passed, options).finally(() => passed.dispose());
  }

  /**
   * Proves or refutes that the mover mates within `mate` turns. With `all`, the lines have every first turn that does.
   * @param {Board} board
   * @param {{mate: number, all?: boolean, timeout?: number, nodes?: number | bigint, signal?: AbortSignal}} options
   * @returns {Promise<Solution>}
   */
  async solve(board, { mate, all = false, timeout, nodes, signal }) {
    const limits = limitsJson({ mate: whole("mate", mate), nodes }, { all: Boolean(all), proof: true });
    const report = await this.#link.run({ ...searchJob(board, limits), timeout }, { signal }).catch((error) => {
      if (error instanceof StoppedError) return { verdict: "unknown", lines: [] };
      throw error;
    });
    const lines = resultOf(report).lines.filter((line) => line.mate !== null && line.mate > 0 && line.mate <= mate);
    return {
      verdict: report.verdict,
      mate: lines[0]?.mate ?? null,
      lines,
      complete: Boolean(report.complete),
      shortest: Boolean(report.shortest),
      proof: typeof report.proof === "string" ? readGames(report.proof)[0] : null,
    };
  }

  /**
   * Judges each turn of the main line, and marks the game in place of any earlier review. The limits are for each
   * turn, and by default 100,000 nodes. One that is stopped throws StoppedError, and marks nothing.
   * @param {Game} game
   * @param {ReviewOptions} [options]
   * @returns {Promise<Review>}
   */
  async review(game, { signal, onTurn, ...limits } = {}) {
    addressOf(game, Game);
    const job = { kind: "review", file: bytesOf(JSON.stringify(game)), limits: limitsJson(limits) };
    const { turns, players } = await this.#link.run(job, { signal, onReport: () => void onTurn?.() });
    if (!turns) throw new StoppedError("stopped before the review was done");
    edit(game, { edit: "review", turns });
    return {
      turns: game.mainline().slice(0, turns.length).map((node, index) => {
        const { seat, before, after, grade, missed_mate: missedMate, best, played, refutation, luck } = turns[index];
        return { node, seat, before, after, grade, missedMate, best: lineOf(best), played: lineOf(played), refutation: refutation && lineOf(refutation), luck: luck && luck[seat] };
      }),
      players: Object.fromEntries(Object.entries(players).map(([name, { mean_loss: meanLoss, ...sums }]) => [name, { ...sums, meanLoss }])),
    };
  }

  /**
   * One of the questions that the server answers, so that a page can do with either.
   * @param {string} question
   * @param {object | string | Uint8Array | ArrayBuffer} [request] Its fields, or a game file.
   * @param {{signal?: AbortSignal, onAnswer?: (answer: any) => unknown}} [options] Only "search" has many answers.
   * @returns {Promise<any>} The last answer.
   */
  async ask(question, request = {}, { signal, onAnswer } = {}) {
    const isFile = typeof request === "string" || request instanceof Uint8Array || request instanceof ArrayBuffer;
    const job = { kind: "ask", question: text(question), request: utf8Of(isFile ? request : JSON.stringify(request)) };
    return this.#link.run(job, { signal, onReport: onAnswer });
  }

  /** Forgets what earlier searches have learned. */
  async clear() {
    await this.#link.run({ kind: "clear" });
  }

  /** Stops its searches, and ends its worker. */
  dispose() {
    super.dispose();
    this.#link.close();
  }
}

/**
 * As `Engine.review`, on an engine of its own.
 * @param {Game} game
 * @param {ReviewOptions & {hashMb?: number}} [options]
 */
export async function review(game, { hashMb, ...options } = {}) {
  const engine = new Engine({ hashMb });
  return engine.review(game, options).finally(() => engine.dispose());
}
