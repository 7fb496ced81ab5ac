// The worker's side of an Engine. It gets one job at a time.
import { call, invoke, numberFrom, start, textAt, textFrom, withCallback, withMemory, withTimeout } from "./core.js";
import { isNode, nodeModule } from "./platform.js";
import { INFO, LIMITS, numbersAt, packed, read, RESULT, textsAt } from "./structs.js";

const FULL_PGN = 1;
let engine = 0;

/**
 * @param {number} address
 * @param {string} seats
 */
function lineAt(address, seats) {
  const info = read(INFO, address);
  const shares = (/** @type {number} */ at, /** @type {number} */ count) => numbersAt(at, count).map((each) => each / 1000);
  const [win, draw, loss] = shares(info.wdl, info.wdl ? 3 : 0);
  const chances = shares(info.chances, info.chance_count).map((chance, seat) => [seats[seat], chance]);
  return {
    pv: textsAt(info.turns, info.turn_count),
    score: info.score,
    mate: info.mate || null,
    wdl: info.wdl ? { win, draw, loss } : null,
    chances: chances.length > 0 ? Object.fromEntries(chances) : null,
  };
}

/**
 * @param {number} address
 * @param {string} seats
 */
function reportAt(address, seats) {
  const fields = read(RESULT, address);
  return { ...fields, lines: numbersAt(fields.lines, fields.line_count).map((line) => lineAt(line, seats)) };
}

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

  search({ game, position, seats, limits, timeout }, report) {
    const board = numberFrom("open", game, position, 0n);
    try {
      const result = withMemory((place) => {
        const struct = packed(LIMITS, { ...limits, player: place(limits.player), root_turns: place(limits.root_turns) });
        return withCallback(
          (address) => report(reportAt(address, seats)),
          (callback) => withTimeout(timeout, (stop) => numberFrom("engine_search", engine, board, struct, stop, callback, null)),
        );
      });
      return { ...reportAt(result, seats), proof: proofText() };
    } finally {
      invoke("close", board);
    }
  },

  ask({ question, request }, report) {
    let last;
    withCallback(
      (address) => report((last = JSON.parse(textAt(address)))),
      (callback) => call("ask", engine, question, request, request.length, null, callback, null),
    );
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
