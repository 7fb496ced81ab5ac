// Turns pointers, the wheel and keys on the board into calls on whichever board is showing.
import { pointOf } from "./dom.js";

// A press that moves less than this many pixels is a click.
const SLOP = 6;

export function attachPointer(element, currentBoard) {
  const pointers = new Map();
  let start = null;
  let carrying = false;
  let moved = false;

  element.onpointerdown = (event) => {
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
    if (pointers.delete(event.pointerId) && (carrying || !moved)) currentBoard().release(event, carrying);
    // A click on the board leaves the arrow keys to the list of moves.
    element.blur();
  };

  element.onpointercancel = (event) => pointers.delete(event.pointerId);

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
