// @ts-check
// The core's referee for a game on one screen. The record holds the clocks, so only this turn's time is kept here.
import { PERSON } from "./library.js";
import { notify } from "./notices.js";
import { answerTo } from "./retry.js";
import { nodeAt } from "./tree.js";

/** @typedef {import("./tree.js").Node} Node */

export class LocalReferee {
  /** @type {import("./clocks.js").Standing | null} It is of the turn on show. */
  standing = null;
  /** @type {Node | null} */
  #node = null;
  /** The seconds that the turn had taken by the time of the standing. */
  #spent = 0;
  /** @type {number | null} When the clock last started, while it runs. */
  #started = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #alarm;
  #study;

  /** @param {import("./study.js").Study} study */
  constructor(study) {
    this.#study = study;
  }

  /** The seconds since the standing. */
  get age() {
    return this.#started === null ? 0 : (performance.now() - this.#started) / 1000;
  }

  /** The seats that this screen may resign or offer a draw for, from the mover on. */
  get ownSeats() {
    const study = this.#study;
    if (!study.isInPlay || study.isArranging) return [];
    const seats = study.view.seat_names.map((_, later, all) => (study.view.seat + later) % all.length);
    return seats.filter((seat) => study.playerOf(seat) === PERSON && !this.standing?.left.includes(seat));
  }

  get #request() {
    const { game, node, path } = this.#study;
    const isSameTurn = node === this.#node;
    return { path, clock: game.clock, spent: isSameTurn ? this.#spent + this.age : 0, offers: isSameTurn ? this.standing?.offers : [] };
  }

  /** @type {(node: Node, standing: LocalReferee["standing"], spent: number) => void} */
  #take(node, standing, spent) {
    clearTimeout(this.#alarm);
    [this.#node, this.standing, this.#spent, this.#started] = [node, standing, spent, null];
  }

  /** @param {boolean} isNewGame The study has come to a turn, and the clock runs if the game goes on from there. */
  async arrive(isNewGame) {
    const study = this.#study;
    const { game, node } = study;
    const runs = study.isInPlay && !study.isArranging && !study.isInRoom;
    if (isNewGame) this.#take(node, null, 0);
    if (runs && node === this.#node && this.#started !== null) return;
    const isStale = node !== this.#node || !this.standing || this.#started !== null;
    if (isStale) {
      const request = this.#request;
      const isNeeded = !study.isInRoom && (game.clock || study.view.seat_names.length > 2 || request.offers?.length);
      this.#take(node, isNeeded ? (await answerTo("referee", { record: game.record, ...request })).standing : null, request.spent);
    }
    const { clocks = [], delay = 0, result } = this.standing ?? {};
    const seconds = clocks[study.view.seat] ?? null;
    if (!runs || seconds === null) return;
    this.#started = performance.now();
    const flag = () => study.act(() => study.node === node && this.#started !== null && this.#settle({ action: "look" }));
    this.#alarm = setTimeout(flag, result ? 0 : Math.min(1000 * (seconds + delay) + 10, 2 ** 31 - 1));
  }

  /**
   * @param {object} action
   * @param {Parameters<import("./game-file.js").GameFile["edit"]>[2]} [alongside]
   * @returns {Promise<Node>} Where the game now stands.
   */
  async ask(action, alongside) {
    const study = this.#study;
    const request = this.#request;
    const { path, standing = null } = await study.file.edit("referee", () => ({ ...request, path: study.path, ...action }), alongside);
    const node = nodeAt(study.root, path);
    this.#take(node, standing, node === study.node ? request.spent : 0);
    return node;
  }

  /** @param {object} action */
  async #settle(action) {
    await this.#study.goTo(await this.ask(action), { isLive: true, keepsNoted: true });
  }

  /** @param {number} seat */
  resign(seat) {
    return this.#settle({ action: "resign", seat });
  }

  /** @param {number} seat */
  async offerDraw(seat) {
    const engines = this.#study.game.players.flatMap((player, each) => (player === PERSON ? [] : each));
    await this.#settle({ action: "offer_draw", seat, engines });
    if (!this.standing?.result && this.standing?.offers.length === 0) notify("news", "The engine declines the draw.");
  }
}
