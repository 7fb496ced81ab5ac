// @ts-check
// The boards' names, as messages have them. They keep a size that can be read, and thin out when they would collide.
import { svg } from "./dom.js";

const SMALLEST_PIXELS = 11;
const USUAL_UNITS = 52;

/**
 * @param {{name: string, row: number, ply: number, age: number, x: number, y: number}[]} boards `age` is 0 for a timeline's last.
 * @param {number[]} pitch From one board to the next, across and down.
 * @param {number} scale Drawing units to a pixel.
 */
export function boardLabels(boards, [across, down], scale) {
  const size = Math.max(USUAL_UNITS, SMALLEST_PIXELS * scale);
  const colours = across > 9 * size ? [" White", " Black"] : ["w", "b"];
  // An odd step keeps both colours in sight.
  const plies = Math.ceil((5 * size) / across) | 1;
  const rows = Math.ceil((1.6 * size) / down);
  return boards
    .filter(({ age, row }) => age % plies === 0 && row % rows === 0)
    .map(({ name, ply, x, y }) => svg("text", { class: "board-name", x, y, "font-size": size, "stroke-width": size / 5 }, `(${name}T${ply >> 1})${colours[ply % 2]}`));
}
