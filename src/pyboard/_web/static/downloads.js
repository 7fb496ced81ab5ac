// @ts-check
// Games as files.
import { html } from "./dom.js";
import { upgraded } from "./migration.js";
import { answerTo } from "./retry.js";

/** @typedef {import("./library.js").StoredGame} StoredGame */

/** @type {(game: StoredGame) => Promise<string>} */
export async function fileOf(stored) {
  const { text, error } = await answerTo("write", JSON.stringify((await upgraded(stored)).game.record));
  if (error) throw new Error(error);
  return text;
}

/** @param {StoredGame[]} games They go into one file. */
export async function download(games) {
  const texts = [];
  for (const game of games) texts.push(await fileOf(game));
  const href = URL.createObjectURL(new Blob([texts.join("\n")], { type: "text/plain" }));
  const ending = games.every(({ record }) => record.game === "gype") ? "gype" : "5dpgn";
  html("a", { href, download: `${games.length > 1 ? "games" : "game"}.${ending}` }).click();
  URL.revokeObjectURL(href);
}
