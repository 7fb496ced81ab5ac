// Setting up a position.
import { boardAt } from "./boards.js";
import { call, jsonFrom, numberFrom, text } from "./core.js";
import { addressOf, own, Resource } from "./resource.js";

/** A position that may be unsound for now. A 5D board is named as in 5DFEN, such as "0:1:w". */
export class Setup extends Resource {
  /**
   * @param {"chess5d" | "gype"} game
   * @param {string} [fen] Without one, it is empty.
   */
  constructor(game, fen = "") {
    super();
    own(this, numberFrom("setup_open", text(game), text(fen)), "setup_close");
  }

  /**
   * @param {string} square
   * @param {string | null} piece Such as "K*" or "sF".
   * @param {string} [board] Without one, it is the last.
   */
  put(square, piece, board = "") {
    call("setup_put", addressOf(this), text(square), text(piece ?? ""), text(board));
  }

  /** @param {string} board It starts as a copy of the nearest. */
  addBoard(board) {
    call("setup_add_board", addressOf(this), text(board));
  }

  /** @param {string} board */
  removeBoard(board) {
    call("setup_remove_board", addressOf(this), text(board));
  }

  /**
   * @param {"size" | "promotions" | "turn" | "seats" | "rules"} name
   * @param {string} value
   */
  set(name, value) {
    call("setup_set", addressOf(this), text(name), text(value));
  }

  /** @returns {import("./types.js").SetupView} */
  view() {
    return jsonFrom("setup_view", addressOf(this));
  }

  fen() {
    return this.view().fen;
  }

  /** What keeps it from being played, if anything does. */
  problem() {
    return this.view().problem;
  }

  /** What is odd about it, but allowed. */
  warnings() {
    return this.view().warnings;
  }

  /** A new board that starts here. It throws while there is a problem. */
  board() {
    return boardAt(numberFrom("setup_board", addressOf(this)));
  }
}
