// @ts-check
// How to play. A lesson is a game whose last turn is a model answer, and the core judges the person's.
import { html } from "./dom.js";
import { dialog, part } from "./elements.js";
import { freshGame } from "./library.js";
import { showError } from "./notices.js";
import { answerTo, recordsIn } from "./retry.js";
import { keyOf } from "./tree.js";

/** @typedef {import("./study.js").Study} Study */
/** @typedef {import("./tree.js").GameRecord} GameRecord */
/** @typedef {{number: number, isLast: boolean, record: GameRecord}} Lesson */

/** @type {Promise<GameRecord[]> | undefined} */
let records;

const allLessons = () => (records ??= Promise.all(["lessons.5dpgn", "lessons.gype"].map(recordsIn)).then((files) => files.flat()));

/** @param {number} number From 1. */
export const addressOfLesson = (number) => `#lesson=${number}`;

/** @type {(study: Study, number: number) => Promise<void>} */
export async function enterLesson(study, number) {
  const lessons = await allLessons();
  const record = lessons[number - 1];
  if (!record) throw new Error("There is no such lesson.");
  const { record: task } = await answerTo("edit", { record, edit: "remove", path: record.turns.map(() => 0) });
  const lesson = { number, isLast: number === lessons.length, record };
  await study.open(freshGame({ ...task, comment: "" }, { title: record.headers.Lesson }), { isKept: false, lesson });
}

/** @type {(study: Study, lesson: Lesson) => Promise<string | null>} What to say of the turn on show, if it is an answer. */
async function verdictOn(study, { record: { turns, headers } }) {
  const { parent, turn } = study.node;
  if (!parent || keyOf(parent) !== turns.slice(0, -1).map(({ move }) => move).join("/")) return null;
  const { met } = await answerTo("goal", { ...study.requestAt(parent), turn: turn.move, goal: headers.Goal });
  return met ? `Well done. ${turns.at(-1)?.comment}` : "That is a legal turn, but not the one that the lesson asks for. Try again.";
}

/** @param {Study} study */
export function showLesson(study) {
  const { lesson, node } = study;
  document.body.classList.toggle("in-lesson", lesson !== null);
  if (!lesson) return;
  part("lesson-title").textContent = `${lesson.number}. ${lesson.record.headers.Lesson}.`;
  part("lesson-text").textContent = lesson.record.comment;
  part("lesson-verdict").textContent = "";
  part("next-lesson").textContent = lesson.isLast ? "Play a game" : "Next lesson";
  verdictOn(study, lesson).then((text) => study.node === node && (part("lesson-verdict").textContent = text), showError);
}

/** @param {Study} study */
export function attachLessons(study) {
  const again = () => enterLesson(study, study.lesson?.number ?? 1);
  part("how-to-play").onclick = () => study.act(async () => {
    const lessons = await allLessons();
    for (const game of ["chess5d", "gype"]) {
      part(`${game}-lessons`).replaceChildren(...lessons.flatMap(({ game: its, headers }, index) => {
        const link = html("a", { href: addressOfLesson(index + 1), onclick: () => dialog("lessons-dialog").close() }, headers.Lesson);
        return its === game ? html("li", {}, `${index + 1}. `, link) : [];
      }));
    }
    dialog("lessons-dialog").showModal();
  });
  part("lesson-again").onclick = () => study.act(again);
  part("show-me").onclick = () => study.act(async () => {
    await again();
    await study.play([study.lesson?.record.turns.at(-1)?.move ?? ""], { isLive: false });
  });
  part("next-lesson").onclick = () => {
    if (study.lesson?.isLast) part("new").click();
    else location.hash = addressOfLesson((study.lesson?.number ?? 0) + 1);
  };
}
