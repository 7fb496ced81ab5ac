// @ts-check
// Games coming in and going out: files, pastes, drops and links.
import { begin } from "./addresses.js";
import { html } from "./dom.js";
import { download, fileOf } from "./downloads.js";
import { control, counted, dialog, part } from "./elements.js";
import { copyFrom } from "./invitations.js";
import { describe } from "./library-dialog.js";
import { freshGame, save } from "./library.js";
import { linkTo } from "./links.js";
import { notify } from "./notices.js";
import { enterOwnPuzzles, turnsToMate } from "./puzzles.js";
import { answerTo } from "./retry.js";

/** @typedef {import("./study.js").Study} Study */

/**
 * @typedef {object} ReadGame
 * @property {import("./tree.js").GameRecord} [record]
 * @property {string[]} [warnings]
 * @property {string} [title]
 * @property {string} [error]
 * @property {number} [line]
 * @property {number} [column]
 * @property {string} [excerpt]
 */

/** @param {ReadGame} read */
const faultOf = ({ error, line, column, excerpt }) => (line ? `Line ${line}, column ${column}: ${error}\n${excerpt}` : (error ?? ""));

/** @param {ReadGame} read */
const gameOf = ({ record, title = "" }) => record && freshGame(record, { title });

/** @type {(content: File | string) => Promise<ReadGame[]>} */
async function gamesIn(content) {
  try {
    // A file is read once, so that one which cannot be is not taken for a server that is down.
    const file = new Blob([await new Blob([content]).arrayBuffer()]);
    /** @type {{games: ReadGame[]}} */
    const { games } = await answerTo("read", file);
    const title = typeof content === "string" ? "" : content.name;
    return games.length > 0 ? games.map((each) => ({ ...each, title })) : [{ error: "There is no game in it." }];
  } catch (error) {
    return [{ error: /** @type {Error} */ (error).message }];
  }
}

/**
 * @param {Study} study
 * @param {ReadGame} read
 */
async function openGame(study, read) {
  const game = gameOf(read);
  if (!game) return;
  dialog("open-dialog").close();
  await begin(study, game);
  notify("news", read.warnings?.length ? `The file needed repair: ${read.warnings.join("; ")}.` : null);
}

/**
 * @param {Study} study
 * @param {ReadGame[]} games
 */
function offer(study, games) {
  const good = games.flatMap((each) => gameOf(each) ?? []);
  const addAll = () => study.act(async () => {
    if (!dialog("open-dialog").open) return;
    dialog("open-dialog").close();
    for (const game of good.toReversed()) await save(game);
    part("library").click();
    const repairs = games.flatMap(({ record, warnings = [] }, index) => (record && warnings.length > 0 ? `Game ${index + 1}, ${warnings.join("; ")}.` : []));
    part("library-repairs").textContent = repairs.length > 0 ? `Some games needed repair. ${repairs.join(" ")}` : "";
  });
  const rows = games.map((read, index) => {
    const game = gameOf(read);
    const onclick = () => study.act(() => openGame(study, read));
    const repairs = (game && read.warnings ? read.warnings : []).map((warning) => html("small", {}, ` Repaired at ${warning}.`));
    return html("li", {}, `${index + 1}. `, game ? html("button", { type: "button", onclick }, describe(game).join(", ")) : faultOf(read), ...repairs);
  });
  const puzzles = games.flatMap(({ record }) => (record && turnsToMate(record) ? record : []));
  const solve = () => study.act(() => enterOwnPuzzles(study, puzzles).then(() => dialog("open-dialog").close()));
  part("file-games").replaceChildren(
    ...(puzzles.length > 0 ? [html("p", {}, html("button", { type: "button", onclick: solve }, `Solve ${counted(puzzles.length, "puzzle")}`))] : []),
    html("p", {}, `There ${games.length > 1 ? "are" : "is"} ${counted(games.length, "game")}. Choose one, or `, html("button", { type: "button", onclick: addAll }, `add ${counted(good.length, "game")} to the library`)),
    html("ol", {}, ...rows),
  );
}

/**
 * @param {Study} study
 * @param {(File | string)[]} contents
 */
const openAll = (study, contents) =>
  study.act(async () => {
    const games = (await Promise.all(contents.map(gamesIn))).flat();
    const isFault = games.length === 1 && !games[0].record;
    part("file-error").hidden = !isFault;
    part("file-error").textContent = isFault ? faultOf(games[0]) : "";
    part("file-games").replaceChildren();
    // To open a puzzle as a game would show its solution.
    if (games.length > 1 || (games[0]?.record && turnsToMate(games[0].record))) offer(study, games);
    else if (!isFault) return openGame(study, games[0]);
    if (!dialog("open-dialog").open) dialog("open-dialog").showModal();
  });

/** @param {Study} study */
async function share(study) {
  control("link").value = await linkTo(await fileOf(study.game));
  part("copy-link").textContent = "Copy";
  dialog("share-dialog").showModal();
  control("link").select();
}

/** @param {Event} event */
const isInText = ({ target }) => target instanceof Element && target.closest("textarea, input:not([type=checkbox], [type=file])") !== null;

/** @param {Study} study */
export function attachFiles(study) {
  part("open").onclick = () => dialog("open-dialog").showModal();
  part("load").onclick = () => openAll(study, [control("pasted").value]);
  control("file").onchange = () => {
    const files = [...(control("file").files ?? [])];
    if (files.length > 0) openAll(study, files).then(() => (control("file").value = ""));
  };
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0 && isInText(event)) return;
    event.preventDefault();
    openAll(study, files.length > 0 ? files : [event.dataTransfer?.getData("text") ?? ""]);
  };
  document.onpaste = (event) => {
    const files = [...(event.clipboardData?.files ?? [])];
    if (!isInText(event)) openAll(study, files.length > 0 ? files : [event.clipboardData?.getData("text") ?? ""]);
  };
  part("download").onclick = () => study.act(() => download([study.game]));
  part("share").onclick = () => study.act(() => share(study));
  part("copy-link").onclick = () => copyFrom(control("link"), part("copy-link"));
}
