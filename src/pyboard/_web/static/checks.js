// @ts-check
// Checks in words, and a close-up of one check's two boards that does not depend on the zoom.
import { html, rect, svg } from "./dom.js";
import { part } from "./elements.js";
import { lastPly, SQUARE } from "./multiverse-drawing.js";

/** @typedef {import("./multiverse-drawing.js").MultiverseDrawing} Drawing */
/** @typedef {import("../../../js/types.js").Spot} Spot */

/** @param {Spot[]} check */
const leavesItsBoard = (check) => String(check[0].slice(0, 2)) !== String(check[check.length - 1].slice(0, 2));

/** @type {(drawing: Drawing, check: Spot[]) => Element[]} */
export function marksOfCheck(drawing, check) {
  const ends = [check[0], check[check.length - 1]];
  const way = check.slice(1, -1).map((spot) => rect("on-the-way", .../** @type {[number, number]} */ (drawing.corner(spot)), SQUARE, SQUARE));
  // A check within one board is also shown where the person has to answer it.
  const before = ends.map(([line, ply, square]) => [line, Math.min(ply, lastPly(drawing.timeline(line))), square]);
  const isOnPhantom = !leavesItsBoard(check) && before[0][1] < ends[0][1];
  return [...way, drawing.arrow("arrow-check", ends), ...(isOnPhantom ? [drawing.arrow("arrow-check", before)] : [])];
}

/** @type {(drawing: Drawing, spot: Spot, role: string) => Element} */
function figureOf(drawing, spot, role) {
  const [line, ply] = spot;
  const last = lastPly(drawing.timeline(line));
  const when = ply > last ? ", after a pass" : ply < last ? ", in the past" : "";
  const picture = svg("svg", { viewBox: `-20 -20 ${drawing.view.size.map((/** @type {number} */ count) => count * SQUARE + 40).join(" ")}` }, ...drawing.closeUp(spot));
  return html("figure", {}, html("figcaption", {}, `${role} ${drawing.boardName([line, ply])}${when}`), picture);
}

/**
 * @param {Drawing} drawing
 * @param {(check: Spot[]) => void} onChoice
 */
export function showChecks(drawing, onChoice) {
  /** @type {{checks: Spot[][], check_texts: string[]}} */
  const { checks, check_texts: texts } = drawing.view;
  const choose = (/** @type {number} */ index) => {
    const check = checks[index];
    part("close-up").hidden = !checks.some(leavesItsBoard);
    part("close-up").replaceChildren(...(check ? [figureOf(drawing, check[0], "From"), figureOf(drawing, check[check.length - 1], "To")] : []));
    [...part("checks").children].forEach((each, other) => each.setAttribute("aria-current", String(other === index)));
  };
  part("checks").replaceChildren(...checks.map((check, index) => html("button", { onclick: () => (choose(index), onChoice(check)) }, `${texts[index]}.`)));
  choose(checks.findIndex(leavesItsBoard));
}
