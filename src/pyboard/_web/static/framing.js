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

/** @type {(drawing: Drawing, check: number[][]) => Board[]} The royal's, then the attacker's. */
export const boardsOfCheck = (drawing, check) =>
  [check[check.length - 1], check[0]].map(([line, ply]) => [line, Math.min(ply, lastPly(drawing.timeline(line)))]);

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
 * Shows every check, the boards to play and the opponent's last moves, or as many of them as can be made out.
 * @param {Camera} camera
 * @param {Drawing} drawing
 */
export function frame(camera, drawing) {
  /** @type {View} */
  const view = drawing.view;
  const now = view.timelines.filter((each) => each.active && lastPly(each) === view.present).map((each) => [each.line, view.present]);
  const checks = view.checks.map((check) => boardsOfCheck(drawing, check));
  const groups = [...checks, ...now.map((board) => [board]), ...boardsOfLastTurn(view).map((board) => [board])];
  const fits = (/** @type {Board[]} */ boards) => {
    const area = drawing.areaOf(boards);
    return camera.isPersons ? camera.scaleFor(area) <= camera.scale : SQUARE / camera.scaleFor(area) >= SMALLEST_FRAMED;
  };
  // While the person is in the middle of a turn, the view moves only if it has to.
  const [first, ...others] = camera.isPersons ? [[nearest(camera, drawing, now)], ...groups] : groups;
  const boards = others.reduce((shown, group) => (fits([...shown, ...group]) ? [...shown, ...group] : shown), first);
  if (camera.isPersons) return camera.reveal(drawing.areaOf(boards));
  // A wide screen has room for three boards: the last turn's, or the next where there is no past.
  const [line, ply] = now[0];
  const start = Math.max(ply - 2, drawing.timeline(line).first - 1);
  const roomy = drawing.areaOf([...boards, [line, start], [line, start + 2]]);
  const tight = drawing.areaOf(boards);
  camera.fit(SQUARE / camera.scaleFor(roomy) >= 2 * SMALLEST_PLAYED ? roomy : tight);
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
