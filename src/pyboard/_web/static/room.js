// @ts-check
// A game between people who each have their own screen. The server's referee decides it, and this tab follows.
import { ask } from "./api.js";
import { emptyRecord, find, freshGame, PERSON, save } from "./library.js";
import { notify, showError } from "./notices.js";
import { answerTo, pause, persistently } from "./retry.js";
import { endOf } from "./tree.js";

/**
 * @typedef {object} State
 * @property {number} revision
 * @property {string} id Of the game.
 * @property {number} number Each rematch raises it.
 * @property {number | null} seat This link's, or null for a watcher.
 * @property {string | null} start Before play, with this seat's own order of dice.
 * @property {{name: string, level: number | null, ready: boolean, rematch: boolean}[]} seats
 * @property {import("./clocks.js").Standing | null} standing There is none until every seat is ready.
 * @property {number} age The seconds since the standing.
 * @property {import("./tree.js").GameRecord} record
 */

/** @param {string} key */
export const addressOfRoom = (key) => `#room=${key}`;

export class Room {
  /** This seat's order of dice, once it has changed that. */
  order = "";
  #state;
  #received = performance.now();
  #leaving = new AbortController();
  #study;

  /**
   * @param {import("./study.js").Study} study
   * @param {string} key
   * @param {State} state
   */
  constructor(study, key, state) {
    this.#study = study;
    this.key = key;
    this.#state = state;
  }

  /** @type {(study: import("./study.js").Study, key: string) => Promise<void>} */
  static async enter(study, key) {
    const room = new Room(study, key, await answerTo("room", { key }));
    await room.#open();
    room.#follow().catch((error) => room.#leaving.signal.aborted || showError(error));
  }

  leave() {
    this.#leaving.abort();
  }

  get seat() {
    return this.#state.seat;
  }

  get seats() {
    return this.#state.seats;
  }

  get standing() {
    return this.#state.standing;
  }

  get age() {
    return this.#state.age + (performance.now() - this.#received) / 1000;
  }

  get isOver() {
    return Boolean(this.standing?.result);
  }

  get ownSeats() {
    return this.seat === null || !this.standing || this.standing.left.includes(this.seat) ? [] : [this.seat];
  }

  get awaitsMe() {
    return this.seat !== null && (this.standing ? this.standing.seat === this.seat : this.#isOrdering);
  }

  get rematchSeats() {
    return this.seats.flatMap(({ rematch }, seat) => (rematch ? seat : []));
  }

  get #isOrdering() {
    return this.seat !== null && !this.seats[this.seat].ready && this.#state.record.game === "gype";
  }

  /** @param {string} turn */
  play(turn) {
    return this.#send({ action: "play", ply: this.#study.view.ply, turn });
  }

  finishOrdering() {
    return this.#send({ action: "ready", order: this.order });
  }

  resign() {
    return this.#send({ action: "resign" });
  }

  async offerDraw() {
    await this.#send({ action: "offer_draw" });
    if (!this.isOver && this.standing?.offers.length === 0) notify("news", "The draw is declined.");
  }

  askForRematch() {
    return this.#send({ action: "rematch" });
  }

  /** @param {string} name */
  rename(name) {
    return this.#send({ action: "name", name });
  }

  /** @param {object} action It is sent until it is answered, and the server takes it once. */
  async #send(action) {
    await this.#take(await answerTo("room", { key: this.key, number: this.#state.number, ...action }), performance.now());
  }

  async #follow() {
    const { signal } = this.#leaving;
    for (let seen = this.#state.revision; !signal.aborted; ) {
      // A second try does not wait for news: a server that was down has other times on its clocks.
      let tries = 0;
      /** @type {State} */
      const state = await persistently(() => ask("room", { key: this.key, seen: tries++ === 0 ? seen : null }, /** @type {any} */ (signal)), signal);
      const received = performance.now();
      if (state.revision === seen) await pause(250);
      seen = state.revision;
      await this.#study.act(() => this.#take(state, received));
    }
  }

  /** @type {(state: State, received: number) => Promise<void>} */
  async #take(state, received) {
    const [study, before] = [this.#study, this.#state];
    if (study.room !== this || state.revision < before.revision) return;
    [this.#state, this.#received] = [state, received];
    if (state.revision === before.revision) return;
    if (state.id !== before.id || this.isOver !== Boolean(before.standing?.result)) return this.#open();
    if (this.isOver) return study.file.onChange();
    const { record, arranging } = this.#game;
    const hasMoved = state.standing?.ply !== before.standing?.ply || arranging.length !== study.game.arranging.length;
    // Until this seat is ready, the table on show is its own work.
    study.file.adopt({ ...study.game, arranging, record: this.#isOrdering ? study.game.record : record, drafts: hasMoved ? {} : study.game.drafts });
    if (hasMoved && (study.isLive || this.awaitsMe)) await study.goTo(endOf(study.root), { isLive: true });
  }

  get #game() {
    const { id, seat, start, record } = this.#state;
    const shown = start ? emptyRecord(record.game, start) : record;
    return freshGame(shown, { id, title: "A game in a room", flipped: seat === 1 && record.game === "chess5d", arranging: this.#isOrdering ? [seat ?? PERSON] : [] });
  }

  async #open() {
    const study = this.#study;
    this.order = "";
    if (this.isOver) return study.open(find(this.#state.id) ?? (await save(this.#game)).game, { room: this });
    await study.open(this.#game, { room: this, isKept: false });
    // A 5D seat is ready as soon as its player is there.
    if (this.seat !== null && !this.seats[this.seat].ready && !this.#isOrdering) await this.#send({ action: "ready" });
  }
}
