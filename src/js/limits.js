// A search's limits, from JavaScript's names to the core's.
import { InputError } from "./errors.js";

/**
 * @typedef {object} Limits Times are in seconds.
 * @property {number} [movetime]
 * @property {number} [depth]
 * @property {number | bigint} [nodes]
 * @property {number} [mate]
 * @property {number} [clock] What the mover has left.
 * @property {number} [increment]
 * @property {number} [delay]
 * @property {number} [turnsToGo]
 * @property {number} [overhead]
 * @property {number} [multipv]
 * @property {number} [skill] From 0 to 20.
 * @property {number | bigint} [seed]
 * @property {"search" | "greedy" | "random"} [player]
 * @property {Iterable<string>} [rootMoves]
 */

const LIMITS = "movetime depth nodes mate clock increment delay turnsToGo overhead multipv skill seed player rootMoves".split(" ");

/**
 * The core checks the values. JSON has no bigint and no infinity, and would write NaN as null.
 * @param {Limits} limits
 * @param {object} [more] In the core's own names.
 */
export function limitsJson(limits, more = {}) {
  const entries = Object.entries(limits).map(([name, value]) => {
    if (!LIMITS.includes(name)) throw new TypeError(`a search has no option "${name}"`);
    if (Number.isNaN(value)) throw new InputError(`${name} must be a number`);
    if (typeof value === "bigint") value = name === "seed" ? String(value) : Number(value);
    if (name === "rootMoves" && value) value = [.../** @type {Iterable<string>} */ (value)];
    return [name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`), value === Infinity ? 2 ** 63 : value];
  });
  return JSON.stringify({ ...Object.fromEntries(entries), ...more });
}
