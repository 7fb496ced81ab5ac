// In the static site, this takes the place of the page's api.js: the same questions go to WebAssembly.
import { load as loadCore } from "./engine/index.js";

/** @type {Record<string, import("./engine/index.js").Engine>} A search must not keep other questions waiting. */
const engines = {};

/** @param {"questions" | "search"} job */
async function engineFor(job) {
  const { Engine } = await loadCore();
  return (engines[job] ??= new Engine({ hashMb: job === "search" ? 32 : 1 }));
}

/** @type {(name: string, request?: object | string) => Promise<any>} */
export const ask = async (name, request = {}) => (await engineFor("questions")).ask(name, request);

/** @param {string | Blob} content */
export const load = async (content) => ask("load", await new Blob([content]).arrayBuffer());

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
        (error) => stream.error(error),
      );
    },
  }).getReader();
  for (let next = await reports.read(); !next.done; next = await reports.read()) yield next.value;
}
