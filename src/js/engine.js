// Searching, in a worker.
import { Board } from "./boards.js";
import { bytesOf, compiled, text, whole } from "./core.js";
import { InputError, LimitError, PyboardError, StoppedError } from "./errors.js";
import { readGames } from "./records.js";
import { addressOf, Resource, whenForgotten } from "./resource.js";
import { utf8Of } from "./text.js";
import { WorkerLink } from "./worker-link.js";

/** @typedef {import("./types.js").SearchResult} SearchResult */

/**
 * @typedef {object} Limits
 * @property {number} [movetime] In seconds.
 * @property {number} [depth]
 * @property {number | bigint} [nodes]
 * @property {number} [mate]
 * @property {number} [multipv]
 * @property {number} [skill] From 0 to 20.
 * @property {number | bigint} [seed]
 * @property {"search" | "greedy" | "random"} [player]
 * @property {Iterable<string>} [rootMoves]
 */

/**
 * @typedef {object} Solution
 * @property {"proved" | "refuted" | "unknown"} verdict
 * @property {number | null} mate The turns of the shortest mate that was proved.
 * @property {import("./types.js").Line[]} lines
 * @property {boolean} complete No other first turn mates within the limit.
 * @property {boolean} shortest Every mate shorter than the first line has been refuted.
 * @property {import("./records.js").Game | null} proof With every defence, unless that is too large.
 */

const VERDICTS = /** @type {const} */ (["unknown", "proved", "refuted"]);

/**
 * C takes 0 for no limit.
 * @param {string} name
 * @param {number | undefined} value
 */
function positive(name, value) {
  if (value === 0) throw new LimitError(`${name} must be at least 1`);
  return whole(name, value ?? 0);
}

/** @param {Limits} limits */
function limitsInC({ movetime, depth, nodes, mate, multipv, skill, seed, player, rootMoves, ...others }) {
  for (const name of Object.keys(others)) throw new TypeError(`a search has no option "${name}"`);
  if (!((movetime ?? 0) >= 0 && (nodes ?? 0) >= 0)) throw new InputError("movetime and nodes must be numbers, and not negative");
  const bounded = (/** @type {number} */ value, /** @type {number} */ most) => Math.max(1, Math.min(Math.round(value), most));
  return {
    milliseconds: movetime === undefined ? 0 : bounded(1000 * movetime, 2 ** 31 - 1),
    nodes: nodes === undefined ? 0 : bounded(Number(nodes), 2 ** 63),
    depth: positive("depth", depth),
    mate: positive("mate", mate),
    multipv: positive("multipv", multipv),
    limit_skill: skill !== undefined,
    skill: whole("skill", skill ?? 0),
    seed: BigInt(seed ?? 0),
    player: text(player ?? "search"),
    root_turns: text([...(rootMoves ?? [])].join("\n")),
  };
}

/**
 * @param {Board} board
 * @param {object} limits
 */
function searchJob(board, limits) {
  addressOf(board, Board);
  const { game, position, seat_names: names } = board.view();
  return { kind: "search", game, position, seats: names.map((name) => name[0].toLowerCase()), limits };
}

/**
 * @param {Pick<SearchResult, "lines" | "depth" | "nodes" | "seconds">} report
 * @returns {SearchResult}
 */
function resultOf({ lines, depth, nodes, seconds }) {
  const { pv = [], score = null, mate = null } = lines[0] ?? {};
  return { best: pv[0] ?? null, pv, score, mate, lines, depth, nodes, seconds };
}

/** It keeps its table from one search to the next, until one is stopped. Calls wait for those before them. */
export class Engine extends Resource {
  #link;

  /** @param {{hashMb?: number, evalFile?: Uint8Array | ArrayBuffer}} [options] `evalFile` is a network's bytes. */
  constructor({ hashMb = 16, evalFile } = {}) {
    super();
    if (!compiled) throw new PyboardError("call load() first, and wait for it");
    this.#link = new WorkerLink({ module: compiled, hashMb: positive("hashMb", hashMb), network: evalFile && bytesOf(evalFile).slice() });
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
    const limits = limitsInC(given);
    if (!(signal || limits.milliseconds || limits.depth || limits.nodes || limits.mate)) limits.milliseconds = 1000;
    return resultOf(await this.#link.run(searchJob(board, limits), { signal, onReport: (report) => onDepth?.(resultOf(report)) }));
  }

  /**
   * Proves or refutes that the mover mates within `mate` turns. With `all`, the lines have every first turn that does.
   * @param {Board} board
   * @param {{mate: number, all?: boolean, timeout?: number, nodes?: number | bigint, signal?: AbortSignal}} options
   * @returns {Promise<Solution>}
   */
  async solve(board, { mate, all = false, timeout, nodes, signal }) {
    const limits = { ...limitsInC({ mate: whole("mate", mate), nodes }), all_mates: all, proof: true };
    const report = await this.#link.run({ ...searchJob(board, limits), timeout }, { signal }).catch((error) => {
      if (error instanceof StoppedError) return { verdict: 0, lines: [] };
      throw error;
    });
    const lines = resultOf(report).lines.filter((line) => line.mate !== null && line.mate > 0 && line.mate <= mate);
    return {
      verdict: VERDICTS[report.verdict],
      mate: lines[0]?.mate ?? null,
      lines,
      complete: Boolean(report.complete),
      shortest: Boolean(report.shortest),
      proof: report.proof ? readGames(report.proof)[0] : null,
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
