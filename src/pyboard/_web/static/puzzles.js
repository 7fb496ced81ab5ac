// @ts-check
// Puzzles. Each is a game whose main line is a solution, but the core accepts any turn that still mates.
import { html } from "./dom.js";
import { counted, dialog, part } from "./elements.js";
import { freshGame } from "./library.js";
import { showError } from "./notices.js";
import { pause, recordsIn, searchToEnd } from "./retry.js";
import { keyOf, lineTo } from "./tree.js";

/** @typedef {import("./study.js").Study} Study */
/** @typedef {import("./tree.js").GameRecord} GameRecord */

/**
 * @typedef {object} Puzzle
 * @property {GameRecord[]} set
 * @property {number} number From 1.
 * @property {string} address
 * @property {number | undefined} seat The solver's, once the position is known.
 * @property {Map<string, number>} mates The turns that are left at each position that a right turn has led to.
 */

const OWN = "own-";
const JUDGING_MILLISECONDS = 4000;
// Long enough to see the person's turn before the defence.
const PAUSE_MILLISECONDS = 500;
const DIFFICULTIES = ["Easy", "Fairly easy", "Middling", "Hard", "Very hard"];

/** @type {Promise<GameRecord[]> | undefined} */
let builtIn;
/** @type {GameRecord[]} Those of the last file that was opened. */
let own = [];
let judging = new AbortController();

const builtInPuzzles = () => (builtIn ??= recordsIn("puzzles.5dpgn"));

/** @type {(record: GameRecord) => number} It is 0 for a game that is no puzzle. */
export const turnsToMate = ({ headers, turns }) => (turns.length > 0 ? Number(headers.Puzzle?.match(/^mate-in-(\d\d?)$/i)?.[1] ?? 0) : 0);

/** @type {(set: GameRecord[], number: number) => string} */
const addressIn = (set, number) => `#puzzle=${set === own ? OWN : ""}${number}`;

/** @type {(study: Study, set: GameRecord[], number: number) => Promise<void>} */
async function enter(study, set, number) {
  const record = set[number - 1];
  if (!record) throw new Error(set === own ? "Open that file of puzzles again." : "There is no such puzzle.");
  const puzzle = { set, number, address: addressIn(set, number), seat: undefined, mates: new Map([["", turnsToMate(record)]]) };
  const task = { ...record, headers: {}, comment: "", turns: [] };
  await study.open(freshGame(task, { title: `Puzzle ${number}` }), { isKept: false, puzzle });
}

/** @type {(study: Study, name: string) => Promise<void>} The name is what follows the = of its address. */
export const enterPuzzleAt = async (study, name) =>
  enter(study, name.startsWith(OWN) ? own : await builtInPuzzles(), Number(name.replace(OWN, "")));

/** @type {(study: Study, records: GameRecord[]) => Promise<void>} */
export function enterOwnPuzzles(study, records) {
  own = records;
  history.pushState(null, "", addressIn(own, 1));
  return enter(study, own, 1);
}

/** @param {string} text */
const say = (text) => void (part("puzzle-verdict").textContent = text);

/** @type {(study: Study, puzzle: Puzzle, signal: AbortSignal) => Promise<void>} Of the turn on show, which is the solver's. */
async function judge(study, { mates }, signal) {
  const { node } = study;
  const mate = node.parent && mates.get(keyOf(node.parent));
  if (!node.parent || !mate) return;
  say("Checking…");
  const request = { ...study.requestAt(node.parent), attempt: node.turn.move, mate, milliseconds: JUDGING_MILLISECONDS };
  const [{ attempt }] = await Promise.all([searchToEnd(request, signal), pause(PAUSE_MILLISECONDS)]);
  await study.act(async () => {
    if (signal.aborted || !attempt) return;
    if (attempt.mate && attempt.defence) {
      mates.set(`${keyOf(node)}/${attempt.defence}`, attempt.mate - 1);
      await study.play([attempt.defence], { isLive: false });
      say(`${attempt.mate > mate ? "That mates too, but later." : "Right."} Now mate in ${attempt.mate - 1}.`);
      return;
    }
    await study.delete();
    const doubt = attempt.verdict === "refuted" ? "does not mate" : "could not be proved to mate";
    say(`${node.turn.san} ${doubt} in ${counted(mate, "turn")}. Try again.`);
  });
}

/** @param {Study} study */
export function showPuzzle(study) {
  const { puzzle, view, node } = study;
  judging.abort();
  document.body.classList.toggle("in-puzzle", puzzle !== null);
  if (!puzzle) return;
  const { comment, headers } = puzzle.set[puzzle.number - 1];
  puzzle.seat ??= view.seat;
  part("puzzle-title").textContent = `Puzzle ${puzzle.number} of ${puzzle.set.length}.`;
  part("puzzle-text").textContent = `${comment} ${DIFFICULTIES[Number(headers.Difficulty) - 1]?.concat(".") ?? ""}`;
  part("next-puzzle").hidden = puzzle.number === puzzle.set.length;
  if (study.pending.length === 0) say(view.outcome?.winner === puzzle.seat ? "Solved." : "");
  const awaitsDefence = view.outcome?.winner !== puzzle.seat && lineTo(node).length % 2 === 1 && node.children.length === 0;
  if (!awaitsDefence || study.pending.length > 0) return;
  const { signal } = (judging = new AbortController());
  judge(study, puzzle, signal).catch((error) => signal.aborted || showError(error));
}

/** @param {Study} study */
export function attachPuzzles(study) {
  const again = () => study.puzzle && enter(study, study.puzzle.set, study.puzzle.number);
  part("puzzles").onclick = () => study.act(async () => {
    const set = await builtInPuzzles();
    const link = (/** @type {number} */ index) => html("a", { href: addressIn(set, index + 1), onclick: () => dialog("puzzles-dialog").close() }, `${index + 1}`);
    part("puzzle-list").replaceChildren(...DIFFICULTIES.flatMap((name, level) => {
      const indices = [...set.keys()].filter((index) => Number(set[index].headers.Difficulty) === level + 1);
      return indices.length > 0 ? [html("h2", {}, name), html("p", {}, ...indices.map(link))] : [];
    }));
    dialog("puzzles-dialog").showModal();
  });
  part("puzzle-again").onclick = () => study.act(again);
  part("show-solution").onclick = () => study.act(async () => {
    await again();
    if (!study.puzzle) return;
    await study.play(study.puzzle.set[study.puzzle.number - 1].turns.map(({ move }) => move), { isLive: false });
    await study.goTo(study.root.children[0], { isLive: false });
    say("This is the key. Step forward to see the rest.");
  });
  part("next-puzzle").onclick = () => study.puzzle && (location.hash = addressIn(study.puzzle.set, study.puzzle.number + 1));
}
