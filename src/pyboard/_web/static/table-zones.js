// @ts-check
// What the rules make of the table's cells: the goals, where one seat may not land, and the Chaos line.
import { rect, svg } from "./dom.js";

/**
 * @param {import("../../../js/types.js").TableDetails & {seat_names: string[]}} view
 * @param {string} viewer The seat whose limits are shown.
 * @param {(cell: string) => number[]} corner
 * @param {number} size Of a cell.
 */
export function zoneMarks({ zones, rules, seats, seat_names: names }, viewer, corner, size) {
  const goals = [...seats].map((seat, index) => {
    const corners = zones[seat].goal.map(corner);
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => [Math.min, Math.max].map((pick) => pick(...corners.map((each) => each[axis]))));
    const area = rect(`goal seat-${seat}`, left, top, right - left + size, bottom - top + size);
    area.append(svg("title", {}, `${names[index]}'s goal`));
    return area;
  });
  const crosses = zones[viewer].barred.map((cell) =>
    svg("path", { class: "barred", "data-barred": cell, d: `M${corner(cell).map((each) => each + 0.38 * size)}l24 24m0-24l-24 24` }));
  const closed = zones[viewer].closed.map(corner).map(([x, y]) => rect("closed", x, y, size, size));
  const middle = "sn".includes(viewer) ? `M0 ${5 * size}h${10 * size}` : `M${5 * size} 0v${10 * size}`;
  return [...goals, ...closed, ...crosses, ...(rules.includes("chaos") ? [svg("path", { class: "chaos-line", d: middle })] : [])];
}
