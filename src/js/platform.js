// What Node and browsers do differently.

/** @type {typeof import("node:worker_threads") | undefined} */
let threads;

export const isNode = typeof process === "object" && Boolean(process.versions?.node);

/**
 * A bundler for browsers must not look for it.
 * @param {string} name
 */
export const nodeModule = (name) => import(/* @vite-ignore */ /* webpackIgnore: true */ `node:${name}`);

export async function compileCore() {
  const address = new URL("./wasm.wasm", import.meta.url);
  if (isNode) {
    threads = await nodeModule("worker_threads");
    return WebAssembly.compile(await (await nodeModule("fs/promises")).readFile(address));
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`cannot load ${address}: the server answers ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/**
 * @typedef {object} Thread
 * @property {(message: unknown) => void} postMessage
 * @property {() => unknown} terminate
 * @property {() => void} [ref] In Node, keeps the process alive.
 * @property {() => void} [unref]
 */

/**
 * @param {(message: any) => void} onMessage
 * @param {(cause: string) => void} onFailure
 * @returns {Thread}
 */
export function startThread(onMessage, onFailure) {
  if (threads) {
    // A flag such as --input-type would keep it from starting.
    const thread = new threads.Worker(new URL("./worker.js", import.meta.url), { execArgv: [] });
    return thread.on("message", onMessage).on("error", (error) => onFailure(String(error)));
  }
  const thread = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  thread.onmessage = (event) => onMessage(event.data);
  thread.onerror = (event) => onFailure(event.message ?? "its script could not be loaded");
  return thread;
}
