// Turns the bytes of people's files into UTF-8, which is all that the core reads.
import { analyse } from "chardet";
import { bytesOf } from "./core.js";

const WORD_WITHOUT_ASCII = /(?<![A-Za-z])[\xa1-\xff]{3}(?![A-Za-z])/;

/** @param {Uint8Array} bytes */
function encodingOf(bytes) {
  if (bytes[0] === 0 || bytes[1] === 0) return bytes[0] === 0 ? "utf-16be" : "utf-16le";
  // A game is nearly all ASCII, which says nothing. The library needs much of the rest, or it takes all for Western.
  const rest = String.fromCharCode(...bytes.filter((byte, at) => (byte | bytes[at - 1] | bytes[at + 1]) > 127).subarray(0, 4000));
  const windows = WORD_WITHOUT_ASCII.test(rest) ? ["windows-1251", "GB18030"] : ["windows-1252"];
  const guesses = analyse(Uint8Array.from(`${rest} `.repeat(20), (each) => each.charCodeAt(0))).map(({ name }) => name);
  return guesses.find((name) => /UTF-(8|16)/.test(name)) ?? guesses.find((name) => windows.includes(name)) ?? windows[0];
}

/** @param {string | Uint8Array | ArrayBuffer} file */
export function utf8Of(file) {
  const bytes = bytesOf(file);
  if (typeof file === "string") return bytes;
  // Without `stream`, some versions of Node read Windows-1252 as Latin-1.
  return bytesOf(new TextDecoder(encodingOf(bytes)).decode(bytes, { stream: true }));
}
