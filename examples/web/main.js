// Opens a 5DPGN, draws its multiverse and plays on against the engine.
import { load } from "pyboard-engine";

const { Chess5d, Engine, readGames } = await load();
const [opening, playing] = document.forms;
const engine = new Engine();
let board = new Chess5d("Standard");

function draw() {
  const { timelines, timeline_names: names, size: [files, ranks] } = board.view();
  const table = document.getElementsByTagName("table")[0];
  table.replaceChildren();
  const earliest = Math.min(...timelines.map((timeline) => timeline.first));
  timelines.forEach((timeline, index) => {
    const row = table.insertRow();
    for (let ply = earliest; ply < timeline.first; ply++) row.insertCell();
    timeline.boards.forEach((squares, age) => {
      const ply = timeline.first + age;
      const lines = Array.from({ length: ranks }, (_, rank) => squares.slice(8 * rank, 8 * rank + files));
      const drawing = row.insertCell().appendChild(document.createElement("pre"));
      drawing.textContent = [`(${names[index]}T${ply >> 1})${"wb"[ply % 2]}`, ...lines.reverse()].join("\n");
      if (age < timeline.boards.length - 1) return;
      drawing.classList.toggle("playable", timeline.playable);
      drawing.classList.toggle("required", timeline.required);
    });
  });
}

/**
 * @param {HTMLFormElement} form
 * @param {(button: HTMLElement | null) => string | Promise<string>} action It returns the news.
 */
function onSubmit(form, action) {
  form.onsubmit = async (event) => {
    event.preventDefault();
    document.body.inert = true;
    try {
      playing.news.value = await action(event.submitter);
    } catch (error) {
      playing.news.value = String(error);
    }
    document.body.inert = false;
    draw();
  };
}

onSubmit(opening, () => {
  const [game] = readGames(opening.text.value, { game: "chess5d" });
  board.dispose();
  board = /** @type {import("pyboard-engine").Chess5d} */ (game.end().board());
  game.dispose();
  return board.outcome()?.termination ?? `${board.turn} to move`;
});

onSubmit(playing, async (button) => {
  if (button === playing.move) {
    board.pushSan(playing.san.value);
    playing.san.value = "";
    return board.whyNotSubmit() ?? "Ready to submit";
  }
  board.submit();
  const { best } = await engine.search(board, { movetime: 0.5 });
  if (best === null) return board.status();
  const news = `The engine plays ${board.san(best)}`;
  board.pushTurn(best);
  return board.status() === "none" ? news : `${news}: ${board.status()}`;
});

opening.requestSubmit();
