// @ts-check
// The list of moves with its variations, and the tools that edit it.
import { html } from "./dom.js";
import { control, part } from "./elements.js";
import { judgementsOf } from "./review.js";
import { lineAfter, pathTo, siblingsOf } from "./tree.js";

/** @typedef {import("./study.js").Study} Study */
/** @typedef {import("./tree.js").Node} Node */

/** By NAG. */
export const MARKS = ["", "!", "?", "!!", "??", "!?", "?!"];

/** @param {string | undefined} text */
const commentOf = (text) => (text ? [html("span", { class: "comment" }, text)] : []);

/** @param {Node} node */
function endingOf({ turn: { ending } }) {
  return ending ? [html("span", { class: "result" }, Object.values(ending).join(" "))] : [];
}

/**
 * @param {Study} study
 * @param {Node} first
 * @param {number} depth
 * @param {Map<Node, {nag: number}>} judgements
 * @returns {Element[]}
 */
function lineFrom(study, first, depth, judgements) {
  let needsNumber = true;
  return [first, ...lineAfter(first)].flatMap((node, index) => {
    const { san, nags = [], starting_comment: before, comment } = node.turn;
    const { round, seat } = study.placeOfTurn(depth + index);
    const marks = (nags.length > 0 ? nags : [judgements.get(node)?.nag ?? 0]).map((nag) => MARKS[nag] ?? ` $${nag}`).join("");
    const button = html("button", { "aria-current": node === study.node, onclick: () => study.act(() => study.goTo(node)) }, san + marks);
    const number = seat === 0 || needsNumber ? [html("span", { class: "number" }, seat === 0 ? `${round}.` : `${round}…`)] : [];
    const [main, ...others] = siblingsOf(node);
    const variations = node === main ? others.map((each) => html("div", { class: "variation" }, ...lineFrom(study, each, depth + index, judgements))) : [];
    needsNumber = variations.length > 0;
    return [...commentOf(before), html("span", { class: "turn" }, ...number, button), ...commentOf(comment), ...endingOf(node), ...variations];
  });
}

/** @param {Study} study */
export function showMoves(study) {
  const { root, node } = study;
  const list = part("moves");
  const hadFocus = list.contains(document.activeElement);
  const turns = root.children.length > 0 ? lineFrom(study, root.children[0], 1, judgementsOf(study)) : [];
  list.replaceChildren(...commentOf(root.turn.comment), ...endingOf(root), ...turns);
  const current = /** @type {HTMLElement | null} */ (list.querySelector("[aria-current=true]"));
  const top = current?.offsetTop ?? 0;
  if (top < list.scrollTop || top + (current?.offsetHeight ?? 0) > list.scrollTop + list.clientHeight) list.scrollTop = top - list.clientHeight / 2;
  if (hadFocus) current?.focus({ preventScroll: true });

  if (control("comment").value !== (node.turn.comment ?? "")) control("comment").value = node.turn.comment ?? "";
  control("mark").value = String(node.turn.nags?.find((nag) => MARKS[nag]) ?? 0);
  for (const id of ["first", "back", "delete", "mark"]) control(id).disabled = node === root;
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
    study.edit(() => (study.node.turn.nags = [...chosen, ...(study.node.turn.nags ?? []).filter((nag) => !MARKS[nag])]));
  };
  part("comment").oninput = () => {
    const { value } = control("comment");
    study.edit(() => (study.node.turn.comment = value));
  };
}
