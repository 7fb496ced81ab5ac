// Game files, and a game as a tree of turns. The tree itself is in the core.
import { Board, boardAt } from "./boards.js";
import { call, invoke, jsonFrom, numberFrom, text, textAt, textFrom, whole, withMemory } from "./core.js";
import { InputError, RecordError } from "./errors.js";
import { addressOf, own, Resource } from "./resource.js";
import { NODE, numbersAt, read, REMARK, textsAt } from "./structs.js";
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
const fieldsOf = (node) => read(NODE, numberFrom("record_node", ...inCore(node)));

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
  /** The turn in the protocol's spelling, with Gype's rolls. */
  get move() {
    return textAt(fieldsOf(this).turn);
  }

  /** @returns {GameNode | null} */
  get parent() {
    const { parent } = fieldsOf(this);
    return parent < 0 ? null : nodeNumbered(this, parent);
  }

  /** @returns {GameNode[]} The first is the main line. */
  get variations() {
    const { variations, variation_count: count } = fieldsOf(this);
    return numbersAt(variations, count).map((number) => nodeNumbered(this, number));
  }

  get comment() {
    return textAt(fieldsOf(this).comment);
  }

  set comment(comment) {
    call("record_annotate", ...inCore(this), null, text(comment), null, 0);
  }

  get startingComment() {
    return textAt(fieldsOf(this).starting_comment);
  }

  set startingComment(comment) {
    call("record_annotate", ...inCore(this), text(comment), null, null, 0);
  }

  /** @returns {readonly number[]} */
  get nags() {
    const { nags, nag_count: count } = fieldsOf(this);
    return Object.freeze(numbersAt(nags, count));
  }

  set nags(nags) {
    const values = Int32Array.from(nags, (nag) => whole("a NAG", nag));
    call("record_annotate", ...inCore(this), null, null, new Uint8Array(values.buffer), values.length);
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

  ply() {
    let count = 0;
    for (let node = this.parent; node; node = node.parent) count++;
    return count;
  }

  /** @returns {GameNode | null} */
  next() {
    return this.variations[0] ?? null;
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
        const item = textsAt(slots, 2);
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

/** @param {number} reader */
function remarksOf(reader) {
  for (const remarks = []; ; ) {
    const address = invoke("reader_remark", reader, remarks.length);
    if (address === 0) return remarks;
    const { line, column, cause, excerpt } = read(REMARK, address);
    remarks.push(new RecordError({ line, column, cause: textAt(cause), excerpt: textAt(excerpt) }));
  }
}

/**
 * Every game in a file. Give its bytes where its encoding is not known.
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
