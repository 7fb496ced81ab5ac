// The worker's side of an Engine. It gets one job at a time.
import { call, invoke, jsonFrom, numberFrom, start, textAt, textFrom, withCallback, withTimeout } from "./core.js";
import { isNode, nodeModule } from "./platform.js";

const FULL_PGN = 1;
let engine = 0;

/** @type {<T>(report: (value: unknown) => void, work: (callback: number) => T) => T} */
const reporting = (report, work) => withCallback((address) => report(JSON.parse(textAt(address))), work);

function proofText() {
  const record = numberFrom("engine_proof", engine);
  try {
    return record ? textFrom("record_write", record, FULL_PGN) : null;
  } finally {
    invoke("record_close", record);
  }
}

/** @type {Record<string, (job: any, report: (value: unknown) => void) => unknown>} */
const JOBS = {
  clear: () => call("engine_clear", engine),

  search({ game, position, limits, timeout }, report) {
    const board = numberFrom("open", game, position, 0n);
    try {
      const result = reporting(report, (callback) =>
        withTimeout(timeout, (stop) => jsonFrom("engine_search_json", engine, board, limits, stop, callback, null)),
      );
      return { ...result, proof: proofText() };
    } finally {
      invoke("close", board);
    }
  },

  review({ file, limits }, report) {
    const reader = numberFrom("reader_open", file, file.length, "", false);
    let record = 0;
    try {
      record = numberFrom("reader_next", reader);
      return reporting(report, (callback) => jsonFrom("engine_review", engine, record, limits, null, callback, null));
    } finally {
      invoke("record_close", record);
      invoke("reader_close", reader);
    }
  },

  ask({ question, request }, report) {
    let last;
    reporting((answer) => report((last = answer)), (callback) => call("ask", engine, question, request, request.length, null, callback, null));
    return last;
  },
};

/** @param {{module: WebAssembly.Module, hashMb: number, network?: Uint8Array}} settings */
async function open({ module, hashMb, network }) {
  await start(module);
  const opened = numberFrom("engine_open", 1, hashMb);
  if (network) call("engine_use_network", opened, network, network.length);
  engine = opened;
}

/**
 * @param {{settings: Parameters<typeof open>[0], job: {kind: string}}} message
 * @param {(message: unknown) => void} post
 */
async function serve({ settings, job }, post) {
  try {
    if (!engine) await open(settings);
    post({ done: true, value: JOBS[job.kind](job, (value) => void post({ value })) });
  } catch (error) {
    const { name, message } = /** @type {Error} */ (error);
    post({ error: { name, message } });
  }
}

if (isNode) {
  nodeModule("worker_threads").then(({ parentPort: port }) =>
    port.on("message", (/** @type {any} */ message) => serve(message, (answer) => port.postMessage(answer))),
  );
} else {
  self.onmessage = (event) => serve(event.data, (answer) => self.postMessage(answer));
}
