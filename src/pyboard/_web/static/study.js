// @ts-check
// The game that a tab shows. Each edit is saved at once, and only `delete` ever takes a turn away.
import * as library from "./library.js";
import { upgraded } from "./migration.js";
import { notify, showError } from "./notices.js";
import { answerTo } from "./retry.js";
import { endOf, isInTree, lineTo, nodeAt, pathTo, siblingsOf, treeOf } from "./tree.js";

/** @typedef {import("./tree.js").Node} Node */
/** @typedef {import("./library.js").StoredGame} StoredGame */
/** @typedef {{node: Node, words: string[]} | null} Draft */

/**
 * @typedef {object} View The fields of the core's view that both games have, and any others.
 * @property {number} seat
 * @property {number} ply
 * @property {string[]} seat_names
 * @property {string} fen
 * @property {string} [seats]
 * @property {string} [promotions]
 * @property {string | null} [why_not_submit]
 * @property {{rule: string, winner: number} | null} outcome
 */

/**
 * @param {StoredGame} game
 * @param {Node} node
 * @param {Draft} [draft]
 */
function requestFor({ record: { game, start }, seed }, node, draft) {
  const words = lineTo(node).flatMap(({ turn }) => (game === "gype" ? turn.move : [...turn.move.split(" "), "submit"]));
  return { game, start, seed, words: draft?.node === node ? [...words, ...draft.words] : words };
}

export class Study {
  game = library.freshGame(library.emptyRecord("chess5d", ""), {});
  root = treeOf(this.game.record);
  node = this.root;
  /** @type {import("./review.js").Mark[]} Of the main line, as far as it is reviewed. */
  marks = [];
  /** @type {View} */
  view = { seat: 0, ply: 0, seat_names: [], fen: "", outcome: null };
  /** Engines play while the game is live, and wait while a person looks through it. */
  isLive = false;
  /** @type {Draft} It waits at its node while the person looks elsewhere. */
  #draft = null;
  /** @type {Node | null} The next turn from here replaces one that was taken back. */
  #retractedTo = null;
  /** @type {{earlier: import("./tree.js").GameRecord, earlier_path: number[]}[]} */
  #deleted = [];
  #seenRevision = "";
  #queue = Promise.resolve();
  #listeners;

  /** @param {{onPosition: (isNewGame: boolean) => void, onSave: () => void}} listeners */
  constructor(listeners) {
    this.#listeners = listeners;
    library.onChangeElsewhere(() => this.#isBehind() && this.act(() => this.#catchUp()));
  }

  get isOpen() {
    return this.view.seat_names.length > 0;
  }

  /** The position on show, as the core takes it. */
  get request() {
    return requestFor(this.game, this.node, this.#draft);
  }

  /** @param {Node} node */
  requestAt(node) {
    return requestFor(this.game, node);
  }

  /** The moves of the unfinished turn on show. */
  get pending() {
    return this.#draft?.node === this.node ? this.#draft.words : [];
  }

  get isOver() {
    return this.view.outcome !== null && this.view.outcome.rule !== "unknown";
  }

  get isArranging() {
    return this.game.arranging.length > 0;
  }

  /** The seat that has to act, which before play is the one that orders its dice. */
  get seat() {
    return this.game.arranging[0] ?? this.view.seat;
  }

  get awaitsEngine() {
    return !this.isOver && this.isLive && this.playerOf(this.seat) !== library.PERSON;
  }

  get awaitsPerson() {
    return !this.isOver && !this.awaitsEngine;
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
   * @param {() => unknown} action
   */
  act(action) {
    document.body.setAttribute("aria-busy", "true");
    const queued = this.#queue.then(action).then(() => {}, showError).finally(() => {
      document.body.setAttribute("aria-busy", String(queued !== this.#queue));
    });
    return (this.#queue = queued);
  }

  /** @param {StoredGame} stored It is not written to, so a failure here loses nothing. */
  async open(stored) {
    const { game, marks } = await upgraded(stored);
    const root = treeOf(game.record);
    const node = nodeAt(root, game.path);
    const draft = game.draft && { node: nodeAt(root, game.draft.path), words: game.draft.words };
    const view = await answerTo("view", requestFor(game, node, draft));
    Object.assign(this, { game, root, node, view, marks, isLive: node.children.length === 0 });
    [this.#draft, this.#retractedTo, this.#deleted, this.#seenRevision] = [draft, null, [], stored.revision];
    this.#listeners.onSave();
    this.#listeners.onPosition(true);
  }

  /**
   * @param {Node} node
   * @param {{isLive?: boolean, draft?: Draft}} [changes]
   */
  async goTo(node, { isLive = node.children.length === 0, draft = this.#draft } = {}) {
    // A click on a move of the last game may still have been waiting.
    if ((lineTo(node)[0]?.parent ?? node) !== this.root || !isInTree(node)) return;
    const view = await answerTo("view", requestFor(this.game, node, draft));
    Object.assign(this, { node, view, isLive });
    this.#draft = draft;
    await this.edit(() => {});
    notify("error", null);
    this.#listeners.onPosition(false);
  }

  /** @param {"first" | "back" | "forward" | "last" | "above" | "below"} way */
  async step(way) {
    const { node } = this;
    const beside = (/** @type {number} */ offset) => siblingsOf(node)[siblingsOf(node).indexOf(node) + offset];
    const next = { first: this.root, back: node.parent, forward: node.children[0], last: endOf(node), above: beside(-1), below: beside(1) }[way];
    if (next && next !== node) await this.goTo(next);
  }

  /** @param {string[]} words The moves so far of a 5D turn. */
  draft(words) {
    return this.goTo(this.node, { isLive: this.isLive, draft: words.length > 0 ? { node: this.node, words } : null });
  }

  /**
   * Finishes the turn on show, and plays any more.
   * @param {string[]} turns
   */
  async play(turns, isLive = true) {
    const draft = this.pending.length > 0 ? null : this.#draft;
    const whole = turns.with(0, [...this.pending, turns[0]].join(" ").trim());
    const node = await this.change(() => ({ edit: "play", turns: whole, replaces: this.node === this.#retractedTo }));
    this.#retractedTo = null;
    await this.goTo(node, { isLive, draft });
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
  }

  /** The turn on show, and all that follows it. */
  async delete() {
    const { node } = this;
    if (!node.parent) return;
    const draft = this.#draft && lineTo(this.#draft.node).includes(node) ? null : this.#draft;
    await this.goTo(node.parent, { isLive: false, draft });
    /** @type {{earlier: import("./tree.js").GameRecord, earlier_path: number[]} | null} */
    let undo = null;
    await this.change(() => {
      undo = isInTree(node) ? { earlier: this.game.record, earlier_path: pathTo(node) } : null;
      return undo ? { edit: "remove", path: undo.earlier_path } : { edit: "none" };
    });
    if (undo) this.#deleted.push(undo);
    this.#listeners.onSave();
  }

  async restore() {
    const last = this.#deleted.pop();
    if (last) await this.goTo(await this.change(() => ({ edit: "restore", ...last })), { isLive: false });
  }

  /** @param {Partial<StoredGame>} settings Of the seats or the view. */
  async configure(settings, isLive = this.isLive) {
    await this.edit(() => {
      Object.assign(this.game, settings);
      treeOf(this.game.record, this.root);
    });
    await this.goTo(this.node, { isLive });
  }

  /** @param {string[]} [cells] Two dice to swap, or none for the engine's order. */
  async reorder(cells = []) {
    const { start } = await answerTo("reorder", { ...this.request, seat: this.view.seats?.[this.seat], cells });
    await this.configure({ record: { ...this.game.record, start } });
  }

  /** @param {number} seat */
  async finishOrdering(seat) {
    if (this.game.arranging[0] === seat) await this.configure({ arranging: this.game.arranging.slice(1) }, true);
  }

  /**
   * Takes in what another tab has saved, changes a note or a setting, and saves, with no wait between the last two.
   * @param {() => void} change
   */
  async edit(change) {
    const { root } = this;
    while (this.#isBehind()) await this.#catchUp();
    if (root !== this.root) return;
    change();
    const draft = this.#draft && { path: pathTo(this.#draft.node), words: this.#draft.words };
    this.game = { ...this.game, path: pathTo(this.node), draft };
    if (library.save(this.game)) this.#seenRevision = this.game.revision;
    this.#listeners.onSave();
  }

  /**
   * Has the core edit the tree, at the turn on show. If anything was saved meanwhile, it asks again.
   * @param {() => object} request
   * @returns {Promise<Node>} Where the edit leads.
   */
  async change(request) {
    for (const { root } = this; root === this.root; ) {
      while (this.#isBehind()) await this.#catchUp();
      const { game } = this;
      const answer = await answerTo("edit", { record: game.record, seed: game.seed, path: pathTo(this.node), ...request() });
      const kept = await this.#withLinesOnShow(answer);
      if (game !== this.game || this.#isBehind()) continue;
      this.edit(() => this.#adopt(kept));
      return nodeAt(root, answer.path);
    }
    return this.node;
  }

  /** @param {{record: import("./tree.js").GameRecord, review: import("./review.js").Mark[]}} answer */
  #adopt({ record, review }) {
    this.game = { ...this.game, record };
    this.marks = review;
    treeOf(record, this.root);
  }

  /** @param {any} answer The turn on show and an unfinished one are put back, if a review or another tab took them out. */
  async #withLinesOnShow(answer) {
    for (const node of [this.node, this.#draft?.node ?? this.root]) {
      const follow = (/** @type {Node | undefined} */ at, /** @type {Node} */ step) => at?.children.find(({ turn }) => turn.move === step.turn.move);
      if (lineTo(node).reduce(follow, treeOf(answer.record))) continue;
      answer = await answerTo("edit", { record: answer.record, edit: "restore", earlier: this.game.record, earlier_path: pathTo(node) });
    }
    return answer;
  }

  /** Whether another tab has saved this game. */
  #isBehind() {
    return (library.inStorage(this.game.id)?.revision ?? this.#seenRevision) !== this.#seenRevision;
  }

  async #catchUp() {
    const { game } = this;
    const stored = library.inStorage(game.id);
    if (!stored || !this.#isBehind()) return;
    // With the dice in another order it is another game, and each tab keeps its own.
    if (stored.record.start !== game.record.start || stored.arranging.length !== game.arranging.length) {
      this.game = { ...game, id: library.randomId() };
      return this.edit(() => {});
    }
    const { game: { record }, marks } = await upgraded(stored);
    const merge = { record: game.record, edit: "restore", earlier: record, earlier_path: [] };
    const answer = library.isUnsaved(game.id) ? await answerTo("edit", merge) : await this.#withLinesOnShow({ record, review: marks });
    if (game !== this.game) return;
    this.#adopt(answer);
    [this.game.title, this.#seenRevision] = [stored.title, stored.revision];
    this.#listeners.onSave();
  }
}
