// In the static site, this takes the place of the page's api.js: the same questions go to WebAssembly.
import { InputError, load, PyboardError, StoppedError } from "./engine/index.js";
import { passing, reached } from "./failures.js";

export const hasRooms = false;

/** @type {Record<string, import("./engine/index.js").Engine>} A search must not keep other questions waiting. */
const engines = {};

/** @param {"questions" | "search"} job */
async function engineFor(job) {
  const { Engine } = await reached(load());
  return (engines[job] ??= new Engine({ hashMb: job === "search" ? 16 : 1 }));
}

/** @param {Error} error A worker that could not start may start the next time. */
const marked = (error) => (error instanceof PyboardError && !(error instanceof InputError || error instanceof StoppedError) ? passing(error) : error);

/** @type {(name: string, request?: object | string) => Promise<any>} */
export async function ask(name, request = {}) {
  const content = request instanceof Blob ? await request.arrayBuffer() : request;
  return (await engineFor("questions")).ask(name, content).catch((error) => Promise.reject(marked(error)));
}

/**
 * Yields a report for each depth, and last one that is `done`.
 * @param {object} request
 * @param {AbortSignal} signal
 */
export async function* search(request, signal) {
  const engine = await engineFor("search");
  const reports = new ReadableStream({
    start(stream) {
      engine.ask("search", request, { signal, onAnswer: (report) => stream.enqueue(report) }).then(
        () => stream.close(),
        (error) => stream.error(marked(error)),
      );
    },
  }).getReader();
  for (let next = await reports.read(); !next.done; next = await reports.read()) yield next.value;
}
