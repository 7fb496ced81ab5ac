// Puts the page together.
import { followAddress, showAddress } from "./addresses.js";
import { attachClocks } from "./clocks.js";
import { attachNew } from "./dialogs.js";
import { $ } from "./dom.js";
import { Editor } from "./editor.js";
import { passing, reached } from "./failures.js";
import { attachFiles } from "./files.js";
import { attachLessons, showLesson } from "./lessons.js";
import { attachLibrary, describe } from "./library-dialog.js";
import { attachMoveList, showMoves } from "./move-list.js";
import { Multiverse } from "./multiverse.js";
import { showPanel } from "./panel.js";
import { attachPointer } from "./pointer.js";
import { attachPuzzles, showPuzzle } from "./puzzles.js";
import { persistently } from "./retry.js";
import { Study } from "./study.js";
import { legend, Table } from "./table.js";
import { Thinking } from "./thinking.js";

const session = new Study({ onPosition: show, onSave: showTree });
const boards = { chess5d: new Multiverse($("board"), session), gype: new Table($("board"), session) };
const board = () => boards[session.game.record.game];
const thinking = new Thinking(session, (lines) => board().suggest(lines));

function showTree() {
  document.title = `${describe(session.game)[0]} · pyboard`;
  showAddress(session);
  showMoves(session);
  showPanel(session, board());
  thinking.showReview();
}

function show(isNew) {
  document.body.dataset.game = session.game.record.game;
  if (isNew) thinking.stopReview();
  showLesson(session);
  showPuzzle(session);
  board().show(isNew);
  thinking.restart();
}

const BUTTONS = {
  submit: () => board().finish(),
  undo: () => board().undo(),
  cancel: () => board().undo(),
  roll: () => board().roll(),
  finish: () => board().finish(),
  present: () => board().toPresent(),
  "next-board": () => board().toNextBoard(),
  flip: () => session.act(() => session.configure(({ flipped }) => ({ flipped: !flipped }))),
  "zoom-in": () => board().camera.zoom(1.4),
  "zoom-out": () => board().camera.zoom(1 / 1.4),
};
const STEPS = { ArrowLeft: "back", ArrowRight: "forward", ArrowUp: "above", ArrowDown: "below", Home: "first", End: "last" };
const KEYS = { s: ["submit", "finish"], u: ["undo", "cancel"], n: ["next-board"], f: ["flip"] };

for (const [id, action] of Object.entries(BUTTONS)) $(id).onclick = () => void action();
document.addEventListener("click", (event) => {
  if (event.detail < 2 || !event.target.closest("button:not([data-repeats])")) return;
  event.preventDefault();
  event.stopPropagation();
}, true);
document.onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("dialog, select, textarea, #name") || !(event.key in KEYS || event.key in STEPS)) return;
  event.preventDefault();
  if (event.key in STEPS) session.act(() => session.step(STEPS[event.key]));
  else if (!event.repeat) BUTTONS[KEYS[event.key].find((id) => $(id).offsetParent)]?.();
};
new ResizeObserver(() => session.isOpen && board().resize?.()).observe($("window"));

const artwork = new DOMParser().parseFromString(await persistently(async () => {
  const response = await reached(fetch("art.svg"));
  if (!response.ok) throw passing(response.statusText);
  return reached(response.text());
}), "image/svg+xml");
$("artwork").append(artwork.documentElement);
$("legend").append(...legend());
await attachNew(session);
await followAddress(session);
attachFiles(session);
attachLessons(session);
attachPuzzles(session);
attachLibrary(session);
attachMoveList(session);
attachClocks(session);
new Editor(session);
attachPointer($("board"), board);
document.body.inert = false;
document.body.dataset.ready = true;
