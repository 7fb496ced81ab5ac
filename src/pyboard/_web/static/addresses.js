// @ts-check
// Each game has an address, so the browser's Back button leads to the game before.
import { hasRooms } from "./api.js";
import { addressOfLesson, enterLesson } from "./lessons.js";
import { allGames, emptyRecord, find, freshGame, load, PERSON, save } from "./library.js";
import { isLink } from "./links.js";
import { migrate } from "./migration.js";
import { notify } from "./notices.js";
import { enterPuzzleAt } from "./puzzles.js";
import { answerTo } from "./retry.js";
import { addressOfRoom, Room } from "./room.js";

/** @typedef {import("./study.js").Study} Study */
/** @typedef {import("./library.js").StoredGame} StoredGame */

export const DEFAULT_SKILL = 6;
let opening = 0;

/** @param {StoredGame} game */
export const addressOf = (game) => `#game=${game.id}`;

/** @param {Study} study */
export function showAddress({ game, room, lesson, puzzle }) {
  const address = room ? addressOfRoom(room.key) : lesson ? addressOfLesson(lesson.number) : puzzle ? puzzle.address : addressOf(game);
  // While another address is being opened, the last game must not take its place in the history.
  if (location.hash !== address && opening === 0) history.replaceState(null, "", address);
}

/**
 * @param {Study} study
 * @param {StoredGame} game
 */
export async function begin(study, game) {
  const { game: saved } = await save(game);
  history.pushState(null, "", addressOf(saved));
  await study.open(saved);
}

/** @param {string} link */
async function sharedGame(link) {
  const [read] = (await answerTo("read", link)).games;
  if (!read?.record) throw new Error(`The link's game cannot be read: ${read?.error ?? "it is empty"}`);
  return (await save(freshGame(read.record, {}))).game;
}

/** @param {string} address */
async function gameAt(address) {
  if (isLink(address)) return sharedGame(address);
  const id = new URLSearchParams(address.slice(1)).get("game");
  if (id && !find(id)) throw new Error("This browser's library has no such game. To send a game to someone, use Share.");
  return id ? find(id) : null;
}

export async function firstGame() {
  const { start } = await answerTo("new", { game: "chess5d" });
  return (await save(freshGame(emptyRecord("chess5d", start), { title: "Standard", players: [PERSON, DEFAULT_SKILL] }))).game;
}

/**
 * Opens the room, the lesson, the puzzle or the game at an address, or else the first of some other games that can be opened.
 * @param {Study} study
 * @param {string} address
 * @param {(() => StoredGame | null | Promise<StoredGame | null>)[]} others
 */
async function openAt(study, address, others) {
  const [key, lesson, puzzle] = ["room", "lesson", "puzzle"].map((name) => new URLSearchParams(address.slice(1)).get(name));
  const inLesson = () => enterLesson(study, Number(lesson)).then(() => true);
  const inPuzzle = () => enterPuzzleAt(study, puzzle ?? "").then(() => true);
  const inRoom = async () => {
    if (!hasRooms) throw new Error("That link is for a room, and rooms need pyboard's server.");
    await Room.enter(study, key ?? "");
    return true;
  };
  const opener = (/** @type {(typeof others)[0]} */ choice) => async () => {
    const game = await choice();
    return game && study.open(game).then(() => true);
  };
  for (const open of [key ? inRoom : lesson ? inLesson : puzzle ? inPuzzle : opener(() => gameAt(address)), ...others.map(opener)]) {
    if (await open().catch((error) => notify("news", error.message))) break;
  }
  opening--;
  showAddress(study);
}

/** @param {Study} study */
export function followAddress(study) {
  addEventListener("hashchange", ({ newURL }) => {
    opening++;
    study.act(() => openAt(study, new URL(newURL).hash, []));
  });
  opening++;
  return study.act(async () => {
    await load();
    const migrated = await migrate();
    await openAt(study, location.hash, [() => find(migrated ?? ""), () => allGames()[0], firstGame]);
  });
}
