// @ts-check
// The game that a tab has open, with its tree. Each change is saved at once, and is made on the latest that any tab has saved.
import * as library from "./library.js";
import { upgraded } from "./migration.js";
import { answerTo } from "./retry.js";
import { treeOf } from "./tree.js";

/** @typedef {import("./library.js").StoredGame} StoredGame */

export class GameFile {
  /** @type {import("./review.js").Mark[]} Of the main line, as far as it is reviewed. */
  marks = [];
  /** It is called after each change, whoever made it. */
  onChange = () => {};
  #saving = Promise.resolve(false);
  #isKept;

  /**
   * @param {StoredGame} game
   * @param {boolean} isKept A room's game, a lesson and a puzzle are not in the library.
   */
  constructor(game, isKept) {
    this.game = game;
    this.root = treeOf(game.record);
    this.#isKept = isKept;
  }

  /** @type {(stored: StoredGame, isKept: boolean) => Promise<GameFile>} It writes nothing, so a failure here loses nothing. */
  static async opened(stored, isKept) {
    const { game, marks } = await upgraded(stored);
    return Object.assign(new GameFile(game, isKept), { marks });
  }

  /** @param {StoredGame} game */
  adopt(game) {
    this.game = game;
    treeOf(game.record, this.root);
    this.onChange();
  }

  /** Takes in what another tab has saved. */
  async catchUp() {
    await this.#inTurn(async () => {
      const stored = library.find(this.game.id);
      if (this.#isKept && stored?.version === library.VERSION && stored.revision !== this.game.revision) this.adopt(stored);
      return true;
    });
    this.marks = (await answerTo("edit", { record: this.game.record, edit: "none" })).review;
  }

  /** It ends once `game` has every change that was asked for so far. */
  settled() {
    return this.write(() => null);
  }

  /** @param {() => Promise<boolean>} work */
  #inTurn(work) {
    return (this.#saving = this.#saving.then(work, work));
  }

  /**
   * It needs no engine, so a note is saved even while that does not answer.
   * @param {(game: StoredGame) => Partial<StoredGame> | null} changesFor It is asked again if another tab was first.
   * @returns {Promise<boolean>} Whether it gave any changes.
   */
  write(changesFor) {
    return this.#inTurn(async () => {
      for (let changes = changesFor(this.game); changes; changes = changesFor(this.game)) {
        const next = { ...this.game, ...changes };
        const { game, isOurs } = this.#isKept ? await library.save(next) : { game: next, isOurs: true };
        this.adopt(game);
        if (isOurs) return true;
      }
      return false;
    });
  }

  /**
   * Has the core change the tree. If anything is saved meanwhile, it asks again.
   * @param {"edit" | "referee"} question
   * @param {() => object} request
   * @param {(game: StoredGame) => Partial<StoredGame>} [alongside] It is saved with the new tree.
   * @returns {Promise<{path: number[], standing?: import("./clocks.js").Standing}>}
   */
  async edit(question, request, alongside = () => ({})) {
    for (;;) {
      const { record, seed } = this.game;
      const answer = await answerTo(question, { record, seed, ...request() });
      const changesFor = (/** @type {StoredGame} */ game) => (game.record === record ? { ...alongside(game), record: answer.record, path: answer.path } : null);
      if (!(await this.write(changesFor))) continue;
      this.marks = answer.review;
      this.onChange();
      return answer;
    }
  }
}
