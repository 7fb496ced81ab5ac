// @ts-check
// The games that this browser keeps. A save replaces only the revision that it was made from, so no tab undoes another's.
import { resultOf, transaction } from "./database.js";
import { notify } from "./notices.js";
import { endOf, pathTo, treeOf } from "./tree.js";

export const VERSION = 3;
export const PERSON = -1;

/**
 * @typedef {object} StoredGame
 * @property {number} version
 * @property {string} id
 * @property {string} revision It changes with each save.
 * @property {number} updated
 * @property {string} title
 * @property {import("./tree.js").GameRecord} record
 * @property {number} seed
 * @property {number[]} players A skill level or PERSON for each seat.
 * @property {number[]} arranging The Gype seats yet to order their dice.
 * @property {string | null} clock
 * @property {boolean} flipped
 * @property {number[]} path To where the last change was made: which variation at each turn.
 * @property {Record<string, string[]>} drafts The moves of each unfinished 5D turn, by the turns that lead to it.
 */

/** @type {Map<string, StoredGame>} */
const games = new Map();
/** @type {Set<string>} What the storage would not take lasts as long as the tab. */
const unsaved = new Set();
/** @type {Set<unknown>} What is damaged, or from a later version, is left alone. */
export const unreadable = new Set();
/** @type {((id: string) => void)[]} */
const listeners = [];
const otherTabs = new BroadcastChannel("pyboard");
let [savesUnderWay, hasAskedToLast] = [0, false];

export const randomSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];
export const randomId = () => randomSeed().toString(36) + randomSeed().toString(36);

/** @type {(game: "chess5d" | "gype", start: string) => import("./tree.js").GameRecord} */
export const emptyRecord = (game, start) => ({ version: 1, game, start, headers: {}, comment: "", turns: [] });

/** @type {(record: import("./tree.js").GameRecord, settings: Partial<StoredGame>) => StoredGame} It opens at its end. */
export const freshGame = (record, settings) => ({
  version: VERSION,
  id: randomId(),
  revision: "",
  updated: 0,
  title: "",
  record,
  seed: randomSeed(),
  players: [],
  arranging: [],
  clock: null,
  flipped: false,
  path: pathTo(endOf(treeOf(record))),
  drafts: {},
  ...settings,
});

/** @type {(game: any) => boolean} */
export const isReadable = (game) => [2, VERSION].includes(game?.version) && typeof game.id === "string" && Array.isArray(game.record?.turns);

/** @param {StoredGame} game One that is stored somewhere already. */
export const hold = (game) => (isReadable(game) ? games.set(game.id, game) : unreadable.add(game.id));

/** Storage that is blocked is named at the first save. */
export async function load() {
  for (const game of await transaction("readonly", (store) => resultOf(store.getAll())).catch(() => [])) hold(game);
}

/** @param {string} id */
export const find = (id) => games.get(id) ?? null;

/** @param {string} id */
export const isUnsaved = (id) => unsaved.has(id);

/** The latest first. */
export const allGames = () => [...games.values()].sort((a, b) => b.updated - a.updated);

/**
 * @param {StoredGame} game It still has the revision that it was made from.
 * @returns {Promise<{game: StoredGame, isOurs: boolean}>} The game as it now is. If another tab was first, it is that tab's.
 */
export async function save(game) {
  const next = { ...game, revision: randomId(), updated: Date.now() };
  /** @type {StoredGame | null} */
  let theirs;
  try {
    savesUnderWay++;
    theirs = await transaction("readwrite", async (store) => {
      const found = await resultOf(store.get(game.id));
      if (found && found.revision !== game.revision) return found;
      return resultOf(store.put(next)).then(() => null);
    });
  } catch (error) {
    const isFull = /** @type {Error} */ (error)?.name === "QuotaExceededError";
    const cause = isFull ? "is full. Delete some games from the library, or download this one" : "is blocked. Download your games";
    notify("storage", `This browser's storage ${cause}: what is not saved is lost when the tab closes.`);
    unsaved.add(game.id);
    games.set(game.id, { ...next, revision: game.revision });
    return { game: { ...next, revision: game.revision }, isOurs: true };
  } finally {
    savesUnderWay--;
  }
  const hadUnsavedWork = unsaved.delete(game.id);
  if (unsaved.size === 0) notify("storage", null);
  hold(theirs ?? next);
  // Each tab has work that the other has not seen, so both are kept.
  if (theirs && (hadUnsavedWork || !isReadable(theirs))) return save({ ...game, id: randomId(), revision: "" });
  if (theirs) return { game: theirs, isOurs: false };
  otherTabs.postMessage(game.id);
  if (!hasAskedToLast && game.record.turns.length > 0) {
    hasAskedToLast = true;
    // Without this, a browser may clear the storage of a site that has not been visited for a while.
    navigator.storage?.persist?.().catch(() => {});
  }
  return { game: next, isOurs: true };
}

/** @param {string[]} ids */
export async function remove(ids) {
  const stored = ids.filter((id) => games.get(id)?.revision);
  if (stored.length > 0) await transaction("readwrite", (store) => Promise.all(stored.map((id) => resultOf(store.delete(id)))));
  for (const id of ids) {
    games.delete(id);
    unsaved.delete(id);
    otherTabs.postMessage(id);
  }
  if (unsaved.size === 0) notify("storage", null);
  // There may be room now.
  for (const game of allGames().filter(({ id }) => unsaved.has(id))) {
    await save(game);
    for (const listener of listeners) listener(game.id);
  }
}

/** @param {(id: string) => void} listener It hears of a game that was saved or deleted elsewhere. */
export const onChangeElsewhere = (listener) => listeners.push(listener);

otherTabs.onmessage = async (/** @type {MessageEvent<string>} */ { data: id }) => {
  const game = await transaction("readonly", (store) => resultOf(store.get(id)));
  if (unsaved.has(id)) return;
  if (game) hold(game);
  else games.delete(id);
  for (const listener of listeners) listener(id);
};

addEventListener("beforeunload", (event) => {
  const isUsualStart = (/** @type {StoredGame} */ game) => game.title === "Standard" && game.record.turns.length === 0 && !game.record.comment;
  if (savesUnderWay > 0 || allGames().some((game) => unsaved.has(game.id) && !isUsualStart(game))) event.preventDefault();
});
