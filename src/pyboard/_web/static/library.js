// @ts-check
// The games that this browser keeps, each under a key of its own, so that no game's saving touches another.
import { notify } from "./notices.js";
import { endOf, pathTo, treeOf } from "./tree.js";

const PREFIX = "pyboard.game.";
export const VERSION = 3;
export const PERSON = -1;

/**
 * @typedef {object} Judgement Of one turn of the main line, as version 2 kept it beside the record.
 * @property {string} move
 * @property {number[]} before Each seat's chance with the best turn.
 * @property {number[]} shares And with this one.
 * @property {number} nag
 * @property {{pv: string[], san: string[]}} best
 */

/**
 * @typedef {object} StoredGame
 * @property {number} version
 * @property {string} id
 * @property {string} revision It changes with each save, which is how a tab notices another's.
 * @property {number} updated
 * @property {string} title
 * @property {import("./tree.js").GameRecord} record
 * @property {number} seed
 * @property {number[]} players A skill level or PERSON for each seat.
 * @property {number[]} arranging The Gype seats yet to order their dice.
 * @property {boolean} flipped
 * @property {number[]} path To the turn on show: which variation at each turn.
 * @property {{path: number[], words: string[]} | null} draft An unfinished 5D turn.
 * @property {Judgement[]} [review]
 */

/** @type {Map<string, StoredGame>} What the storage would not take lasts as long as the tab. */
const unsaved = new Map();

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
  flipped: false,
  path: pathTo(endOf(treeOf(record))),
  draft: null,
  ...settings,
});

/** @type {(id: string) => StoredGame | null} What is damaged, or from a later version, is left alone. */
export function inStorage(id) {
  try {
    const game = JSON.parse(localStorage.getItem(PREFIX + id) ?? "null");
    return [2, VERSION].includes(game?.version) && game.id === id && Array.isArray(game.record.turns) ? game : null;
  } catch {
    return null;
  }
}

/** @param {string} id */
export const find = (id) => unsaved.get(id) ?? inStorage(id);

/** @param {string} id */
export const isUnsaved = (id) => unsaved.has(id);

function storedIds() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** The latest first. */
export const allGames = () =>
  [...new Set([...unsaved.keys(), ...storedIds()])].flatMap((id) => find(id) ?? []).sort((a, b) => b.updated - a.updated);

export const unreadableCount = () => storedIds().filter((id) => !find(id)).length;

/** @type {(game: StoredGame) => boolean} Whether the storage took it. */
function write(game) {
  try {
    localStorage.setItem(PREFIX + game.id, JSON.stringify(game));
  } catch (error) {
    const isFull = /** @type {Error} */ (error).name === "QuotaExceededError";
    const cause = isFull ? "is full. Delete some games from the library, or download this one" : "is blocked. Download your games";
    notify("storage", `This browser's storage ${cause}: what is not saved is lost when the tab closes.`);
    unsaved.set(game.id, game);
    return false;
  }
  unsaved.delete(game.id);
  if (unsaved.size === 0) notify("storage", null);
  return true;
}

/** @param {StoredGame} game */
export const save = (game) => write(Object.assign(game, { revision: randomId(), updated: Date.now() }));

/** @param {string} id */
export function remove(id) {
  unsaved.delete(id);
  if (inStorage(id)) localStorage.removeItem(PREFIX + id);
  // There may be room now. A game that another tab may have changed waits for its own next save.
  for (const game of [...unsaved.values()]) if (!inStorage(game.id)) write(game);
}

/** @param {() => void} listener */
export const onChangeElsewhere = (listener) => addEventListener("storage", listener);

addEventListener("beforeunload", (event) => {
  if ([...unsaved.values()].some((game) => game.record.turns.length > 0)) event.preventDefault();
});
