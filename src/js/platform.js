// What Node and browsers do differently.

/** @type {typeof import("node:worker_threads") | undefined} */
let threads;

export const isNode = typeof process === "object" && Boolean(process.versions?.node);

/**
 * A bundler for browsers must not look for it.
 * @param {string} name
 */
export const nodeModule = (name) => import(/* @vite-ignore */ /* webpackIgnore: true */ `node:${name}`);

/**
 * @typedef {object} Addresses
 * @property {string | URL} [wasm] Where the package's wasm.wasm is. By default it is beside this module.
 * @property {string | URL} [worker] The same for its worker.js.
 */

/** @type {string | URL} */
let workerAddress;

/** @param {string | URL} address In Node, a path will do. */
const inNode = (address) => (String(address).startsWith("file:") ? new URL(address) : address);

/** @param {string | URL} address */
function startableHere(address) {
  const url = new URL(address, location.href);
  if (url.origin === location.origin) return url;
  // A browser starts no worker from another origin, but a worker of this one may import it.
  return URL.createObjectURL(new Blob([`import ${JSON.stringify(url.href)};`], { type: "text/javascript" }));
}

/** @param {Addresses} addresses */
export async function compileCore({ wasm = new URL("./wasm.wasm", import.meta.url), worker = new URL("./worker.js", import.meta.url), ...others }) {
  for (const name of Object.keys(others)) throw new TypeError(`load() has no option "${name}"`);
  if (isNode) {
    threads = await nodeModule("worker_threads");
    workerAddress = inNode(worker);
    return WebAssembly.compile(await (await nodeModule("fs/promises")).readFile(inNode(wasm)));
  }
  workerAddress = startableHere(worker);
  const response = await fetch(wasm);
  // A development server answers with its page for a file that it does not have.
  if (!response.ok || response.headers.get("Content-Type")?.startsWith("text/html"))
    throw new Error(`cannot load ${wasm} (status ${response.status}): give its address, as in load({ wasm, worker })`);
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
    const thread = new threads.Worker(workerAddress, { execArgv: [] });
    return thread.on("message", onMessage).on("error", (error) => onFailure(String(error)));
  }
  const thread = new Worker(workerAddress, { type: "module" });
  thread.onmessage = (event) => onMessage(event.data);
  thread.onerror = (event) => onFailure(event.message ?? "its script could not be loaded");
  return thread;
}
