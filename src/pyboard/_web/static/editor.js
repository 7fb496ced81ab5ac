// @ts-check
// Setting up a position. The core makes each change, and says what is still wrong.
import { begin } from "./addresses.js";
import { html, icon } from "./dom.js";
import { control, dialog, part } from "./elements.js";
import { emptyRecord, freshGame } from "./library.js";
import { pieceDrawing } from "./multiverse-drawing.js";
import { pieceName, PIECES } from "./pieces.js";
import { answerTo } from "./retry.js";
import { cellAt, die, FACES } from "./table.js";

/** @typedef {import("../../../js/types.js").SetupView} SetupView */
/** @typedef {"chess5d" | "gype"} GameName */

/** @type {Record<string, string>} */
const SEATS = { s: "South", w: "West", n: "North", e: "East" };
/** @type {Record<GameName, string[]>} */
const PALETTES = {
  chess5d: [...Object.keys(PIECES), ...Object.keys(PIECES).map((letter) => letter.toLowerCase())],
  gype: Object.keys(SEATS).flatMap((seat) => Object.keys(FACES).map((face) => seat + face)),
};

/** @type {(game: GameName, piece: string) => string} */
function nameOf(game, piece) {
  if (!piece) return "empty";
  if (game === "gype") return `${SEATS[piece[0]]}'s ${/** @type {Record<string, string[]>} */ (FACES)[piece[1]][0]}`;
  return `${pieceName(piece[0])}${piece[1] ? ", unmoved" : ""}`;
}

/** @type {(game: GameName, piece: string) => Element[]} */
const pictureOf = (game, piece) => (piece ? [icon(game === "gype" ? die(/** @type {any} */ (piece), 0, 0) : pieceDrawing(piece[0], 0, 0))] : []);

export class Editor {
  /** @type {GameName} */
  #game = "chess5d";
  /** @type {SetupView} */
  #setup = { fen: "", position: null, problem: null, warnings: [] };
  #brush = "";
  #board = "";
  /** The position that the editor was last opened on. While that is on show, it keeps its work. */
  #origin = "";
  #study;

  /** @param {import("./study.js").Study} study */
  constructor(study) {
    this.#study = study;
    const on = (/** @type {string} */ id, /** @type {"onclick" | "onchange" | "oninput"} */ event, /** @type {() => unknown} */ action) => {
      part(id)[event] = () => study.act(action);
    };
    const boardName = () => ["new-line", "new-turn", "new-colour"].map((id) => control(id).value.trim()).join(":");
    const rules = () => ["chaos", "noblock"].filter((rule) => control(`edit-${rule}`).checked).join();
    on("edit", "onclick", () => this.#open());
    on("edit-game", "onchange", () => this.#loadStart(/** @type {GameName} */ (control("edit-game").value)));
    on("edit-reset", "onclick", () => this.#loadStart(this.#game));
    on("edit-clear", "onclick", () => this.#change({ fen: "", set: this.#settings() }));
    on("edit-text", "oninput", () => this.#change({ fen: control("edit-text").value }, true));
    on("add-board", "onclick", () => this.#change({ add: [boardName()] }));
    on("remove-board", "onclick", () => this.#change({ remove: [this.#board] }));
    on("edit-start", "onclick", () => this.#start());
    for (const [id, name] of Object.entries({ size: "size", promotions: "promotions", colour: "turn", turn: "turn", seats: "seats" })) {
      part(`edit-${id}`).onchange = () => {
        const { value } = control(`edit-${id}`);
        study.act(() => this.#change({ set: { [name]: value } }));
      };
    }
    for (const rule of ["chaos", "noblock"]) on(`edit-${rule}`, "onchange", () => this.#change({ set: { rules: rules() } }));
  }

  async #open() {
    const { view: { fen, promotions }, game: { record } } = this.#study;
    if (fen !== this.#origin) await this.#load(record.game, fen, promotions);
    this.#origin = fen;
    dialog("edit-dialog").showModal();
  }

  /** @param {GameName} game A table keeps its seats and its rules. */
  async #loadStart(game) {
    const { seats = "sn", rules = ["noblock"] } = this.#setup;
    const { start } = await answerTo("new", { game, players: seats.length, rules });
    await this.#load(game, (await answerTo("view", { game, start })).fen);
  }

  /**
   * @param {GameName} game
   * @param {string} fen
   */
  #load(game, fen, promotions = "Q") {
    [this.#game, this.#brush, this.#board] = [game, PALETTES[game][0], ""];
    this.#setup = { fen, position: null, problem: null, warnings: [], promotions };
    control("edit-game").value = dialog("edit-dialog").dataset.editing = game;
    return this.#change({});
  }

  /** What an empty board keeps. */
  #settings() {
    const { size, turn, seats, rules } = this.#setup;
    return size ? { size: size.join("x"), turn } : { turn, seats, rules: rules?.join() };
  }

  /**
   * @param {{fen?: string, set?: object, add?: string[], remove?: string[], put?: object}} change
   * @param {boolean} [isTyped] The text stays as the person has it.
   */
  async #change({ set, ...change }, isTyped = false) {
    const { fen, promotions, boards = [] } = this.#setup;
    const kept = this.#game === "chess5d" ? { promotions } : {};
    const answer = await answerTo("setup", { game: this.#game, fen, board: this.#board || undefined, set: { ...kept, ...set }, ...change });
    if (!answer.error) this.#setup = answer;
    const names = this.#setup.boards?.map(({ name }) => name) ?? [];
    const added = change.add && names.findLast((name) => !boards.some((each) => each.name === name));
    this.#board = added ?? (names.includes(this.#board) ? this.#board : (names.at(-1) ?? ""));
    if (!isTyped) control("edit-text").value = this.#setup.fen;
    part("edit-problem").textContent = answer.error ?? this.#setup.problem ?? "";
    part("edit-warnings").textContent = this.#setup.warnings.join(". ");
    control("edit-start").disabled = this.#setup.position === null || (isTyped && Boolean(answer.error));
    this.#show();
  }

  async #start() {
    const { position } = this.#setup;
    if (position === null || control("edit-start").disabled) return;
    dialog("edit-dialog").close();
    await begin(this.#study, freshGame(emptyRecord(this.#game, position), { title: "A set-up position" }));
  }

  /** @returns {{name: string | null, piece: string, isDark: boolean}[][]} From the top. */
  #squares() {
    const { size: [files, ranks] = [10, 10], boards, dice } = this.#setup;
    const pieces = boards?.find(({ name }) => name === this.#board)?.pieces;
    return Array.from({ length: ranks }, (_, row) => Array.from({ length: files }, (_, file) => {
      const rank = ranks - 1 - row;
      const name = pieces ? "abcdefgh"[file] + (rank + 1) : cellAt(file, rank);
      return { name, piece: pieces?.[8 * rank + file] ?? dice?.[name ?? ""] ?? "", isDark: Boolean(pieces) && (file + rank) % 2 === 0 };
    }));
  }

  /** @param {string} square A piece that is already there is taken off. */
  #paint(square) {
    const brush = this.#brush + (this.#game === "chess5d" && this.#brush && control("edit-unmoved").checked ? "*" : "");
    this.#study.act(() => {
      const there = this.#squares().flat().find(({ name }) => name === square)?.piece;
      return this.#change({ put: { [square]: there === brush ? "" : brush } });
    });
  }

  #show() {
    const game = this.#game;
    const { size, promotions, boards = [], turn, seats, rules } = this.#setup;
    const focused = document.activeElement?.id;
    const chooser = (/** @type {string} */ id, /** @type {string} */ label, /** @type {boolean} */ isChosen, /** @type {() => void} */ choose, /** @type {unknown[]} */ content) =>
      html("button", { id, type: "button", "aria-label": label, title: label, "aria-pressed": isChosen, onclick: () => (choose(), this.#show()) }, ...content);
    const squares = this.#squares();
    part("edit-board").style.setProperty("--files", String(squares[0].length));
    part("edit-board").style.setProperty("--ranks", String(squares.length));
    const cellOf = (/** @type {(typeof squares)[0][0]} */ { name, piece, isDark }) => {
      if (!name) return html("span");
      const label = `${name}, ${nameOf(game, piece)}`;
      const style = [isDark && "is-dark", piece.endsWith("*") && "is-unmoved"].filter(Boolean).join(" ");
      return html("button", { id: `square-${name}`, type: "button", class: style, "aria-label": label, title: label, onclick: () => this.#paint(name) }, ...pictureOf(game, piece));
    };
    part("edit-board").replaceChildren(
      ...squares.flatMap((row, index) => [html("span", {}, squares.length - index), ...row.map(cellOf)]),
      ...[..." abcdefghij".slice(0, squares[0].length + 1)].map((file) => html("span", {}, file)),
    );
    part("palette").replaceChildren(...[...PALETTES[game], ""].map((piece) =>
      chooser(`brush-${piece}`, piece ? nameOf(game, piece) : "Remove", piece === this.#brush, () => (this.#brush = piece), piece ? pictureOf(game, piece) : ["Remove"])));
    part("edit-boards").replaceChildren(...boards.map(({ name }) => chooser(`board-${name}`, name, name === this.#board, () => (this.#board = name), [name])));
    control("remove-board").disabled = boards.length < 2;
    for (const [name, value] of Object.entries({ size: size?.join("x"), promotions, colour: turn, turn, seats })) control(`edit-${name}`).value = value ?? "";
    for (const rule of ["chaos", "noblock"]) control(`edit-${rule}`).checked = rules?.includes(rule) ?? false;
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }
}
