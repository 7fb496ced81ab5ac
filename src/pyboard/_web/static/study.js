// @ts-check
// What a tab shows of its game, and what a person can do to it. Looking at a game never changes it.
import { GameFile } from "./game-file.js";
import * as library from "./library.js";
import { LocalReferee } from "./local-referee.js";
import { notify, showError } from "./notices.js";
import { keepPlace, placeIn } from "./places.js";
import { answerTo } from "./retry.js";
import { endOf, isInTree, isPastEnd, keyOf, lineTo, nodeAt, pathTo, siblingsOf, treeOf } from "./tree.js";

/** @typedef {import("./tree.js").Node} Node */
/** @typedef {import("./library.js").StoredGame} StoredGame */

/**
 * @typedef {object} View The fields of the core's view that both games have, and any others.
 * @property {number} seat
 * @property {number} ply
 * @property {string[]} seat_names
 * @property {string} fen
 * @property {string} [seats]
 * @property {string} [promotions]
 * @property {{move: string, san: string, label: string}[]} [book]
 * @property {string | null} [why_not_submit]
 * @property {{rule: string, winner: number} | null} outcome
 */

/** @type {(game: StoredGame, node: Node, pending: string[]) => object} */
function requestFor({ record: { game, start }, seed }, node, pending) {
  const words = lineTo(node).flatMap(({ turn }) => (game === "gype" ? turn.move : [...turn.move.split(" "), "submit"]));
  return { game, start, seed, words: [...words, ...pending] };
}

/** @type {(game: StoredGame, isKept: (key: string) => boolean) => Partial<StoredGame>} */
const withDrafts = ({ drafts }, isKept) => ({ drafts: Object.fromEntries(Object.entries(drafts).filter(([key]) => isKept(key))) });

export class Study {
  file = new GameFile(library.freshGame(library.emptyRecord("chess5d", ""), {}), false);
  node = this.root;
  /** The turn that a comment or a mark goes on. An engine's move leaves it on the person's. */
  noted = this.root;
  /** @type {View} */
  view = { seat: 0, ply: 0, seat_names: [], fen: "", outcome: null };
  /** @type {string[]} The moves of the unfinished turn on show. */
  pending = [];
  /** Engines play and clocks run while the game is live. They wait while a person looks through it. */
  isLive = false;
  /** @type {import("./room.js").Room | null} It stays after its game is over, for a rematch. */
  room = null;
  /** @type {import("./lessons.js").Lesson | null} */
  lesson = null;
  /** @type {import("./puzzles.js").Puzzle | null} */
  puzzle = null;
  /** @type {string[]} The moves that the loser tries after the end. They are never saved. */
  #tried = [];
  #local = new LocalReferee(this);
  /** @type {Node | null} Play from here replaces what was taken back. */
  #retractedTo = null;
  /** @type {{earlier: import("./tree.js").GameRecord, earlier_path: number[]}[]} */
  #deleted = [];
  #queue = Promise.resolve();
  #listeners;

  /** @param {{onPosition: (isNewGame: boolean) => void, onSave: () => void}} listeners */
  constructor(listeners) {
    this.#listeners = listeners;
    library.onChangeElsewhere((id) => id === this.game.id && !this.isInRoom && this.act(() => this.#followOtherTab()));
  }

  get game() {
    return this.file.game;
  }

  get root() {
    return this.file.root;
  }

  get isOpen() {
    return this.view.seat_names.length > 0;
  }

  /** Whether the game on show is being played in a room. Only its referee can change it. */
  get isInRoom() {
    return this.room !== null && !this.room.isOver;
  }

  get referee() {
    return this.room && !this.room.isOver ? this.room : this.#local;
  }

  /** The position on show, as the core takes it. */
  get request() {
    return requestFor(this.game, this.node, this.pending);
  }

  /** @param {Node} node */
  requestAt(node) {
    return requestFor(this.game, node, []);
  }

  get isOver() {
    return this.view.outcome !== null && this.view.outcome.rule !== "unknown";
  }

  /** Whether the game goes on from the turn on show. */
  get isInPlay() {
    return this.isLive && !this.isOver && !isPastEnd(this.node);
  }

  get isArranging() {
    return this.game.arranging.length > 0;
  }

  /** The seat that has to act, which before play is the one that orders its dice. */
  get seat() {
    return this.game.arranging[0] ?? this.view.seat;
  }

  get awaitsEngine() {
    return !this.isInRoom && this.isInPlay && this.playerOf(this.seat) !== library.PERSON;
  }

  get awaitsPerson() {
    if (this.puzzle && lineTo(this.node).length % 2 === 1) return false;
    return this.isInRoom ? this.isLive && Boolean(this.room?.awaitsMe) : !this.isOver && !this.awaitsEngine;
  }

  /** After a mate a piece can still be moved, to see why that fails. */
  get mayMove() {
    return this.awaitsPerson || (this.isOver && !this.isInRoom);
  }

  get canRestore() {
    return this.#deleted.length > 0;
  }

  /** @param {number} seat */
  playerOf(seat) {
    return this.game.players[seat] ?? library.PERSON;
  }

  /** @param {number} depth Of a turn, from 1. */
  placeOfTurn(depth) {
    const { seat, ply, seat_names: { length: seats } } = this.view;
    const count = (((seat - ply) % seats) + seats) % seats + depth - 1;
    return { round: Math.floor(count / seats) + 1, seat: count % seats };
  }

  /**
   * Everything that changes the position goes through here, so each action meets what those before it have left.
   * That includes notes, which do not queue here because they must not wait for the engine.
   * @param {() => unknown} action
   */
  act(action) {
    document.body.setAttribute("aria-busy", "true");
    const queued = this.#queue.then(() => this.file.settled()).then(action).then(() => {}, showError).finally(() => {
      document.body.setAttribute("aria-busy", String(queued !== this.#queue));
    });
    return (this.#queue = queued);
  }

  /**
   * @param {StoredGame} stored
   * @param {{room?: Study["room"], lesson?: Study["lesson"], puzzle?: Study["puzzle"], isKept?: boolean}} [options]
   */
  async open(stored, { room = null, lesson = null, puzzle = null, isKept = true } = {}) {
    const file = await GameFile.opened(stored, isKept);
    const { node, isLive } = placeIn(file, isKept);
    const pending = file.game.drafts[keyOf(node)] ?? [];
    const view = await answerTo("view", requestFor(file.game, node, pending));
    if (room !== this.room) this.room?.leave();
    this.file.onChange = () => {};
    file.onChange = () => this.#listeners.onSave();
    Object.assign(this, { file, node, noted: node, view, pending, isLive, room, lesson, puzzle });
    [this.#retractedTo, this.#deleted, this.#tried] = [null, [], []];
    keepPlace(this.game, node, isLive);
    await this.#local.arrive(true);
    this.#listeners.onSave();
    this.#listeners.onPosition(true);
  }

  /**
   * @param {Node} node
   * @param {{isLive?: boolean, keepsNoted?: boolean}} [options]
   */
  async goTo(node, { isLive = node.children.length === 0, keepsNoted = false } = {}) {
    // A click on a move of the last game may still have been waiting.
    if ((lineTo(node)[0]?.parent ?? node) !== this.root) return;
    while (node.parent && !isInTree(node)) [node, isLive] = [node.parent, false];
    if (node !== this.node) this.#tried = [];
    const pending = this.game.drafts[keyOf(node)] ?? this.#tried;
    const view = await answerTo("view", requestFor(this.game, node, pending));
    if (node !== this.#retractedTo) this.#retractedTo = null;
    Object.assign(this, { node, view, pending, isLive, noted: keepsNoted && isInTree(this.noted) ? this.noted : node });
    keepPlace(this.game, node, isLive);
    await this.#local.arrive(false);
    notify("error", null);
    this.#listeners.onSave();
    this.#listeners.onPosition(false);
  }

  /** Shows the same turn again, after a change to the game. */
  refresh(isLive = this.isLive) {
    return this.goTo(this.node, { isLive, keepsNoted: true });
  }

  /** @param {"first" | "back" | "forward" | "last" | "above" | "below"} way */
  async step(way) {
    const { node } = this;
    const beside = (/** @type {number} */ offset) => siblingsOf(node)[siblingsOf(node).indexOf(node) + offset];
    const next = { first: this.root, back: node.parent, forward: node.children[0], last: endOf(node), above: beside(-1), below: beside(1) }[way];
    if (next && next !== node) await this.goTo(next);
  }

  /** @param {string[]} words The moves so far of a 5D turn. They wait at their turn while the person looks elsewhere. */
  async draft(words) {
    if (this.isOver) return this.#try(words);
    const key = keyOf(this.node);
    await this.file.write((game) => ({
      path: pathTo(this.node),
      ...(words.length > 0 ? { drafts: { ...game.drafts, [key]: words } } : withDrafts(game, (each) => each !== key)),
    }));
    await this.refresh();
  }

  /** @param {string[]} words */
  #try(words) {
    this.#tried = words;
    return this.refresh();
  }

  /**
   * Finishes the turn on show, and plays any more.
   * @param {string[]} turns
   * @param {{isLive?: boolean, isEngines?: boolean}} [options]
   */
  async play(turns, { isLive = true, isEngines = false } = {}) {
    const whole = turns.with(0, [...this.pending, turns[0]].join(" ").trim());
    if (this.isInRoom) return this.room?.play(whole[0]);
    const [key, replaces] = [keyOf(this.node), this.node === this.#retractedTo];
    const finished = (/** @type {StoredGame} */ game) => withDrafts(game, (each) => each !== key);
    const node = isLive && whole.length === 1 && !isPastEnd(this.node)
      ? await this.#local.ask({ action: "play", seat: this.view.seat, turn: whole[0], replaces }, finished)
      : await this.change(() => ({ edit: "play", turns: whole, replaces }), finished);
    // The turn that was taken back may have been played again. The game then goes on in its place.
    this.#retractedTo = replaces && isLive ? node : null;
    await this.goTo(node, { isLive, keepsNoted: isEngines });
  }

  /** To the start of a person's last turn or, with no person, of the last. What follows stays, as a variation. */
  async takeBack() {
    if (this.pending.length > 0) return this.draft([]);
    const line = lineTo(this.node);
    const turn = line.findLast((_, index) => this.playerOf(this.placeOfTurn(index + 1).seat) === library.PERSON) ?? this.node;
    this.#retractedTo = turn.parent;
    if (turn.parent) await this.goTo(turn.parent);
  }

  async promote() {
    await this.change(() => ({ edit: "promote" }));
    keepPlace(this.game, this.node, this.isLive);
  }

  /** The turn on show, and all that follows it. */
  async delete() {
    const { node } = this;
    if (!node.parent) return;
    const key = keyOf(node);
    /** @type {{earlier: import("./tree.js").GameRecord, earlier_path: number[]} | null} */
    let undo = null;
    await this.change(() => {
      undo = isInTree(node) ? { earlier: this.game.record, earlier_path: pathTo(node) } : null;
      return { edit: undo ? "remove" : "none" };
    }, (game) => withDrafts(game, (each) => !`${each}/`.startsWith(`${key}/`)));
    if (undo) this.#deleted.push(undo);
    await this.goTo(node.parent, { isLive: false });
  }

  async restore() {
    const last = this.#deleted.pop();
    if (last) await this.goTo(await this.change(() => ({ edit: "restore", ...last })), { isLive: false });
  }

  /** @param {(turn: import("./tree.js").Turn) => void} change It gets the turn that is `noted`. */
  annotate(change) {
    const { noted } = this;
    return this.file.write((game) => {
      if (!isInTree(noted)) return null;
      const record = structuredClone(game.record);
      change(nodeAt(treeOf(record), pathTo(noted)).turn);
      return { record };
    });
  }

  /** @param {(game: StoredGame) => Partial<StoredGame> | null} settingsFor Of the seats or the view. */
  async configure(settingsFor, isLive = this.isLive) {
    await this.file.write(settingsFor);
    await this.refresh(isLive);
  }

  /** @param {string[]} [cells] Two dice to swap, or none for the engine's order. */
  async reorder(cells = []) {
    const { start: before } = this.game.record;
    const { start, order } = await answerTo("reorder", { ...this.request, seat: this.view.seats?.[this.seat], cells });
    if (this.room) this.room.order = order;
    await this.configure(({ record }) => (record.start === before && record.turns.length === 0 ? { record: { ...record, start } } : null));
  }

  /** @param {number} seat */
  async finishOrdering(seat) {
    if (this.isInRoom) await this.room?.finishOrdering();
    else await this.configure(({ arranging }) => (arranging[0] === seat ? { arranging: arranging.slice(1) } : null), true);
  }

  /** The way to the turn on show. Another tab may have deleted that, and a change must then fail. */
  get path() {
    return pathTo(this.node);
  }

  /**
   * Has the core edit the tree, at the turn on show.
   * @param {() => object} request
   * @param {(game: StoredGame) => Partial<StoredGame>} [alongside]
   * @returns {Promise<Node>} Where the edit leads.
   */
  async change(request, alongside) {
    return nodeAt(this.root, (await this.file.edit("edit", () => ({ path: this.path, ...request() }), alongside)).path);
  }

  async #followOtherTab() {
    const before = JSON.stringify([this.game.players, this.game.arranging, this.game.flipped, this.request]);
    const turns = this.node.children.length;
    const isDeleted = !library.find(this.game.id);
    await this.file.catchUp();
    if (isDeleted) notify("news", "This game was deleted in another tab. Changing it here will save it again.");
    // The tab in which the game went on is the one whose engines play.
    const isLive = this.isLive && !isDeleted && this.node.children.length <= turns;
    const request = requestFor(this.game, this.node, this.game.drafts[keyOf(this.node)] ?? this.#tried);
    const after = JSON.stringify([this.game.players, this.game.arranging, this.game.flipped, request]);
    if (after !== before || isLive !== this.isLive || !isInTree(this.node)) await this.refresh(isLive);
    else this.#listeners.onSave();
  }
}
