// @ts-check
// A whole game in an address: its file, deflated, in URL-safe Base64. The part after # never reaches a server.

const MARK = "#pgn1=";
const MOST_BYTES = 2 << 20;

/** @param {string} text */
export async function linkTo(text) {
  const packed = await new Response(new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return location.href.split("#")[0] + MARK + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} text */
export const isLink = (text) => /^\s*\S*#pgn1=\S*\s*$/.test(text);

/** @type {(link: string) => Promise<Blob>} */
export async function fileIn(link) {
  let size = 0;
  const bounded = new TransformStream({
    transform(chunk, stream) {
      if ((size += chunk.length) > MOST_BYTES) stream.error();
      else stream.enqueue(chunk);
    },
  });
  try {
    const base64 = link.split(MARK)[1].replaceAll("-", "+").replaceAll("_", "/");
    const packed = new Blob([Uint8Array.from(atob(base64), (each) => each.charCodeAt(0))]);
    return await new Response(packed.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(bounded)).blob();
  } catch {
    throw new Error(size > MOST_BYTES ? "The link's game is past the limit of 2 MiB." : "The link is damaged or cut short.");
  }
}
