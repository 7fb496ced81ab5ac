// The server, which knows the rules.
import { passing, reached } from "./failures.js";

const PATIENCE_MILLISECONDS = 20000;

export const hasRooms = true;

async function post(name, body, signal) {
  const response = await reached(fetch(`api/${name}`, { method: "POST", body, signal }));
  if (response.ok) return response;
  const { error = response.statusText } = await response.json().catch(() => ({}));
  throw response.status < 500 && response.status !== 429 ? new Error(error) : Object.assign(passing(error), { isBusy: response.status === 429 });
}

export async function ask(name, request = {}, signal = undefined) {
  const body = typeof request === "string" || request instanceof Blob ? request : JSON.stringify(request);
  const patience = AbortSignal.timeout(PATIENCE_MILLISECONDS);
  return reached((await post(name, body, signal ? AbortSignal.any([signal, patience]) : patience)).json());
}

// Yields a report for each depth, and last one that is `done`.
export async function* search(request, signal) {
  const reader = (await post("search", JSON.stringify(request), signal)).body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reached(reader.read()); !chunk.done; chunk = await reached(reader.read())) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop();
    for (const report of lines.map((line) => JSON.parse(line))) {
      if (report.error) throw new Error(report.error);
      yield report;
    }
  }
}
