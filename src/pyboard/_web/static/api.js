// The server, which knows the rules.

const PATIENCE_MILLISECONDS = 20000;

async function post(name, body, signal) {
  const response = await fetch(`api/${name}`, { method: "POST", body, signal });
  if (!response.ok) throw Object.assign(new Error((await response.json()).error), { refused: response.status < 500 && response.status !== 429 });
  return response;
}

export async function ask(name, request = {}) {
  const body = typeof request === "string" || request instanceof Blob ? request : JSON.stringify(request);
  return (await post(name, body, AbortSignal.timeout(PATIENCE_MILLISECONDS))).json();
}

// Yields a report for each depth, and last one that is `done`.
export async function* search(request, signal) {
  const reader = (await post("search", JSON.stringify(request), signal)).body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop();
    for (const report of lines.map((line) => JSON.parse(line))) {
      if (report.error) throw Object.assign(new Error(report.error), { refused: true });
      yield report;
    }
  }
}
