// The server, which knows the rules.

async function post(name, body, signal) {
  const response = await fetch(`api/${name}`, { method: "POST", body, signal });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

export const ask = async (name, request = {}) => (await post(name, JSON.stringify(request))).json();

// The answer has an `error` where the file is bad.
export const load = async (content) => (await post("load", content)).json();

// Yields a report for each depth, and last one that is `done`.
export async function* search(request, signal) {
  const reader = (await post("search", JSON.stringify(request), signal)).body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop();
    for (const report of lines.map((line) => JSON.parse(line))) {
      if (report.error) throw new Error(report.error);
      yield report;
    }
  }
}
