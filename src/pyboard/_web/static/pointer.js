// Turns pointers, the wheel and keys on the board into calls on whichever board is showing.
import { pointOf } from "./dom.js";

// A press that moves less than this many pixels is a click.
const SLOP = 6;
const DOUBLE_CLICK_MILLISECONDS = 300;

export function attachPointer(element, currentBoard) {
  const pointers = new Map();
  let start = null;
  let carrying = false;
  let moved = false;
  let lastClick = null;

  const dropPiece = () => {
    carrying = false;
    currentBoard().cancel();
  };

  element.onpointerdown = (event) => {
    if (event.button !== 0 || event.ctrlKey) return;
    dropPiece();
    // The board leaves the arrow keys to the list of moves.
    document.activeElement?.blur();
    element.setPointerCapture(event.pointerId);
    element.classList.remove("keyboard");
    pointers.set(event.pointerId, event);
    start = event;
    moved = pointers.size > 1;
    carrying = !moved && currentBoard().press(event);
  };

  element.onpointermove = (event) => {
    const before = pointers.get(event.pointerId);
    if (!before) return;
    moved ||= Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > SLOP;
    if (!moved) return;
    pointers.set(event.pointerId, event);
    const board = currentBoard();
    const other = [...pointers.values()].find((each) => each !== event);
    const gap = (each) => Math.hypot(each.clientX - other.clientX, each.clientY - other.clientY) || 1;
    if (carrying) board.drag(event);
    else if (other) board.camera?.zoom(gap(event) / gap(before), pointOf(element, other));
    else board.camera?.pan(event.clientX - before.clientX, event.clientY - before.clientY);
  };

  element.onpointerup = (event) => {
    if (!pointers.delete(event.pointerId) || (moved && !carrying)) return;
    const isSecondClick = !moved && lastClick && event.timeStamp - lastClick.timeStamp < DOUBLE_CLICK_MILLISECONDS
      && Math.hypot(event.clientX - lastClick.clientX, event.clientY - lastClick.clientY) <= SLOP;
    lastClick = moved ? null : event;
    if (!isSecondClick) currentBoard().release(event);
    carrying = false;
  };

  element.onpointercancel = element.oncontextmenu = () => {
    pointers.clear();
    dropPiece();
  };

  // Otherwise a click or a tap gives the board the focus, and its box.
  element.onmousedown = (event) => event.preventDefault();

  element.addEventListener("wheel", (event) => {
    const { camera } = currentBoard();
    if (!camera) return;
    event.preventDefault();
    camera.zoom(Math.exp(-event.deltaY / (event.deltaMode ? 20 : 500)), pointOf(element, event));
  }, { passive: false });

  element.onkeydown = (event) => {
    element.classList.add("keyboard");
    if (!currentBoard().key(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
  };
}
