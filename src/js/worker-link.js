// The caller's side of an Engine's worker: a queue of jobs.
//
// A busy worker hears no message, and shared memory needs special headers from the server. So a job is stopped by
// ending the worker, and the next job starts another.
import * as errors from "./errors.js";
import { startThread } from "./platform.js";

// A job that is stopped should still have an answer, and nearly always gets one within this long.
const GRACE_MILLISECONDS = 1000;

/**
 * @typedef {object} Task
 * @property {object} job
 * @property {(value: any) => unknown} [onReport] It returns true to stop.
 * @property {(value: any) => void} resolve
 * @property {(error: unknown) => void} reject
 * @property {unknown} [latest]
 * @property {ReturnType<typeof setTimeout>} [grace]
 */

const stopped = () => new errors.StoppedError("stopped before the answer was known");

export class WorkerLink {
  /** @type {import("./platform.js").Thread | null} */
  #thread = null;
  /** @type {Task[]} The first is running. */
  #tasks = [];
  #settings;
  /** @type {"open" | "closing" | "closed"} */
  #state = "open";

  /** @param {object} settings */
  constructor(settings) {
    this.#settings = settings;
  }

  /**
   * @param {object} job
   * @param {{signal?: AbortSignal, onReport?: Task["onReport"]}} [listeners]
   * @returns {Promise<any>} Its last answer or, if it was stopped, its latest report.
   */
  run(job, { signal, onReport } = {}) {
    if (this.#state !== "open") return Promise.reject(new errors.InputError("the engine has been disposed"));
    if (signal?.aborted) return Promise.reject(stopped());
    let onAbort = () => {};
    return new Promise((resolve, reject) => {
      const task = { job, onReport, resolve, reject };
      signal?.addEventListener("abort", (onAbort = () => this.#stop(task)));
      if (this.#tasks.push(task) === 1) this.#startNext();
    }).finally(() => signal?.removeEventListener("abort", onAbort));
  }

  close() {
    this.#state = "closed";
    for (const task of this.#tasks.splice(0)) this.#answerEarly(task);
    this.#endThread();
  }

  closeWhenIdle() {
    this.#state = "closing";
    if (this.#tasks.length === 0) this.close();
  }

  #startNext() {
    const [task] = this.#tasks;
    if (!task) {
      this.#thread?.unref?.();
      if (this.#state === "closing") this.close();
      return;
    }
    try {
      this.#thread ??= this.#newThread();
      this.#thread.ref?.();
      this.#thread.postMessage({ settings: this.#settings, job: task.job });
    } catch (error) {
      this.#abandon(task, error);
    }
  }

  #newThread() {
    // One that has been ended may have left messages behind.
    const thread = startThread(
      (message) => thread === this.#thread && this.#hear(this.#tasks[0], message),
      (cause) => thread === this.#thread && this.#abandon(this.#tasks[0], new errors.PyboardError(`the engine's worker failed: ${cause}`)),
    );
    return thread;
  }

  #endThread() {
    this.#thread?.terminate();
    this.#thread = null;
  }

  /**
   * @param {Task} task
   * @param {{done?: boolean, value?: unknown, error?: {name: string, message: string}}} message
   */
  #hear(task, { done, value, error }) {
    if (error) {
      const kind = Object.values(errors).find((each) => each.name === error.name);
      // Any other error may have left the core's memory unsound.
      if (!kind) return this.#abandon(task, new errors.PyboardError(error.message));
      task.reject(new /** @type {typeof errors.PyboardError} */ (kind)(error.message));
    } else if (done) {
      task.resolve(value);
    } else {
      return this.#report(task, value);
    }
    this.#leave(task);
  }

  /**
   * @param {Task} task
   * @param {unknown} value
   */
  #report(task, value) {
    task.latest = value;
    try {
      if (task.grace !== undefined || task.onReport?.(value) === true) this.#stop(task);
    } catch (error) {
      this.#abandon(task, error);
    }
  }

  /** @param {Task} task */
  #stop(task) {
    if (task === this.#tasks[0] && task.latest === undefined) task.grace = setTimeout(() => this.#abandon(task), GRACE_MILLISECONDS);
    else this.#abandon(task);
  }

  /**
   * @param {Task | undefined} task
   * @param {unknown} [error]
   */
  #abandon(task, error) {
    if (task === this.#tasks[0]) this.#endThread();
    if (!task) return;
    if (error !== undefined) task.reject(error);
    this.#answerEarly(task);
    this.#leave(task);
  }

  /** @param {Task} task */
  #answerEarly(task) {
    clearTimeout(task.grace);
    if (task.latest === undefined) task.reject(stopped());
    else task.resolve(task.latest);
  }

  /** @param {Task} task */
  #leave(task) {
    clearTimeout(task.grace);
    const wasRunning = task === this.#tasks[0];
    this.#tasks = this.#tasks.filter((each) => each !== task);
    if (wasRunning) this.#startNext();
  }
}
