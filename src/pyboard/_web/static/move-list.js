// @ts-check
// The list of moves with its variations, and the tools that edit it.
import { html } from "./dom.js";
import { control, part } from "./elements.js";
import { lineAfter, pathTo, siblingsOf } from "./tree.js";

/** @typedef {import("./study.js").Study} Study */
/** @typedef {import("./tree.js").Node} Node */

/** By NAG. */
export const MARKS = ["", "!", "?", "!!", "??", "!?", "?!"];

// The graph, the clocks and the seats show what these say.
const OWN_TAGS = /^((\[%eval [^\]]*\] )?\[%review [^\]]*\] ?|\[%games [^\]]*\] ?|\[%clk [\d:.]*\] ?|\[%left \d\] ?)+/;

/** @type {Node | null} */
let typedOn = null;

const wordsOf = (text = "") => text.replace(OWN_TAGS, "");

/** @param {string | undefined} text */
const commentOf = (text) => (wordsOf(text) ? [html("span", { class: "comment" }, wordsOf(text))] : []);

/** @type {(study: Study, nodes: Node[], depth: number) => Element[]} */
const variationsOf = (study, nodes, depth) => nodes.map((each) => html("div", { class: "variation" }, ...lineFrom(study, each, depth)));

/** @type {(study: Study, node: Node, depth: number) => Element[]} What was tried after the end is analysis. */
const endingOf = (study, { ending, children }, depth) =>
  ending ? [html("span", { class: "result" }, Object.values(ending).join(" ")), ...variationsOf(study, children, depth + 1)] : [];

/** @type {(turn: Node["turn"]) => string} */
function markedSan({ san, nags = [], move_notes: earlier = [] }) {
  const marksOf = (/** @type {number[]} */ each) => each.map((nag) => MARKS[nag] ?? ` $${nag}`).join("");
  return san.split(" ").map((move, index) => move + marksOf(earlier[index]?.nags ?? [])).join(" ") + marksOf(nags);
}

/** @type {(study: Study, first: Node, depth: number) => Element[]} */
function lineFrom(study, first, depth) {
  let needsNumber = true;
  return [first, ...lineAfter(first)].flatMap((node, index) => {
    const { starting_comment: before, move_notes: earlier = [] } = node.turn;
    const { round, seat } = study.placeOfTurn(depth + index);
    const button = html("button", { "aria-current": node === study.node, onclick: () => study.act(() => study.goTo(node)) }, markedSan(node.turn));
    const number = seat === 0 || needsNumber ? [html("span", { class: "number" }, seat === 0 ? `${round}.` : `${round}…`)] : [];
    const [main, ...others] = siblingsOf(node);
    const variations = node === main && !node.parent?.ending ? variationsOf(study, others, depth + index) : [];
    const comments = [...earlier, node.turn].flatMap(({ comment }) => commentOf(comment));
    needsNumber = variations.length > 0;
    return [...commentOf(before), html("span", { class: "turn" }, ...number, button), ...comments, ...endingOf(study, node, depth + index), ...variations];
  });
}

/** @param {Study} study */
export function showMoves(study) {
  const { root, node } = study;
  const list = part("moves");
  const hadFocus = list.contains(document.activeElement);
  const turns = root.children.length > 0 && !root.ending ? lineFrom(study, root.children[0], 1) : [];
  list.replaceChildren(...commentOf(root.turn.comment), ...endingOf(study, root, 0), ...turns);
  const current = /** @type {HTMLElement | null} */ (list.querySelector("[aria-current=true]"));
  const top = current?.offsetTop ?? 0;
  if (top < list.scrollTop || top + (current?.offsetHeight ?? 0) > list.scrollTop + list.clientHeight) list.scrollTop = top - list.clientHeight / 2;
  if (hadFocus) current?.focus({ preventScroll: true });

  const { noted } = study;
  // What is being typed is newer than what has been saved.
  if (noted !== typedOn || document.activeElement !== part("comment")) control("comment").value = wordsOf(noted.turn.comment);
  control("comment").placeholder = noted === root ? "Comment on the game" : `Comment on ${noted.turn.san}`;
  control("mark").value = String(noted.turn.nags?.find((nag) => MARKS[nag]) ?? 0);
  control("mark").disabled = noted === root;
  for (const id of ["first", "back", "delete"]) control(id).disabled = node === root;
  for (const id of ["forward", "last"]) control(id).disabled = node.children.length === 0;
  control("take-back").disabled = node === root && study.pending.length === 0;
  control("promote").disabled = pathTo(node).every((index) => index === 0);
  control("restore").disabled = !study.canRestore;
}

/** @param {Study} study */
export function attachMoveList(study) {
  for (const way of /** @type {const} */ (["first", "back", "forward", "last"])) part(way).onclick = () => study.act(() => study.step(way));
  part("take-back").onclick = () => study.act(() => study.takeBack());
  part("promote").onclick = () => study.act(() => study.promote());
  part("delete").onclick = () => study.act(() => study.delete());
  part("restore").onclick = () => study.act(() => study.restore());
  part("mark").append(...MARKS.map((mark, nag) => new Option(mark || "–", String(nag))));
  part("mark").onchange = () => {
    const chosen = [Number(control("mark").value)].filter(Boolean);
    study.annotate((turn) => (turn.nags = [...chosen, ...(turn.nags ?? []).filter((nag) => !MARKS[nag])]));
  };
  part("comment").oninput = () => {
    const { value } = control("comment");
    typedOn = study.noted;
    study.annotate((turn) => (turn.comment = (turn.comment?.match(OWN_TAGS)?.[0].replace(/]$/, "] ") ?? "") + value));
  };
}
