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
