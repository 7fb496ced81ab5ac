// Objects that own something in the core, or a worker.
import { invoke } from "./core.js";
import { InputError } from "./errors.js";

/** @type {WeakMap<Resource, {address: number, release: () => void}>} */
const owned = new WeakMap();
/** @type {FinalizationRegistry<() => void>} */
const forgotten = new FinalizationRegistry((release) => release());

// TypeScript's `using` looks for this symbol where the language has none of its own.
/** @type {any} */ (Symbol).dispose ??= Symbol.for("Symbol.dispose");

export class Resource {
  /** Gives back its memory now. One that is forgotten gives it back some time after it is collected. */
  dispose() {
    forgotten.unregister(this);
    owned.get(this)?.release();
    owned.delete(this);
  }

  /** For `using`. */
  [Symbol.dispose]() {
    this.dispose();
  }
}

/**
 * @template {Resource} T
 * @param {T} resource
 * @param {number} address
 * @param {string} closer The C function that frees it.
 */
export function own(resource, address, closer) {
  const release = invoke.bind(null, closer, address);
  owned.set(resource, { address, release });
  forgotten.register(resource, release, resource);
  return resource;
}

/**
 * @param {Resource} resource
 * @param {() => void} release It must not refer to the resource.
 */
export const whenForgotten = (resource, release) => forgotten.register(resource, release, resource);

/**
 * @param {Resource} resource
 * @param {Function} [kind] The core would take any other object's address for one of this class.
 */
export function addressOf(resource, kind = Resource) {
  if (!(resource instanceof kind)) throw new TypeError(`expected one of pyboard's objects, of the class ${kind.name}`);
  const address = owned.get(resource)?.address;
  if (!address) throw new InputError("it has been disposed");
  return address;
}
