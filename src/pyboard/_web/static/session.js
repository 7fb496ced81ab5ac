// One tab's game. It lives in the browser, so neither a reload nor a restart of the server loses it.
import { ask } from "./api.js";

const KEY = "pyboard";
const VERSION = 1;

export const PERSON = -1;

// A tab has its own copy. A new tab starts from the game that was last played in any.
export function restore() {
  for (const storage of [sessionStorage, localStorage]) {
    try {
      const saved = JSON.parse(storage.getItem(KEY));
      if (saved?.version === VERSION) return saved;
    } catch {
      // A damaged entry is as good as none.
    }
  }
  return null;
}

export const randomSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

// `players` has a skill level or PERSON for each seat. `arranging` lists the Gype seats yet to order their dice.
export const freshGame = (opened, players, arranging = []) => ({
  version: VERSION, comments: [], seed: randomSeed(), ...opened, cursor: opened.words.length, players, arranging,
});

export class Session {
  state = null;
  view = null;
  turns = [];
  #queue = Promise.resolve();

  constructor(onChange, onError) {
    this.onChange = onChange;
    this.onError = onError;
  }

  // The position on show, as the server takes it.
  get request() {
    const { game, start, seed, words, cursor } = this.state;
    return { game, start, seed, words: words.slice(0, cursor) };
  }

  get atEnd() {
    return this.state.cursor === this.state.words.length;
  }

  get isOver() {
    return Boolean(this.view.outcome) && this.view.outcome.rule !== "unknown";
  }

  // The seat that has to act, which before play is the one that orders its dice.
  get seat() {
    return this.state.arranging[0] ?? this.view.seat;
  }

  playerOf(seat) {
    return this.state.players[seat] ?? PERSON;
  }

  get awaitsPerson() {
    return !this.isOver && this.playerOf(this.seat) === PERSON;
  }

  // Where the turn on show began, counted in words.
  get turnStart() {
    return this.turns.findLast((turn) => turn.end <= this.state.cursor)?.end ?? 0;
  }

  // Changes run one at a time. Each gives the fields to replace, and takes effect only if the server agrees.
  change(makeFields) {
    document.body.setAttribute("aria-busy", true);
    const queued = this.#queue.then(async () => {
      const fields = await makeFields(this.state);
      if (fields) await this.#adopt({ ...this.state, ...fields });
    }).catch(this.onError).finally(() => document.body.setAttribute("aria-busy", queued !== this.#queue));
    return (this.#queue = queued);
  }

  // Does nothing if the position has changed since the words were chosen.
  play(...words) {
    const chosenIn = this.view;
    return this.change((state) => {
      if (this.view !== chosenIn) return null;
      const kept = this.turns.filter((turn) => turn.end <= state.cursor).length;
      const { Result, ...headers } = state.headers;
      return {
        words: [...state.words.slice(0, state.cursor), ...words],
        cursor: state.cursor + words.length,
        comments: state.comments.slice(0, kept),
        headers,
      };
    });
  }

  cutTo(findCursor) {
    return this.change((state) => ({ words: state.words.slice(0, findCursor()), cursor: findCursor() }));
  }

  step(direction) {
    return this.change((state) => {
      const stops = [0, ...this.turns.map((turn) => turn.end), state.words.length];
      const cursor = direction > 0 ? stops.find((stop) => stop > state.cursor) : stops.findLast((stop) => stop < state.cursor);
      return cursor === undefined ? null : { cursor };
    });
  }

  // To the start of a person's last turn.
  takeBack() {
    return this.cutTo(() => {
      const before = this.turns.filter((turn) => turn.end <= this.state.cursor);
      if (this.state.cursor > this.turnStart) return this.turnStart;
      const index = before.findLastIndex((turn) => this.playerOf(turn.seat) === PERSON);
      return before[index - 1]?.end ?? 0;
    });
  }

  async #adopt(state) {
    const { game, start, seed } = state;
    const view = await ask("view", { game, start, seed, words: state.words.slice(0, state.cursor) });
    let turns = this.turns;
    if (state.words !== this.state?.words) {
      // The server's spelling has Gype's rolls.
      state.words = [...view.words, ...state.words.slice(state.cursor)];
      ({ turns } = await ask("turns", { game, start, seed, words: state.words }));
    }
    const isNew = state.seed !== this.state?.seed;
    Object.assign(this, { state, view, turns });
    this.onChange(isNew);
    for (const storage of [sessionStorage, localStorage]) storage.setItem(KEY, JSON.stringify(state));
  }
}
