// @ts-check
// A whole game in an address: its file, deflated, in URL-safe Base64. The part after # never reaches a server.

const MARK = "#pgn1=";

/** @param {string} text */
export async function linkTo(text) {
  const packed = await new Response(new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return location.href.split("#")[0] + MARK + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} text */
export const isLink = (text) => /^\s*\S*#pgn1=\S*\s*$/.test(text);
