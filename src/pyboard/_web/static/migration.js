// @ts-check
// Version 1 kept one game in each tab and one for the browser, each as a list of words. They move into the library.
import { emptyRecord, find, freshGame, isUnsaved, save, VERSION } from "./library.js";
import { notify } from "./notices.js";
import { answerTo } from "./retry.js";
import { lineAfter, treeOf } from "./tree.js";

const KEY = "pyboard";

/** @param {string} text The same game, in a tab and in the browser, gets the same id. */
const idOf = (text) => `v1-${[...text].reduce((hash, each) => (Math.imul(hash, 31) + each.charCodeAt(0)) >>> 0, 0).toString(36)}`;

/** @param {string} text */
async function converted(text) {
  const { game, start, seed, words, cursor, players, arranging, headers, comments } = JSON.parse(text);
  /** @type {{turns: {text: string, move: string, end: number}[]}} */
  const { turns } = await answerTo("turns", { game, start, seed, words });
  const line = turns.map(({ move, text: san }, index) => ({ move, san, comment: comments[index] ?? "" }));
  const unfinished = words.slice(turns.at(-1)?.end ?? 0);
  return freshGame({ ...emptyRecord(game, start), headers, turns: line }, {
    id: idOf(text),
    seed,
    players,
    arranging,
    path: turns.filter(({ end }) => end <= cursor).map(() => 0),
    draft: unfinished.length > 0 ? { path: turns.map(() => 0), words: unfinished } : null,
  });
}

/** @param {"localStorage" | "sessionStorage"} storage */
function oldText(storage) {
  try {
    const text = window[storage].getItem(KEY);
    return JSON.parse(text ?? "null")?.version === 1 ? text : null;
  } catch {
    return null;
  }
}

/** @returns {Promise<string | null>} The id of the game that this tab would have shown. */
export async function migrate() {
  let id = null;
  for (const storage of /** @type {const} */ (["localStorage", "sessionStorage"])) {
    const text = oldText(storage);
    if (!text) continue;
    try {
      if (!find(idOf(text))) save(await converted(text));
      id = idOf(text);
      if (!isUnsaved(id)) window[storage].removeItem(KEY);
    } catch (error) {
      notify("news", `A game from an earlier version could not be opened, and is left as it was: ${/** @type {Error} */ (error).message}`);
    }
  }
  return id;
}

/**
 * Version 2 kept a review beside the record. It moves into the record, as far as it is of the main line.
 * @param {import("./library.js").StoredGame} stored
 * @returns {Promise<{game: import("./library.js").StoredGame, marks: import("./review.js").Mark[]}>}
 */
export async function upgraded({ review = [], ...game }) {
  const line = lineAfter(treeOf(game.record));
  const stale = review.findIndex(({ move }, index) => move !== line[index]?.turn.move);
  const turns = review.slice(0, stale < 0 ? undefined : stale).map(({ move, nag, before, shares, best }) =>
    ({ move, nag, best: { pv: best.pv, shares: before }, played: { pv: [move], shares } }));
  const { record, review: marks } = await answerTo("edit", { record: game.record, edit: turns.length > 0 ? "review" : "none", turns });
  return { game: { ...game, record, version: VERSION }, marks };
}
