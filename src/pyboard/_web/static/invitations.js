// @ts-check
// Making a room, and handing out its links. The server cannot give them again, so this tab keeps them while it lasts.
import { ask } from "./api.js";
import { html } from "./dom.js";
import { dialog, part } from "./elements.js";
import { addressOfRoom, Room } from "./room.js";

/** @typedef {{name: string, link: string}[]} Invitations */

/** @type {Map<string, Invitations>} By the key with which this tab entered the room. */
const made = new Map();
const STORAGE_KEY = "pyboard.invitations";

try {
  for (const [key, invitations] of JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "[]")) made.set(key, invitations);
} catch {
  // They then last until a reload.
}

/** @type {(input: HTMLInputElement, button: HTMLElement) => Promise<void>} */
export async function copyFrom(input, button) {
  input.select();
  const isCopied = await navigator.clipboard?.writeText(input.value).then(() => true, () => false);
  button.textContent = isCopied ? "Copied" : "Copy it by hand";
}

/** @param {string} link */
const isOnlyHere = (link) => ["localhost", "127.0.0.1", "[::1]"].includes(new URL(link).hostname);

/** @param {string} key */
export const hasInvitations = (key) => made.has(key);

/** @param {string} key */
export function showInvitations(key) {
  const invitations = made.get(key) ?? [];
  part("invitations").replaceChildren(...invitations.map(({ name, link }) => {
    const input = html("input", { readonly: "", value: link, "aria-label": `${name}: the link` });
    const button = html("button", { type: "button", onclick: () => copyFrom(input, button) }, "Copy");
    return html("li", {}, html("span", {}, name), input, button);
  }));
  part("only-here").hidden = !invitations.some(({ link }) => isOnlyHere(link));
  dialog("invite-dialog").showModal();
}

/**
 * @param {import("./study.js").Study} study
 * @param {object} request
 * @param {string[]} names Of the seats.
 * @param {number} seat The one that this tab takes, unless an engine plays it.
 */
export async function makeRoom(study, request, names, seat) {
  /** @type {{seats: (string | null)[], watch: string, address: string | null}} */
  const { seats, watch, address } = await ask("rooms", request);
  const page = isOnlyHere(location.href) && address ? address : location.href.split("#")[0];
  const own = seats[seat] ?? watch;
  const invitations = seats.flatMap((key, each) => (key ? { name: key === own ? `${names[each]} (you)` : names[each], link: page + addressOfRoom(key) } : []));
  made.set(own, [...invitations, { name: "Watchers", link: page + addressOfRoom(watch) }]);
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify([...made]));
  } catch {
    // They then last until a reload.
  }
  history.pushState(null, "", addressOfRoom(own));
  showInvitations(own);
  await Room.enter(study, own);
}
