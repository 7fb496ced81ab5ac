// Calls into the C interface.
import { Inflate } from "pako";
import * as errors from "./errors.js";
import instantiate from "./wasm.js";

/** @typedef {number | bigint | boolean | string | Uint8Array | null | undefined} Argument */

// By pyboard_code.
const ERRORS = [
  errors.PyboardError,
  errors.InputError,
  errors.InvalidPositionError,
  errors.InvalidMoveError,
  errors.IllegalMoveError,
  errors.AmbiguousMoveError,
  errors.LimitError,
  errors.StoppedError,
];
const MOST_INT = 2 ** 31 - 1;

/** @type {import("./wasm.js").Runtime} */
let runtime;
/** @type {WebAssembly.Module} */
export let compiled;

/** @param {WebAssembly.Module} module */
export async function start(module) {
  runtime = await new Promise((resolve, reject) => {
    instantiate({
      instantiateWasm(imports, done) {
        WebAssembly.instantiate(module, imports).then(done, reject);
        return {};
      },
    }).then(resolve, reject);
  });
  compiled = module;
  invoke("set_inflater", runtime.addFunction(uncompress, "iiiii"));
}

/** @type {(out: number, size: number, packed: number, packedSize: number) => number} As zlib's, for share links. */
function uncompress(out, size, packed, packedSize) {
  const [stream, room] = [new Inflate(), memory().getUint32(size, true)];
  let [written, fault] = [0, 1];
  stream.onEnd = (status) => (fault = status);
  stream.onData = (/** @type {any} */ chunk) => {
    runtime.HEAPU8.set(chunk.subarray(0, Math.max(0, room - written)), out + Math.min(written, room));
    written += chunk.length;
  };
  // In pieces, so that one which is past the limit ends early.
  for (let at = 0; at < packedSize && written < room; at += 1024) stream.push(runtime.HEAPU8.slice(packed + at, packed + Math.min(at + 1024, packedSize)));
  memory().setUint32(size, Math.min(written, room), true);
  return fault;
}

// Memory may have grown since the last look.
export const memory = () => new DataView(runtime.HEAPU8.buffer);

/** @param {number} address */
export const textAt = (address) => runtime.UTF8ToString(address);

/**
 * A huge number saturates, so that the core's own limit names the fault.
 * @param {string} name
 * @param {number} value
 */
export function whole(name, value) {
  if (!Number.isInteger(value)) throw new errors.InputError(`${name} must be a whole number`);
  return Math.max(-MOST_INT, Math.min(value, MOST_INT));
}

/** @param {string | Uint8Array | ArrayBuffer} content */
export function bytesOf(content) {
  if (typeof content === "string") return new TextEncoder().encode(content);
  if (ArrayBuffer.isView(content)) return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  if (content instanceof ArrayBuffer) return new Uint8Array(content);
  throw new TypeError("give a string, a Uint8Array or an ArrayBuffer");
}

/**
 * Anything else would be taken for an address.
 * @param {unknown} value
 */
export function text(value) {
  if (typeof value !== "string") throw new TypeError(`expected a string, but got ${value === null ? value : typeof value}`);
  if (value.includes("\0")) throw new errors.InputError("the text holds a NUL character");
  return value;
}

/**
 * Runs `work` with a function that copies a text or bytes into the core's memory, where they last until it ends.
 * @template T
 * @param {(place: (content: string | Uint8Array) => number) => T} work
 */
export function withMemory(work) {
  if (!runtime) throw new errors.PyboardError("call load() first, and wait for it");
  /** @type {number[]} */
  const addresses = [];
  try {
    return work((content) => {
      const bytes = bytesOf(content);
      const address = runtime._malloc(bytes.length + 1);
      if (address === 0) throw new errors.LimitError("out of memory");
      addresses.push(address);
      runtime.HEAPU8.set(bytes, address);
      runtime.HEAPU8[address + bytes.length] = 0;
      return address;
    });
  } finally {
    for (const address of addresses) runtime._free(address);
  }
}

/**
 * Returns whatever the function does.
 * @param {string} name Without its `pyboard_`.
 * @param {Argument[]} values
 */
export const invoke = (name, ...values) =>
  withMemory((place) =>
    runtime[`_pyboard_${name}`](
      ...values.map((value) => {
        if (typeof value === "string" || value instanceof Uint8Array) return place(value);
        return typeof value === "bigint" ? value : Number(value ?? 0);
      }),
    ),
  );

/**
 * Throws for any code but PYBOARD_OK.
 * @param {string} name
 * @param {Argument[]} values
 */
export function call(name, ...values) {
  const code = invoke(name, ...values);
  if (code !== 0) throw new (ERRORS[code] ?? errors.PyboardError)(textAt(invoke("last_error")));
}

/**
 * What a call puts in its last argument.
 * @param {string} name
 * @param {Argument[]} values
 */
export const countFrom = (name, ...values) =>
  withMemory((place) => {
    const slot = place(new Uint8Array(8));
    call(name, ...values, slot);
    return memory().getBigUint64(slot, true);
  });

/** @type {(name: string, ...values: Argument[]) => number} */
export const numberFrom = (name, ...values) => Number(countFrom(name, ...values));

/** @type {(name: string, ...values: Argument[]) => string} */
export const textFrom = (name, ...values) => textAt(numberFrom(name, ...values));

/** @type {(name: string, ...values: Argument[]) => any} */
export const jsonFrom = (name, ...values) => JSON.parse(textFrom(name, ...values));

/**
 * @template T
 * @param {(address: number) => boolean | void} listener It returns true to end the call.
 * @param {(callback: number) => T} work
 */
export function withCallback(listener, work) {
  const callback = runtime.addFunction((address) => Number(listener(address) === true), "iii");
  try {
    return work(callback);
  } finally {
    runtime.removeFunction(callback);
  }
}

/** @param {() => number} source The core calls it, for as long as it lives. */
export const lastingCallback = (source) => runtime.addFunction(source, "di");

/**
 * @template T
 * @param {number | undefined} timeout In seconds.
 * @param {(stop: number) => T} work
 */
export function withTimeout(timeout, work) {
  if (timeout === undefined) return work(0);
  const stop = numberFrom("stop_open");
  try {
    invoke("stop_after", stop, Number(timeout));
    return work(stop);
  } finally {
    invoke("stop_close", stop);
  }
}

/**
 * The first `most` texts that a call gives to its callback.
 * @param {number} most
 * @param {string} name
 * @param {Argument[]} values
 */
export function textsFrom(most, name, ...values) {
  /** @type {string[]} */
  const texts = [];
  withCallback(
    (address) => texts.push(textAt(address)) >= most,
    (callback) => call(name, ...values, callback, null),
  );
  return texts;
}
