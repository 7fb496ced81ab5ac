// @ts-check
// A game as a tree of turns, to and from the core's JSON. The core judges and spells every turn.

/** @typedef {Record<string, string>} Headers */

/**
 * @typedef {object} Turn
 * @property {string} move
 * @property {string} san
 * @property {string} [starting_comment]
 * @property {string} [comment]
 * @property {number[]} [nags]
 * @property {Turn[][]} [variations] Lines that replace this turn.
 * @property {Headers} [ending] The page's own: how the game ended here, kept while another line is the main one.
 */

/**
 * @typedef {object} GameRecord
 * @property {number} version
 * @property {"chess5d" | "gype"} game
 * @property {string} start
 * @property {Headers} headers
 * @property {string} comment
 * @property {Turn[]} turns
 * @property {Headers} [ending]
 */

/**
 * The position after a turn. The first child is the main line.
 * @typedef {{parent: Node | null, children: Node[], turn: Omit<Turn, "variations">}} Node
 */

const ENDING_HEADERS = ["Result", "Termination"];

/** @type {(parent: Node, turn: Node["turn"]) => Node} */
export function addChild(parent, turn) {
  const child = { parent, children: [], turn };
  parent.children.push(child);
  return child;
}

/** @type {(node: Node) => Node[]} From the first turn to this one. */
export function lineTo(node) {
  const line = [];
  for (; node.parent; node = node.parent) line.push(node);
  return line.reverse();
}

/** @type {(node: Node) => Node[]} The main line after a node. */
export function lineAfter(node) {
  const line = [];
  for (let next = node.children[0]; next; next = next.children[0]) line.push(next);
  return line;
}

/** @type {(node: Node) => Node} */
export const endOf = (node) => lineAfter(node).at(-1) ?? node;

/** @type {(node: Node) => Node[]} Itself among them. */
export const siblingsOf = (node) => node.parent?.children ?? [node];

/** @type {(node: Node) => number[]} */
export const pathTo = (node) => lineTo(node).map((each) => siblingsOf(each).indexOf(each));

/** @type {(root: Node, path: number[]) => Node} */
export const nodeAt = (root, path) => path.reduce((node, index) => node.children[index] ?? node, root);

/** @type {(node: Node, index: number) => void} Also one that was taken out. */
export function placeAt(node, index) {
  detach(node);
  siblingsOf(node).splice(index, 0, node);
}

/** @param {Node} node */
export function detach(node) {
  if (node.parent) node.parent.children = node.parent.children.filter((each) => each !== node);
}

/** @param {Node} node Its line is put back wherever it was cut. */
export function attach(node) {
  for (const each of lineTo(node)) if (!siblingsOf(each).includes(each)) siblingsOf(each).push(each);
}

/** @type {(parent: Node, line: Turn[]) => void} */
function addLine(parent, line) {
  for (const { variations = [], ...turn } of line) {
    const child = addChild(parent, turn);
    for (const variation of variations) addLine(parent, variation);
    parent = child;
  }
}

/** @type {(record: GameRecord) => Node} */
export function treeOf({ comment, ending, headers, turns }) {
  const root = { parent: null, children: [], turn: { move: "", san: "", comment, ending } };
  addLine(root, turns);
  if (headers.Result && headers.Result !== "*") {
    endOf(root).turn.ending = Object.fromEntries(Object.entries(headers).filter(([key]) => ENDING_HEADERS.includes(key)));
  }
  return root;
}

/** @type {(first: Node) => Turn[]} */
const turnsFrom = (first) =>
  [first, ...lineAfter(first)].map((node) => {
    const [main, ...others] = siblingsOf(node);
    return { ...node.turn, variations: node === main ? others.map(turnsFrom) : [] };
  });

/** @type {(root: Node, before: GameRecord) => GameRecord} The result is that of the main line as it now is. */
export function recordOf(root, before) {
  const ending = endOf(root).turn.ending ?? {};
  const hadEnded = (before.headers.Result ?? "*") !== "*";
  const kept = Object.entries(before.headers).filter(([key]) => !hadEnded || key in ending || !ENDING_HEADERS.includes(key));
  return {
    ...before,
    headers: { ...Object.fromEntries(kept), ...ending },
    comment: root.turn.comment ?? "",
    ending: root.turn.ending,
    turns: root.children.length > 0 ? turnsFrom(root.children[0]) : [],
  };
}

/**
 * Makes our tree like theirs, and keeps the nodes that both have.
 * @param {Node} ours
 * @param {Node} theirs
 * @param {boolean} keepsOurs Nothing is taken out.
 */
export function absorb(ours, theirs, keepsOurs) {
  const pairs = [[ours, theirs]];
  for (const [node, model] of pairs) {
    const unmatched = node.children;
    node.turn = keepsOurs ? { ...model.turn, ...node.turn } : model.turn;
    node.children = [];
    for (const child of model.children) {
      const index = unmatched.findIndex((each) => each.turn.move === child.turn.move);
      if (index < 0) addChild(node, child.turn);
      else node.children.push(...unmatched.splice(index, 1));
      pairs.push([node.children[node.children.length - 1], child]);
    }
    if (keepsOurs) node.children.push(...unmatched);
  }
}
