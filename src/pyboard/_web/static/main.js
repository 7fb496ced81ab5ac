// Puts the page together, and asks the engine for its moves, hints and analysis.
import { ask, search } from "./api.js";
import { attachDialogs, DEFAULT_SKILL } from "./dialogs.js";
import { $ } from "./dom.js";
import { Multiverse } from "./multiverse.js";
import { showAnalysis, showPanel } from "./panel.js";
import { attachPointer } from "./pointer.js";
import { freshGame, PERSON, restore, Session } from "./session.js";
import { legend, Table } from "./table.js";

const MOVE_MILLISECONDS = 1000;
const ANALYSIS_MILLISECONDS = 30000;
// Long enough to see one move before the next.
const PAUSE_MILLISECONDS = 500;
const RETRY_MILLISECONDS = 2000;

const session = new Session(show, showError);
const boards = { chess5d: new Multiverse($("board"), session), gype: new Table($("board"), session) };
const board = () => boards[session.state.game];
let thinking = new AbortController();

function showError(error) {
  $("error").hidden = false;
  $("error").textContent = error instanceof TypeError ? "The server does not answer. The game is safe, and goes on when it is back." : error.message;
}

function show(isNew) {
  document.body.dataset.game = session.state.game;
  $("error").hidden = true;
  showPanel(session, board());
  board().show(isNew);
  think();
}

async function play(signal) {
  const { request, view, seat, state } = session;
  if (state.arranging.length > 0) {
    const { start } = await ask("reorder", { ...request, seat: view.seats[seat] });
    if (!signal.aborted) session.change(() => ({ start, arranging: state.arranging.slice(1) }));
    return;
  }
  const pause = new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
  for await (const report of search({ ...request, skill: session.playerOf(seat), milliseconds: MOVE_MILLISECONDS }, signal)) {
    if (!report.done) continue;
    await pause;
    if (signal.aborted) return;
    // A person may have handed over a turn that cannot be finished.
    if (report.lines.length > 0) session.play(...report.lines[0].words);
    else session.cutTo(() => session.turnStart);
  }
}

async function advise(signal, lines, milliseconds) {
  for await (const report of search({ ...session.request, lines, milliseconds }, signal)) {
    if (signal.aborted) return;
    showAnalysis(session, report);
    board().suggest(report.lines);
  }
}

// A tab has one search at a time.
function think(wantsHint = false) {
  thinking.abort();
  const { signal } = (thinking = new AbortController());
  showAnalysis(session, null);
  board().suggest([]);
  if (session.isOver) return;
  let job = null;
  if (session.playerOf(session.seat) !== PERSON && session.atEnd) job = play(signal);
  else if (session.state.arranging.length > 0) return;
  else if ($("analyse").checked) job = advise(signal, 3, ANALYSIS_MILLISECONDS);
  else if (wantsHint) job = advise(signal, 1, MOVE_MILLISECONDS);
  job?.catch((error) => {
    if (signal.aborted) return;
    showError(error);
    setTimeout(() => signal.aborted || think(wantsHint), RETRY_MILLISECONDS);
  });
}

const BUTTONS = {
  submit: () => session.play("submit"),
  undo: () => board().undo(),
  cancel: () => board().undo(),
  roll: () => board().roll(),
  finish: () => board().finish(),
  present: () => board().toPresent(),
  "zoom-in": () => board().camera.zoom(1.4),
  "zoom-out": () => board().camera.zoom(1 / 1.4),
  hint: () => think(true),
  analyse: () => think(),
  "take-back": () => session.takeBack(),
  first: () => session.change(() => ({ cursor: 0 })),
  back: () => session.step(-1),
  forward: () => session.step(1),
  last: () => session.change((state) => ({ cursor: state.words.length })),
};
const KEYS = { ArrowLeft: ["back"], ArrowRight: ["forward"], Home: ["first"], End: ["last"], s: ["submit", "finish"], u: ["undo", "cancel"] };

for (const [id, action] of Object.entries(BUTTONS)) $(id).onclick = () => void action();
document.onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("dialog, select") || !(event.key in KEYS)) return;
  event.preventDefault();
  KEYS[event.key].map($).find((button) => button.offsetParent)?.click();
};
new ResizeObserver(() => session.state && board().camera?.pan(0, 0)).observe($("stage"));

const artwork = new DOMParser().parseFromString(await (await fetch("art.svg")).text(), "image/svg+xml");
$("artwork").append(artwork.documentElement);
$("legend").append(...legend());
await attachDialogs(session);
await session.change(restore);
if (!session.state) await session.change(async () => freshGame(await ask("new", { game: "chess5d" }), [PERSON, DEFAULT_SKILL]));
attachPointer($("board"), board);
document.body.dataset.ready = true;
