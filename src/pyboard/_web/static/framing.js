// @ts-check
// Where the camera goes when the multiverse changes.
import { lastPly, SQUARE } from "./multiverse-drawing.js";

/** @typedef {import("../../../js/types.js").MultiverseDetails} View */
/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {import("./multiverse-drawing.js").MultiverseDrawing} Drawing */
/** @typedef {number[]} Board A timeline and a ply. */

// In pixels to a square: below the first a piece cannot be made out, and below the second it cannot be hit.
const SMALLEST_FRAMED = 5;
const SMALLEST_PLAYED = 14;

/** @type {(view: View) => Board[]} Those that must be played or, once none must, those that may be. */
export function boardsToPlay({ timelines }) {
  const required = timelines.filter((each) => each.required);
  return (required.length > 0 ? required : timelines.filter((each) => each.playable)).map((each) => [each.line, lastPly(each)]);
}

/** @type {(view: View) => Board[]} Where the moves landed, and the boards that they made. */
function boardsOfLastTurn({ moves, last_turn_moves: count, pending_moves: pending, timelines }) {
  return moves.slice(moves.length - pending - count, moves.length - pending).flatMap(([[line, ply], [toLine, toPly]]) => {
    if (line === toLine && ply === toPly) return [[line, ply + 1]];
    return [[line, ply], [line, ply + 1], [toLine, toPly], ...timelines.filter((each) => String(each.parent) === `${toLine},${toPly}`).map((each) => [each.line, each.first])];
  });
}

/** @param {Camera} camera */
export const isTooSmallToPlay = (camera) => SQUARE / camera.scale < SMALLEST_PLAYED;

/**
 * Shows the boards to play, every check and the opponent's last moves, or as many of them as can be made out.
 * @param {Camera} camera
 * @param {Drawing} drawing
 */
export function frame(camera, drawing) {
  /** @type {View} */
  const view = drawing.view;
  const now = view.timelines.filter((each) => each.active && lastPly(each) === view.present).map((each) => [each.line, view.present]);
  const fromCheck = (/** @type {Board} */ [line]) => Math.abs(line - (view.checks[0]?.[0][0] ?? line));
  const [start, ...due] = now.toSorted((a, b) => fromCheck(a) - fromCheck(b));
  const groups = [[start], ...view.checks, ...due.map((board) => [board]), ...boardsOfLastTurn(view).map((board) => [board])];
  // The close-up shows any check, so a check never makes the view too small to answer it.
  const smallest = view.checks.length > 0 ? SMALLEST_PLAYED : SMALLEST_FRAMED;
  const fits = (/** @type {Board[]} */ boards) => {
    const area = drawing.areaOf(boards);
    return camera.isPersons ? camera.scaleFor(area) <= camera.scale : SQUARE / camera.scaleFor(area) >= smallest;
  };
  // While the person is in the middle of a turn, the view moves only if it has to.
  const [first, ...others] = camera.isPersons ? [[nearest(camera, drawing, now)], ...groups] : groups;
  const boards = others.reduce((shown, group) => (fits([...shown, ...group]) ? [...shown, ...group] : shown), first);
  if (camera.isPersons) return camera.reveal(drawing.areaOf(boards));
  // A wide screen has room for three boards: the last turn's, or the next where there is no past.
  const [line, ply] = start;
  const earlier = Math.max(ply - 2, drawing.timeline(line).first - 1);
  const roomy = drawing.areaOf([...boards, [line, earlier], [line, earlier + 2]]);
  const tight = drawing.areaOf(boards);
  camera.fit(SQUARE / camera.scaleFor(roomy) >= 2 * SMALLEST_PLAYED ? roomy : tight);
}

/** @type {(camera: Camera, drawing: Drawing, board: Board) => boolean} */
export function isInView({ box }, drawing, [line, ply]) {
  const { left, top, right, bottom } = drawing.areaOf([[line, ply]]);
  return left + drawing.gap >= box.left && right - drawing.gap <= box.right && top + drawing.gap >= box.top && bottom - drawing.gap <= box.bottom;
}

/**
 * Shows one board with as many others as can still be played on, the nearest first.
 * @type {(camera: Camera, drawing: Drawing, source: Board, targets: Board[]) => void}
 */
export function frameAround(camera, drawing, source, targets) {
  const largest = camera.isPersons ? camera.scale : Math.max(camera.scale, SQUARE / SMALLEST_PLAYED);
  const scaleFor = (/** @type {Board[]} */ boards) => camera.scaleFor(drawing.areaOf(boards));
  const boards = targets
    .toSorted((a, b) => scaleFor([source, a]) - scaleFor([source, b]))
    .reduce((shown, board) => (scaleFor([...shown, board]) <= largest ? [...shown, board] : shown), [source]);
  if (boards.every((board) => isInView(camera, drawing, board))) return;
  if (scaleFor(boards) > camera.scale) camera.fit(drawing.areaOf(boards));
  else camera.reveal(drawing.areaOf(boards));
}

/** @type {(camera: Camera, drawing: Drawing, boards: Board[]) => Board} */
function nearest(camera, drawing, boards) {
  const distance = (/** @type {Board} */ board) => Math.hypot(drawing.centre(board)[0] - camera.x, drawing.centre(board)[1] - camera.y);
  return boards.reduce((best, board) => (distance(board) < distance(best) ? board : best));
}

/**
 * Puts one board in the middle, large enough to play on.
 * @param {Camera} camera
 * @param {Drawing} drawing
 * @param {Board} board
 */
export function visit(camera, drawing, board) {
  if (isTooSmallToPlay(camera)) camera.fit(drawing.areaOf([board]));
  else camera.centreOn(drawing.centre(board));
}
