// @ts-check
// The engine's advice on the position on show: a hint, the threat, running analysis, a hunt for mate, or its book.
import { html } from "./dom.js";
import { control, counted, part, percents } from "./elements.js";
import { showError } from "./notices.js";
import { pause, searchToEnd } from "./retry.js";

/** @typedef {import("./study.js").Study} Study */
/** @typedef {import("./retry.js").Report} Report */

const REQUESTS = {
  hint: { lines: 1, milliseconds: 1000 },
  threat: { lines: 1, milliseconds: 1000, threat: true },
  analyse: { lines: 3, milliseconds: 30000 },
  mate: { lines: 1, milliseconds: 20000 },
};
// Stepping quickly through a game starts no search, since stopping one is not free.
const SETTLING_MILLISECONDS = 200;

/** @type {(study: Study, seat: number) => string} The class with the seat's colour. */
export const colourOf = ({ view }, seat) => `seat-${(view.seats ?? "sn")[seat]}`;

/**
 * A line whose turns can be clicked, to play it that far.
 * @param {Study} study
 * @param {{pv: string[], san: string[]}} line
 * @param {(turns: string[]) => unknown} play
 */
const playableLine = (study, { pv, san }, play) =>
  san.map((text, index) => html("button", { onclick: () => study.act(() => play(pv.slice(0, index + 1))) }, text));

/** @type {(study: Study, shares: number[]) => void} */
function showChances(study, shares) {
  // A blocked race may be won by nobody.
  const rest = shares.length > 0 ? 1 - shares.reduce((a, b) => a + b) : 0;
  const parts = rest >= 0.005 ? [...shares, rest] : shares;
  part("chances").replaceChildren(...parts.map((share, seat) => {
    const segment = html("span", { class: seat < shares.length ? colourOf(study, seat) : "" });
    segment.style.flexGrow = share;
    return segment;
  }));
  part("chance-text").textContent = percents(parts).map((text, seat) => `${study.view.seat_names[seat] ?? "nobody"} ${text}`).join(" · ");
}

/** @type {(report: Report, turns: number) => string} */
function mateNews({ verdict, lines, shortest, done, found, complete }, turns) {
  if (verdict === "proved") {
    const listed = found > lines.length ? ` The first ${lines.length} are shown.` : "";
    return `Mate in ${lines[0].mate}${shortest ? "" : " or fewer"}: ${complete ? "" : "at least "}${counted(found, "solution")}.${listed}`;
  }
  if (verdict === "refuted") return `There is no forced mate within ${counted(turns, "turn")}.`;
  return done ? "No mate was found in the time, but there may be one." : "Looking for a mate…";
}

/** @param {Report} report */
const threatNews = ({ lines }) => (lines.length > 0 ? "After a pass, the opponent would play:" : "After a pass, the opponent would have no turn.");

// A line that is replaced between a press and its release would swallow the click.
let isPressed = false;
/** @type {(() => void) | null} */
let postponed = null;
part("lines").addEventListener("pointerdown", () => (isPressed = true));
for (const name of ["pointerup", "pointercancel"]) {
  addEventListener(name, () => setTimeout(() => {
    isPressed = false;
    postponed?.();
  }));
}

/** @param {Study} study */
export function showBook(study) {
  const { view } = study;
  const turns = (view.book ?? []).map(({ move, san, label }) =>
    html("button", { onclick: () => study.act(() => study.view === view && study.play([move], { isLive: study.isLive })) }, `${san} ${label}`));
  part("book").replaceChildren(...(turns.length > 0 && study.awaitsPerson && !study.isInRoom ? ["Book:", ...turns] : []));
}

export function clearAdvice() {
  document.body.classList.remove("shows-threat");
  postponed = null;
  for (const id of ["chances", "chance-text", "score-note", "lines"]) part(id).replaceChildren();
}

/**
 * @param {Study} study
 * @param {keyof REQUESTS} kind
 * @param {AbortSignal} signal
 * @param {(lines: Report["lines"]) => void} suggest
 */
export async function advise(study, kind, signal, suggest) {
  const { view } = study;
  const mate = kind === "mate" ? Number(control("mate-turns").value) : undefined;
  const play = (/** @type {string[]} */ turns) => study.view === view && study.play(turns, { isLive: study.isLive && turns.length === 1 });

  /** @param {Report} report */
  function show(report) {
    postponed = isPressed ? () => show(report) : null;
    if (isPressed) return;
    const lines = report.lines.filter((line) => !mate || line.mate > 0);
    const isThreat = kind === "threat";
    const note = isThreat ? threatNews(report) : lines.length > 0 ? `Depth ${report.depth}` : "This turn cannot be finished: undo a move.";
    document.body.classList.toggle("shows-threat", isThreat);
    part("score-note").textContent = mate ? mateNews(report, mate) : note;
    showChances(study, lines[0]?.shares ?? []);
    part("lines").replaceChildren(...lines.map((line) =>
      html("li", {}, html("b", {}, line.label), ...(isThreat ? line.san.map((text) => html("span", {}, text)) : playableLine(study, line, play)))));
    suggest(lines);
  }

  part("score-note").textContent = mate ? "Looking for a mate…" : "Thinking…";
  if (kind === "analyse") await pause(SETTLING_MILLISECONDS);
  const request = { ...study.request, ...REQUESTS[kind], mate };
  try {
    const first = await searchToEnd(request, signal, show);
    if (first.verdict !== "proved" || !mate) return;
    // Slower mates would crowd out the solutions, so all are listed only once their length is known.
    const every = await searchToEnd({ ...request, mate: undefined, limits: { mate: first.lines[0].mate, all: true } }, signal);
    if (every.verdict === "proved") show({ ...every, shortest: first.shortest });
  } catch (error) {
    if (signal.aborted) return;
    // In check there is no pass, and the core says why.
    if (kind === "threat") part("score-note").textContent = `${/** @type {Error} */ (error).message}.`;
    else showError(error);
  }
}
