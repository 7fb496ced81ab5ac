// @ts-check
// A review of the main line: a graph of the chances, and the turns that lost most. The core keeps it in the record.
import { colourOf } from "./analysis.js";
import { html, svg } from "./dom.js";
import { control, part, percent, percents } from "./elements.js";
import { MARKS } from "./move-list.js";
import { searchToEnd } from "./retry.js";
import { isInTree, lineAfter } from "./tree.js";

/** @typedef {import("./study.js").Study} Study */
/** @typedef {import("./tree.js").Node} Node */
/** @typedef {{move: string, before: number[], shares: number[], nag: number, better: string | null, reply: string | null, allowed_mate: number | null, variation: number | null}} Mark */

// A deeper review also has a time limit, so that no turn outlasts the page's patience.
const EFFORTS = [{ limits: { nodes: 100000 } }, ...[400000, 1600000].map((nodes) => ({ limits: { nodes }, milliseconds: 30000 }))];
/** @type {WeakMap<object, number>} The effort of each open game's latest review. */
const efforts = new WeakMap();
const [WIDTH, HEIGHT] = [300, 80];
/** @type {Record<number, string>} By NAG. */
const FAULTS = { 6: "inaccuracy", 2: "mistake", 4: "blunder" };

/** @type {(study: Study) => Mark[]} Another tab may just have changed the main line. */
function marksOf({ root, file: { marks } }) {
  const line = lineAfter(root);
  const stale = marks.findIndex(({ move }, index) => move !== line[index]?.turn.move);
  return stale < 0 ? marks : marks.slice(0, stale);
}

/** @param {Study} study */
const isReviewed = (study) => marksOf(study).length === lineAfter(study.root).length;

/**
 * Goes on from where the last review stopped. After a whole one, it starts again and looks deeper.
 * @param {Study} study
 * @param {AbortSignal} signal
 */
export async function reviewGame(study, signal) {
  let failure;
  let startsAgain = isReviewed(study);
  const effort = Math.min((efforts.get(study.file) ?? 0) + Number(startsAgain), EFFORTS.length - 1);
  efforts.set(study.file, effort);
  const done = () => (startsAgain ? 0 : marksOf(study).length);
  const next = () => lineAfter(study.root)[done()];
  for (let node = next(); node?.parent; node = next()) {
    const { judged } = await searchToEnd({ ...study.requestAt(node.parent), judge: node.turn.move, ...EFFORTS[effort] }, signal);
    const request = () => (node === next() ? { edit: "review", first: done(), turns: [judged] } : { edit: "none" });
    await study.act(() => signal.aborted || study.change(request).then(() => (isInTree(study.node) ? undefined : study.refresh())).catch((error) => (failure = error)));
    if (failure) throw failure;
    startsAgain = false;
  }
}

/** @type {(study: Study, judged: [Node, Mark][]) => Element[]} */
function graphOf(study, judged) {
  const step = WIDTH / lineAfter(study.root).length;
  const seats = study.view.seat_names.length;
  const shares = [judged[0][1].before, ...judged.map(([, each]) => each.shares)];
  // Each seat's band lies on those of the seats before it.
  const top = (/** @type {number} */ turn, /** @type {number} */ seat) => HEIGHT * (1 - shares[turn].slice(0, seat + 1).reduce((a, b) => a + b));
  const bands = Array.from({ length: seats }, (_, seat) =>
    svg("path", { class: colourOf(study, seat), d: `M0 ${HEIGHT}${shares.map((_, turn) => `L${turn * step} ${top(turn, seat)}`).join("")}V${HEIGHT}z` }));
  const turns = judged.flatMap(([node, { nag, shares: after }], index) => {
    const x = (index + 1) * step;
    const title = svg("title", {}, `${node.turn.san}${MARKS[nag]}: ${percents(after).join(" · ")}`);
    return [
      ...(node === study.node ? [svg("path", { class: "now", d: `M${x} 0V${HEIGHT}` })] : []),
      ...(nag ? [svg("circle", { class: FAULTS[nag], cx: x, cy: top(index + 1, Math.min(study.placeOfTurn(index + 1).seat, seats - 2)), r: 3.5 })] : []),
      svg("rect", { class: "column", x: x - step / 2, width: step, height: HEIGHT, onclick: () => study.act(() => study.goTo(node)) }, title),
    ];
  });
  return [...bands.reverse(), svg("path", { class: "axis", d: `M0 ${HEIGHT / 2}H${WIDTH}` }), ...turns];
}

/** @type {(study: Study, judged: [Node, Mark], index: number) => Element} */
function faultRow(study, [node, { nag, before, shares, better, reply, allowed_mate: mate, variation }], index) {
  const { round, seat } = study.placeOfTurn(index + 1);
  const first = variation ? node.parent?.children[variation] : null;
  const button = (/** @type {Node} */ each) => html("button", { onclick: () => study.act(() => study.goTo(each, { isLive: false })) }, each.turn.san);
  const turn = html("button", { class: FAULTS[nag], onclick: () => study.act(() => study.goTo(node)) }, `${round}. ${node.turn.san}${MARKS[nag]}`);
  const why = mate ? ` It allows mate in ${mate}: ${reply}.` : reply ? ` The best reply is ${reply}.` : "";
  const cost = `${FAULTS[nag]}, ${percent(before[seat])} to ${percent(shares[seat])}.${why} Better:`;
  return html("li", {}, turn, cost, ...(first ? [first, ...lineAfter(first)].slice(0, 5).map(button) : [` ${better}`]));
}

/** @type {(study: Study, judged: [Node, Mark][]) => Element[]} Each player's, the worst first. */
const faultRows = (study, judged) => study.view.seat_names.flatMap((name, seat) => {
  const loss = (/** @type {number} */ index) => judged[index][1].before[seat] - judged[index][1].shares[seat];
  const own = [...judged.keys()].filter((index) => judged[index][1].nag && study.placeOfTurn(index + 1).seat === seat).sort((a, b) => loss(b) - loss(a));
  return own.length > 0 ? [html("li", { class: "player" }, `${name}'s worst turns`), ...own.map((index) => faultRow(study, judged[index], index))] : [];
});

/**
 * @param {Study} study
 * @param {boolean} isRunning
 */
export function showReview(study, isRunning) {
  const line = lineAfter(study.root);
  const total = line.length;
  /** @type {[Node, Mark][]} */
  const judged = marksOf(study).map((mark, index) => [line[index], mark]);
  const faults = faultRows(study, judged);
  control("review").disabled = total === 0;
  part("review").textContent = !isRunning && total > 0 && isReviewed(study) ? "Review deeper" : "Review";
  control("review").setAttribute("aria-pressed", String(isRunning));
  part("reviewed").hidden = judged.length === 0;
  if (judged.length === 0) return;
  part("graph").replaceChildren(...graphOf(study, judged));
  part("review-note").textContent = `Reviewed ${judged.length} of ${total} turns.${faults.length > 0 ? "" : " None lost much."}`;
  part("faults").replaceChildren(...faults);
}
