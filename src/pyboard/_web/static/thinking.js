// @ts-check
// Who has the engine: a seat first, then a review, then advice.
import { advise, clearAdvice, showBook } from "./analysis.js";
import { control, part } from "./elements.js";
import { playForEngine } from "./engine-seats.js";
import { showError } from "./notices.js";
import { reviewGame, showReview } from "./review.js";

export class Thinking {
  #position = new AbortController();
  /** @type {AbortController | null} */
  #review = null;
  #study;
  #suggest;

  /**
   * @param {import("./study.js").Study} study
   * @param {(lines: import("./retry.js").SearchLine[]) => void} suggest
   */
  constructor(study, suggest) {
    this.#study = study;
    this.#suggest = suggest;
    const ask = (/** @type {"hint" | "threat" | "mate" | null} */ kind) => () => study.act(() => {
      this.stopReview();
      this.restart(kind);
    });
    part("hint").onclick = ask("hint");
    part("threat").onclick = ask("threat");
    part("find-mate").onclick = ask("mate");
    part("analyse").onchange = ask(null);
    part("review").onclick = () => (this.#review ? ask(null)() : this.#startReview());
    part("play-on").onclick = () => study.act(() => study.refresh(true));
  }

  /** @param {"hint" | "threat" | "mate" | null} [wish] */
  restart(wish = null) {
    const study = this.#study;
    this.#position.abort();
    const { signal } = (this.#position = new AbortController());
    const kind = wish ?? (control("analyse").checked ? "analyse" : null);
    const canAdvise = study.awaitsPerson && !study.isArranging && !study.isInRoom;
    clearAdvice();
    showBook(study);
    this.#suggest([]);
    for (const id of ["hint", "threat", "find-mate"]) control(id).disabled = !canAdvise;
    part("analysis").hidden = !kind;
    if (study.awaitsEngine) playForEngine(study, signal);
    else if (kind && canAdvise && !this.#review) advise(study, kind, signal, this.#suggest);
  }

  showReview() {
    showReview(this.#study, this.#review !== null);
  }

  stopReview() {
    this.#review?.abort();
    this.#review = null;
    this.showReview();
  }

  async #startReview() {
    if (this.#study.isInRoom) return;
    const { signal } = (this.#review = new AbortController());
    const resume = () => this.#study.act(() => this.#study.awaitsEngine || this.restart());
    this.showReview();
    resume();
    await reviewGame(this.#study, signal).catch((error) => signal.aborted || showError(error));
    if (signal.aborted) return;
    this.stopReview();
    resume();
  }
}
