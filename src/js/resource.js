// Objects that own something in the core, or a worker.
import { invoke } from "./core.js";
import { InputError } from "./errors.js";

/** @type {WeakMap<Resource, {address: number, release: () => void}>} */
const owned = new WeakMap();
/** @type {FinalizationRegistry<() => void>} */
const forgotten = new FinalizationRegistry((release) => release());

export class Resource {
  /** Gives back its memory now. One that is forgotten gives it back some time after it is collected. */
  dispose() {
    forgotten.unregister(this);
    owned.get(this)?.release();
    owned.delete(this);
  }
}

// For `using`, where the language has it.
Object.defineProperty(Resource.prototype, Symbol.dispose ?? Symbol.for("Symbol.dispose"), {
  value() {
    this.dispose();
  },
});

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

/** @param {Resource} resource */
export function addressOf(resource) {
  const address = owned.get(resource)?.address;
  if (address) return address;
  throw resource instanceof Resource ? new InputError("it has been disposed") : new TypeError("that is not one of pyboard's objects");
}
