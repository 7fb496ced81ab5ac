// @ts-check
// The list of stored games.
import { addressOf } from "./addresses.js";
import { html } from "./dom.js";
import { control, counted, dialog, part } from "./elements.js";
import { allGames, find, isUnsaved, remove, save, unreadableCount } from "./library.js";

/** @typedef {import("./library.js").StoredGame} StoredGame */

const SEATS = ["White", "Black", "South", "West", "North", "East"];

/** @type {(game: StoredGame) => string[]} Its name, and then some facts. */
export function describe({ title, record: { game, headers, turns } }) {
  const known = (/** @type {string[]} */ keys) => keys.map((key) => headers[key]).filter((value) => value && value !== "?" && value !== "*");
  const kind = game === "gype" ? "Table Gype" : "5D chess";
  const names = [known(SEATS).join(" – "), title, ...known(["Event", "Board"]), kind].filter(Boolean);
  return [...new Set([names[0], kind]), counted(turns.length, "turn"), ...known(["Result"])];
}

/** @param {import("./study.js").Study} study */
export function attachLibrary(study) {
  /** @type {StoredGame[]} */
  const deleted = [];

  /** @param {StoredGame} game */
  function row(game) {
    const [name, ...facts] = describe(game);
    const isOnShow = game.id === study.game.id;
    const when = isUnsaved(game.id) ? "not saved" : new Date(game.updated).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const link = html("a", { href: addressOf(game), "aria-current": isOnShow, onclick: () => dialog("library-dialog").close() }, name);
    const button = html("button", { type: "button", "aria-label": `Delete ${name}` }, "Delete");
    button.onclick = () => {
      deleted.push(find(game.id) ?? game);
      remove(game.id);
      if (isOnShow) study.act(leaveDeleted);
      else if (isUnsaved(study.game.id)) study.edit(() => {});
      show();
    };
    return html("li", {}, html("div", {}, link, html("small", {}, [...facts, when].join(" · "))), button);
  }

  // The game on show would be saved again at its next step.
  async function leaveDeleted() {
    const [next] = allGames();
    if (next) await study.open(next);
    else await study.configure({}, false).then(() => remove(study.game.id));
    show();
  }

  function show() {
    const unreadable = unreadableCount();
    part("games").replaceChildren(...allGames().map(row));
    part("library-note").textContent = unreadable > 0 ? `Damaged, or from a later version, and left alone: ${counted(unreadable, "game")}.` : "";
    control("restore-game").disabled = deleted.length === 0;
  }

  part("restore-game").onclick = () => {
    const game = deleted.pop();
    if (game && !find(game.id)) save(game);
    show();
  };
  part("library").onclick = () => {
    show();
    dialog("library-dialog").showModal();
  };
}
