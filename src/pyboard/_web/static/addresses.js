// @ts-check
// Each game has an address, so the browser's Back button leads to the game before.
import { allGames, emptyRecord, find, freshGame, PERSON, save } from "./library.js";
import { isLink } from "./links.js";
import { migrate } from "./migration.js";
import { notify } from "./notices.js";
import { answerTo } from "./retry.js";

/** @typedef {import("./study.js").Study} Study */
/** @typedef {import("./library.js").StoredGame} StoredGame */

export const DEFAULT_SKILL = 6;

/** @param {StoredGame} game */
export const addressOf = (game) => `#game=${game.id}`;

/** @param {Study} study */
export function showAddress({ game }) {
  if (location.hash !== addressOf(game)) history.replaceState(null, "", addressOf(game));
}

/**
 * @param {Study} study
 * @param {StoredGame} game
 */
export async function begin(study, game) {
  save(game);
  history.pushState(null, "", addressOf(game));
  await study.open(game);
}

/** @param {string} link */
async function sharedGame(link) {
  const [read] = (await answerTo("read", link)).games;
  if (!read?.record) throw new Error(`The link's game cannot be read: ${read?.error ?? "it is empty"}`);
  const game = freshGame(read.record, {});
  save(game);
  return game;
}

/** @param {string} address */
async function gameAt(address) {
  if (isLink(address)) return sharedGame(address);
  const id = new URLSearchParams(address.slice(1)).get("game");
  if (id && !find(id)) throw new Error("This browser's library has no such game. To send a game to someone, use Share.");
  return id ? find(id) : null;
}

async function firstGame() {
  const { start } = await answerTo("new", { game: "chess5d" });
  const game = freshGame(emptyRecord("chess5d", start), { title: "Standard", players: [PERSON, DEFAULT_SKILL] });
  save(game);
  return game;
}

/**
 * Opens the first of some games that can be opened.
 * @param {Study} study
 * @param {(() => StoredGame | null | Promise<StoredGame | null>)[]} choices
 */
async function openFirst(study, choices) {
  for (const choice of choices) {
    try {
      const game = await choice();
      if (game) return await study.open(game);
    } catch (error) {
      notify("news", /** @type {Error} */ (error).message);
    }
  }
  showAddress(study);
}

/** @param {Study} study */
export function followAddress(study) {
  addEventListener("hashchange", ({ newURL }) => study.act(() => openFirst(study, [() => gameAt(new URL(newURL).hash)])));
  return study.act(async () => {
    const migrated = await migrate();
    await openFirst(study, [() => gameAt(location.hash), () => find(migrated ?? ""), () => allGames()[0], firstGame]);
  });
}
