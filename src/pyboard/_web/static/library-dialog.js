// @ts-check
// The list of stored games.
import { addressOf, firstGame } from "./addresses.js";
import { html } from "./dom.js";
import { download } from "./downloads.js";
import { control, counted, dialog, part } from "./elements.js";
import { allGames, find, isUnsaved, onChangeElsewhere, remove, save, unreadable } from "./library.js";

/** @typedef {import("./library.js").StoredGame} StoredGame */

const SEATS = ["White", "Black", "South", "West", "North", "East"];

/** @type {(game: StoredGame) => string[]} Its name, and then some facts. */
export function describe({ title, record: { game, headers, turns } }) {
  const known = (/** @type {string[]} */ keys) => keys.map((key) => headers[key]).filter((value) => value && value !== "?" && value !== "*");
  const kind = game === "gype" ? "Table Gype" : "5D chess";
  const names = [known(SEATS).join(" – "), title, ...known(["Event", "Board"]), kind].filter(Boolean);
  return [...new Set([names[0], kind]), counted(turns.length, "turn"), ...known(["Result"])];
}

/** @type {(game: StoredGame, words: string[]) => boolean} */
function matches(game, words) {
  const text = [...describe(game), game.title, ...Object.values(game.record.headers), game.record.comment].join(" ").toLowerCase();
  return words.every((word) => text.includes(word));
}

/** @param {import("./study.js").Study} study */
export function attachLibrary(study) {
  /** @type {StoredGame[][]} */
  const deleted = [];
  /** @type {Set<string>} */
  const ticked = new Set();
  const listed = () => allGames().filter((game) => matches(game, control("library-search").value.toLowerCase().split(/\s+/)));
  const chosen = () => listed().filter(({ id }) => ticked.has(id));

  /** @param {string[]} ids */
  const discard = (ids) => study.act(async () => {
    const games = ids.flatMap((id) => find(id) ?? []);
    // The game on show is left first, or its engine would save it again.
    if (ids.includes(study.game.id) && !study.isInRoom) await study.open(allGames().find(({ id }) => !ids.includes(id)) ?? (await firstGame()));
    await remove(ids);
    deleted.push(games);
    for (const id of ids) ticked.delete(id);
    show();
  });

  /** @param {StoredGame} game */
  function row(game) {
    const [name, ...facts] = describe(game);
    const when = isUnsaved(game.id) ? "not saved" : new Date(game.updated).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const link = html("a", { href: addressOf(game), "aria-current": game.id === study.game.id, onclick: () => dialog("library-dialog").close() }, name);
    const box = html("input", { type: "checkbox", "aria-label": `Choose ${name}`, ...(ticked.has(game.id) && { checked: "" }) });
    box.onchange = () => {
      if (!ticked.delete(game.id)) ticked.add(game.id);
      showButtons();
    };
    const button = html("button", { type: "button", "aria-label": `Delete ${name}`, onclick: () => discard([game.id]) }, "Delete");
    return html("li", {}, box, html("div", {}, link, html("small", {}, [...facts, when].join(" · "))), button);
  }

  function showButtons() {
    const count = chosen().length;
    control("choose-all").checked = count > 0 && count === listed().length;
    control("delete-chosen").disabled = count === 0;
    part("download-games").textContent = count > 0 ? `Download ${counted(count, "game")}` : "Download all";
    control("restore-game").disabled = deleted.length === 0;
  }

  function show() {
    part("games").replaceChildren(...listed().map(row));
    part("library-note").textContent = unreadable.size > 0 ? `Damaged, or from a later version, and left alone: ${counted(unreadable.size, "game")}.` : "";
    showButtons();
  }

  onChangeElsewhere(() => dialog("library-dialog").open && show());
  part("library-search").oninput = show;
  part("library-search").onkeydown = (event) => event.key !== "Enter";
  part("choose-all").onchange = () => {
    ticked.clear();
    if (control("choose-all").checked) for (const { id } of listed()) ticked.add(id);
    show();
  };
  part("delete-chosen").onclick = () => discard(chosen().map(({ id }) => id));
  part("download-games").onclick = () => study.act(() => download(chosen().length > 0 ? chosen() : allGames()));
  part("restore-game").onclick = () => study.act(async () => {
    for (const game of deleted.pop() ?? []) if (!find(game.id)) await save(game);
    show();
  });
  part("library").onclick = () => {
    control("library-search").value = part("library-repairs").textContent = "";
    ticked.clear();
    show();
    dialog("library-dialog").showModal();
  };
}
