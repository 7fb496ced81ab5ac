// Game files, and a game as a tree of turns. The tree itself is in the core.
import { Board, boardAt } from "./boards.js";
import { call, invoke, jsonFrom, memory, numberFrom, text, textAt, textFrom, whole, withMemory } from "./core.js";
import { InputError, RecordError } from "./errors.js";
import { addressOf, own, Resource } from "./resource.js";
import { utf8Of } from "./text.js";

const [PGN, FULL_PGN, JSON_FORM] = [0, 1, 2];

/** @type {WeakMap<GameNode, {game: Game, number: number}>} */
const places = new WeakMap();
/** @type {WeakMap<Game, Map<number, GameNode>>} So that a node is always the same object. */
const nodes = new WeakMap();

/** @param {GameNode} node */
const placeOf = (node) => places.get(node) ?? { game: /** @type {Game} */ (node), number: 0 };

/** @type {(node: GameNode) => [record: number, node: number]} */
const inCore = (node) => [addressOf(placeOf(node).game), placeOf(node).number];

/** @param {GameNode} node */
const fieldsOf = (node) => jsonFrom("record_node_json", ...inCore(node));

/** @type {(node: GameNode, edit: object) => void} One of the edits that a page asks for. */
export const edit = (node, edit) => void textFrom("record_edit", inCore(node)[0], JSON.stringify({ node: inCore(node)[1], ...edit }));

/** @type {(relative: GameNode, number: number) => GameNode} */
function nodeNumbered(relative, number) {
  const { game } = placeOf(relative);
  const known = nodes.get(game) ?? new Map([[0, /** @type {GameNode} */ (game)]]);
  const node = known.get(number) ?? new GameNode();
  nodes.set(game, known.set(number, node));
  places.set(node, { game, number });
  return node;
}

/** @type {(parent: GameNode, variation: GameNode | number) => GameNode} */
function childOf({ variations }, variation) {
  const child = typeof variation === "number" ? variations.at(variation) : variations.find((each) => each === variation);
  if (!child) throw new InputError("that is not among this node's variations");
  return child;
}

/** The position after one turn. It lasts as long as its game. */
export class GameNode extends Resource {
  /** @returns {string} The turn in the protocol's spelling, with Gype's rolls. */
  get move() {
    return fieldsOf(this).move;
  }

  /** @returns {GameNode | null} */
  get parent() {
    const { parent } = fieldsOf(this);
    return parent < 0 ? null : nodeNumbered(this, parent);
  }

  /** @returns {GameNode[]} The first goes on with the line, unless the game ended here. Then all are analysis. */
  get variations() {
    return fieldsOf(this).variations.map((/** @type {number} */ number) => nodeNumbered(this, number));
  }

  /** @returns {string} */
  get comment() {
    return fieldsOf(this).comment;
  }

  set comment(comment) {
    call("record_annotate", ...inCore(this), null, text(comment), null, 0);
  }

  /** @returns {string} */
  get startingComment() {
    return fieldsOf(this).starting_comment;
  }

  set startingComment(comment) {
    call("record_annotate", ...inCore(this), text(comment), null, null, 0);
  }

  /** @returns {readonly number[]} */
  get nags() {
    return Object.freeze(fieldsOf(this).nags);
  }

  set nags(nags) {
    edit(this, { edit: "annotate", nags: Array.from(nags, (nag) => whole("a NAG", nag)) });
  }

  /** @returns {readonly {comment: string, nags: number[]}[]} Of each of a 5D turn's moves but the last, if any has notes. */
  get moveNotes() {
    return Object.freeze(fieldsOf(this).move_notes);
  }

  set moveNotes(notes) {
    edit(this, { edit: "annotate", move_notes: notes });
  }

  /** @returns {string | null} Such as "1-0", if the game ended with this turn. */
  get result() {
    return fieldsOf(this).result;
  }

  /** @returns {string | null} Why it ended, if the record says. */
  get termination() {
    return fieldsOf(this).termination;
  }

  game() {
    return placeOf(this).game;
  }

  /** A new board at this node. */
  board() {
    return boardAt(numberFrom("record_board", ...inCore(this)));
  }

  /** This node's turn as a record has it. */
  san() {
    return textFrom("record_san", ...inCore(this));
  }

  /** @returns {number} */
  ply() {
    return fieldsOf(this).ply;
  }

  /** @returns {GameNode | null} There is none after the game has ended. */
  next() {
    const { next } = fieldsOf(this);
    return next < 0 ? null : nodeNumbered(this, next);
  }

  mainline() {
    const line = [];
    for (let node = this.next(); node; node = node.next()) line.push(node);
    return line;
  }

  mainlineMoves() {
    return this.mainline().map((node) => node.move);
  }

  /** @returns {GameNode} */
  end() {
    return this.mainline().at(-1) ?? this;
  }

  /**
   * The first one added is the main line. A turn that is there already gives its node.
   * @param {string} turn In either spelling.
   */
  addVariation(turn) {
    return nodeNumbered(this, numberFrom("record_add", ...inCore(this), text(turn)));
  }

  /** @param {GameNode | number} variation A node or its index. What follows it goes with it. */
  removeVariation(variation) {
    call("record_remove", ...inCore(childOf(this, variation)));
  }

  /** @param {GameNode | number} variation A node or its index. The others keep their order. */
  promoteToMain(variation) {
    call("record_promote", ...inCore(childOf(this, variation)));
  }
}

/** The root of a tree: headers, a start and its turns. */
export class Game extends GameNode {
  /** @type {RecordError[]} One for each repair that its file needed. */
  warnings = [];

  /** @param {Board} board Its start and its finished turns. */
  static fromBoard(board) {
    return own(new Game(), numberFrom("record_open", addressOf(board, Board)), "record_close");
  }

  /** "chess5d", "gype" or "chess". */
  get kind() {
    const board = this.board();
    const name = textFrom("game_name", addressOf(board));
    board.dispose();
    return name;
  }

  /** @returns {Readonly<Record<string, string>>} */
  get headers() {
    return withMemory((place) => {
      const slots = place(new Uint8Array(8));
      for (const items = []; ; ) {
        call("record_header", addressOf(this), items.length, slots, slots + 4);
        const item = [slots, slots + 4].map((slot) => textAt(memory().getUint32(slot, true)));
        if (!item[0]) return Object.freeze(Object.fromEntries(items));
        items.push(item);
      }
    });
  }

  /**
   * @param {string} key
   * @param {string | null} value Null removes it.
   */
  setHeader(key, value) {
    call("record_set_header", addressOf(this), text(key), value === null ? null : text(value));
  }

  /** @param {{full?: boolean}} [options] The full form spells out every 5D move, for other programs. */
  toPgn({ full = false } = {}) {
    return textFrom("record_write", addressOf(this), full ? FULL_PGN : PGN);
  }

  /** The whole tree, as Python's `to_dict()`. `readGames` takes it back as text. */
  toJSON() {
    return jsonFrom("record_write", addressOf(this), JSON_FORM);
  }

  toString() {
    return this.toPgn();
  }
}

/** @type {(reader: number) => RecordError[]} */
const remarksOf = (reader) => jsonFrom("reader_remarks", reader).map((/** @type {any} */ remark) => new RecordError(remark));

/**
 * Every game in a file or a share link. Give its bytes where its encoding is not known.
 * @param {string | Uint8Array | ArrayBuffer} file
 * @param {object} [options]
 * @param {"chess5d" | "gype" | "chess"} [options.game] In place of a guess.
 * @param {boolean} [options.strict] A repair is an error.
 * @param {(error: RecordError) => void} [options.onError] It gets each bad game's error, which is otherwise thrown.
 */
export function readGames(file, { game, strict = false, onError } = {}) {
  const bytes = utf8Of(file);
  const reader = numberFrom("reader_open", bytes, bytes.length, text(game ?? ""), Boolean(strict));
  /** @type {Game[]} */
  const games = [];
  try {
    for (;;) {
      try {
        const record = numberFrom("reader_next", reader);
        if (record === 0) return games;
        games.push(Object.assign(own(new Game(), record, "record_close"), { warnings: remarksOf(reader) }));
      } catch (failure) {
        const [error] = remarksOf(reader);
        if (!error || !onError) throw error ?? failure;
        onError(error);
      }
    }
  } catch (error) {
    for (const each of games) each.dispose();
    throw error;
  } finally {
    invoke("reader_close", reader);
  }
}
