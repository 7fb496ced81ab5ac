// @ts-check
// Which failures may heal. Only those are worth another try: a refusal is final, and so is a fault in the page.

/** @type {(error: unknown) => Error} */
export const passing = (error) => Object.assign(new Error(error instanceof Error ? error.message : String(error)), { mayHeal: true });

/** @type {<T>(promise: Promise<T>) => Promise<T>} For what fails only when something cannot be reached. */
export const reached = (promise) => promise.catch((error) => Promise.reject(passing(error)));

/** @param {unknown} error */
export const mayHeal = (error) => error instanceof Error && "mayHeal" in error;
