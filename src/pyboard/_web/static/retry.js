// @ts-check
// Asking until there is an answer.
import { ask, search } from "./api.js";
import { mayHeal, passing, reached } from "./failures.js";
import { notify } from "./notices.js";

const FIRST_WAIT_MILLISECONDS = 250;
const LONGEST_WAIT_MILLISECONDS = 2000;
// How long after its own limit a search counts as lost.
const GRACE_MILLISECONDS = 15000;

/**
 * @typedef {object} SearchLine
 * @property {string[]} pv
 * @property {string[]} san
 * @property {string} label
 * @property {number} mate
 * @property {number[]} shares
 */

/**
 * @typedef {object} Report
 * @property {number} depth
 * @property {boolean} done
 * @property {SearchLine[]} lines
 * @property {"proved" | "refuted" | "unknown"} verdict
 * @property {boolean} shortest
 * @property {boolean} complete
 * @property {number} found
 * @property {object} [judged]
 * @property {{verdict: Report["verdict"], mate: number | null, defence: string | null}} [attempt]
 */

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @type {Set<unknown>} */
const failing = new Set();

/**
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export async function persistently(attempt, signal) {
  try {
    for (let wait = FIRST_WAIT_MILLISECONDS; ; wait = Math.min(2 * wait, LONGEST_WAIT_MILLISECONDS)) {
      signal?.throwIfAborted();
      try {
        return await attempt();
      } catch (error) {
        if (!mayHeal(error) || signal?.aborted) throw error;
        failing.add(attempt);
        const { isBusy, message } = /** @type {Error & {isBusy?: boolean}} */ (error);
        notify("trouble", isBusy ? `Waiting: ${message}.` : "The engine does not answer. The game is safe, and goes on when it is back.");
      }
      await pause(wait);
    }
  } finally {
    healed(attempt);
  }
}

/** @param {unknown} attempt */
function healed(attempt) {
  if (failing.delete(attempt) && failing.size === 0) notify("trouble", null);
}

/** @type {(question: string, request?: object | string) => Promise<any>} A text or a Blob is a file. */
export const answerTo = (question, request = {}) => persistently(() => ask(question, request));

/** @type {(name: string) => Promise<import("./tree.js").GameRecord[]>} The games of one of the page's own files. */
export async function recordsIn(name) {
  const file = await persistently(async () => reached((await reached(fetch(name))).blob()));
  return (await answerTo("read", file)).games.map((/** @type {{record: object}} */ each) => each.record);
}

/**
 * @param {{milliseconds?: number} & Record<string, unknown>} request
 * @param {AbortSignal} signal
 * @param {(report: Report) => void} [onReport]
 * @returns {Promise<Report>} The last report.
 */
export function searchToEnd(request, signal, onReport) {
  const attempt = async () => {
    const watched = AbortSignal.any([signal, AbortSignal.timeout(2 * (request.milliseconds ?? GRACE_MILLISECONDS) + GRACE_MILLISECONDS)]);
    for await (const report of search(request, watched)) {
      signal.throwIfAborted();
      healed(attempt);
      onReport?.(report);
      if (report.done) return report;
    }
    throw passing("the search broke off");
  };
  return persistently(attempt, signal);
}
