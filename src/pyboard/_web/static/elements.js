// @ts-check
// The page's own elements, with the types that they have there.
import { $ } from "./dom.js";

/** @type {(id: string) => HTMLElement} */
export const part = (id) => /** @type {HTMLElement} */ ($(id));

/** @type {(id: string) => HTMLInputElement} Any control: each has `value` and `disabled`. */
export const control = (id) => /** @type {HTMLInputElement} */ ($(id));

/** @type {(id: string) => HTMLDialogElement} */
export const dialog = (id) => /** @type {HTMLDialogElement} */ ($(id));

/** @type {(count: number, thing: string) => string} */
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/** @type {(shares: number[]) => string[]} By the largest remainder, so that rounding keeps their sum. */
export function percents(shares) {
  const whole = shares.map((share) => Math.floor(100 * share));
  const missing = Math.round(100 * shares.reduce((a, b) => a + b, 0)) - whole.reduce((a, b) => a + b, 0);
  const remainder = (/** @type {number} */ index) => 100 * shares[index] - whole[index];
  for (const index of [...shares.keys()].sort((a, b) => remainder(b) - remainder(a)).slice(0, missing)) whole[index]++;
  return whole.map((each) => `${each}%`);
}
