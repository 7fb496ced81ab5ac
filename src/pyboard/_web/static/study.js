// @ts-check
// The game that a tab shows. Each edit is saved at once, and only `delete` ever takes a turn away.
import * as library from "./library.js";
import { notify, showError } from "./notices.js";
import { answerTo } from "./retry.js";
import { absorb, addChild, attach, detach, endOf, lineTo, nodeAt, pathTo, placeAt, recordOf, siblingsOf, treeOf } from "./tree.js";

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
  /** @type {View} */
  view = { seat: 0, ply: 0, seat_names: [], fen: "", outcome: null };
  /** Engines play while the game is live, and wait while a person looks through it. */
  isLive = false;
  /** @type {Draft} It waits at its node while the person looks elsewhere. */
  #draft = null;
  /** @type {Node | null} The next turn from here replaces one that was taken back. */
  #retractedTo = null;
  /** @type {{node: Node, index: number}[]} */
  #deleted = [];
  #seenRevision = "";
  #queue = Promise.resolve();
  #listeners;

  /** @param {{onPosition: (isNewGame: boolean) => void, onSave: () => void}} listeners */
  constructor(listeners) {
    this.#listeners = listeners;
    library.onChangeElsewhere(() => this.#catchUp() && listeners.onSave());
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
    const root = treeOf(stored.record);
    const node = nodeAt(root, stored.path);
    const draft = stored.draft && { node: nodeAt(root, stored.draft.path), words: stored.draft.words };
    const view = await answerTo("view", requestFor(stored, node, draft));
    Object.assign(this, { game: stored, root, node, view, isLive: node.children.length === 0 });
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
    if ((lineTo(node)[0]?.parent ?? node) !== this.root) return;
    const view = await answerTo("view", requestFor(this.game, node, draft));
    this.edit(() => {
      Object.assign(this, { node, view, isLive });
      this.#draft = draft;
    });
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
    let node = this.node;
    const draft = this.pending.length > 0 ? null : this.#draft;
    for (const [index, turn] of turns.entries()) {
      node = await this.#add(node, (index === 0 ? [...this.pending, turn].join(" ") : turn).trim());
    }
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

  promote() {
    this.edit(() => lineTo(this.node).forEach((each) => placeAt(each, 0)));
  }

  /** The turn on show, and all that follows it. */
  async delete() {
    const { node } = this;
    if (!node.parent) return;
    const draft = this.#draft && lineTo(this.#draft.node).includes(node) ? null : this.#draft;
    await this.goTo(node.parent, { isLive: false, draft });
    this.edit(() => {
      this.#deleted.push({ node, index: siblingsOf(node).indexOf(node) });
      detach(node);
    });
  }

  async restore() {
    const last = this.#deleted.pop();
    if (!last) return;
    this.edit(() => {
      placeAt(last.node, last.index);
      attach(last.node);
    });
    await this.goTo(last.node, { isLive: false });
  }

  /** @param {Partial<StoredGame>} settings Of the seats or the view. */
  async configure(settings, isLive = this.isLive) {
    this.edit(() => Object.assign(this.game, settings));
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
   * Takes in what another tab has saved, makes a change and saves, with no wait between them.
   * @param {() => void} change
   */
  edit(change) {
    this.#catchUp();
    change();
    attach(this.node);
    if (this.#draft) attach(this.#draft.node);
    const draft = this.#draft && { path: pathTo(this.#draft.node), words: this.#draft.words };
    this.game = { ...this.game, record: recordOf(this.root, this.game.record), path: pathTo(this.node), draft };
    if (library.save(this.game)) this.#seenRevision = this.game.revision;
    this.#listeners.onSave();
  }

  /**
   * @param {Node} parent
   * @param {string} move
   */
  async #add(parent, move) {
    const known = [...parent.children];
    const turn = await answerTo("turn", { ...this.requestAt(parent), move, known: known.map((each) => each.turn.move) });
    let node = parent;
    this.edit(() => {
      node = known[turn.known] ?? parent.children.find((each) => each.turn.move === turn.move) ?? addChild(parent, { move: turn.move, san: turn.san });
      attach(node);
      if (turn.result) node.turn.ending ??= { Result: turn.result };
      if (parent === this.#retractedTo) placeAt(node, 0);
      this.#retractedTo = null;
    });
    return node;
  }

  /** @returns {boolean} Whether another tab had saved this game. */
  #catchUp() {
    const stored = library.inStorage(this.game.id);
    if (!stored || stored.revision === this.#seenRevision) return false;
    this.#seenRevision = stored.revision;
    // With the dice in another order it is another game, and each tab keeps its own.
    if (stored.record.start !== this.game.record.start || stored.arranging.length !== this.game.arranging.length) {
      this.game = { ...this.game, id: library.randomId() };
      library.save(this.game);
      return true;
    }
    absorb(this.root, treeOf(stored.record), library.isUnsaved(stored.id));
    attach(this.node);
    this.game = { ...this.game, record: stored.record, title: stored.title, review: stored.review };
    return true;
  }
}
