// @ts-check
// Messages that lie over the page, so that nothing moves when they come and go.
import { html } from "./dom.js";
import { part } from "./elements.js";

/**
 * @param {"trouble" | "error" | "storage" | "news"} kind A new one replaces the last of its kind.
 * @param {string | null} text
 */
export function notify(kind, text) {
  const notice = part(kind);
  if (notice.firstChild?.textContent === text && !notice.hidden) return;
  const close = html("button", { "aria-label": "Dismiss", onclick: () => notify(kind, null) }, "×");
  notice.replaceChildren(...(text ? [html("span", {}, text), close] : []));
  notice.hidden = !text;
}

/** @param {unknown} error */
export function showError(error) {
  const isOurs = [TypeError, ReferenceError, RangeError].some((kind) => error instanceof kind);
  notify("error", `${isOurs ? "This is a fault in the page, and your game is safe: " : ""}${error instanceof Error ? error.message : error}`);
}
