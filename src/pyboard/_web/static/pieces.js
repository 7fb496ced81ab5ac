// @ts-check
// The 5D pieces, in words. A direction is files, ranks, turns or timelines.

/** @type {Record<string, [name: string, way: string]>} */
export const PIECES = {
  P: ["pawn", "steps forward up the board or across the timelines, and captures diagonally"],
  W: ["brawn", "is a pawn that also captures on other boards, one file aside or one rank forward"],
  N: ["knight", "leaps two steps in one direction and one in another"],
  B: ["bishop", "slides along two directions at once"],
  R: ["rook", "slides along one direction: files, ranks, turns or timelines"],
  U: ["unicorn", "slides along three directions at once"],
  D: ["dragon", "slides along all four directions at once"],
  S: ["princess", "slides as a rook or a bishop"],
  Q: ["queen", "slides along any number of directions at once"],
  Y: ["royal queen", "slides as a queen, and can be mated"],
  K: ["king", "steps once, along any number of directions"],
  C: ["common king", "steps as a king, and cannot be mated"],
};

/** @param {string} letter Of either colour. */
export const pieceName = (letter) => `${letter in PIECES ? "white" : "black"} ${PIECES[letter.toUpperCase()][0]}`;

/** @param {string} letter Of either colour. */
export const howItMoves = (letter) => `A ${PIECES[letter.toUpperCase()].join(" ")}.`;
