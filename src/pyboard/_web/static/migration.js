// @ts-check
// What earlier versions stored moves into the library. Version 1 kept one game in each tab and one for the browser, each
// as a list of words. Version 2 kept its library in the local storage.
import { resultOf, transaction } from "./database.js";
import { emptyRecord, find, freshGame, hold, isReadable, isUnsaved, randomId, save, unreadable, VERSION } from "./library.js";
import { notify } from "./notices.js";
import { answerTo } from "./retry.js";
import { keyOf, lineAfter, nodeAt, treeOf } from "./tree.js";

/** @typedef {import("./library.js").StoredGame} StoredGame */

/**
 * @typedef {object} OnlyInVersion2
 * @property {{path: number[], words: string[]} | null} [draft]
 * @property {{move: string, before: number[], shares: number[], nag: number, best: {pv: string[]}}[]} [review]
 */

const KEY = "pyboard";
const GAME_PREFIX = "pyboard.game.";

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
    drafts: unfinished.length > 0 ? { [line.map(({ move }) => move).join("/")]: unfinished } : {},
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

/** @param {string} key It is removed only once the game is safe in the library. */
async function moveIn(key) {
  const game = await Promise.resolve().then(() => JSON.parse(localStorage[key])).catch(() => null);
  if (!isReadable(game)) return void unreadable.add(key);
  try {
    hold(await transaction("readwrite", async (store) => {
      const found = await resultOf(store.get(game.id));
      if (found?.revision === game.revision) return found;
      // A tab of the earlier version may have gone on with a game that has moved.
      const kept = found ? { ...game, id: randomId() } : game;
      return resultOf(store.put(kept)).then(() => kept);
    }));
    localStorage.removeItem(key);
  } catch {
    if (!find(game.id)) hold(game);
  }
}

/** @returns {Promise<string | null>} The id of the game that this tab would have shown. */
export async function migrate() {
  const keys = await Promise.resolve().then(() => Object.keys(localStorage)).catch(() => []);
  for (const key of keys.filter((each) => each.startsWith(GAME_PREFIX))) await moveIn(key);
  let id = null;
  for (const storage of /** @type {const} */ (["localStorage", "sessionStorage"])) {
    const text = oldText(storage);
    if (!text) continue;
    try {
      if (!find(idOf(text))) await save(await converted(text));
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
 * @param {StoredGame & OnlyInVersion2} stored
 * @returns {Promise<{game: StoredGame, marks: import("./review.js").Mark[]}>}
 */
export async function upgraded({ review = [], draft, ...game }) {
  const root = treeOf(game.record);
  const line = lineAfter(root);
  const drafts = draft ? { [keyOf(nodeAt(root, draft.path))]: draft.words } : (game.drafts ?? {});
  const stale = review.findIndex(({ move }, index) => move !== line[index]?.turn.move);
  const turns = review.slice(0, stale < 0 ? undefined : stale).map(({ move, nag, before, shares, best }) =>
    ({ move, nag, best: { pv: best.pv, shares: before }, played: { pv: [move], shares } }));
  const { record, review: marks } = await answerTo("edit", { record: game.record, edit: turns.length > 0 ? "review" : "none", turns });
  return { game: { ...game, record, drafts, clock: game.clock ?? null, version: VERSION }, marks };
}
