// @ts-check
// A copy of the core's tree to draw from. The core decides every change to its shape.

/** @typedef {Record<string, string>} Headers */

/**
 * @typedef {object} Turn
 * @property {string} move
 * @property {string} san
 * @property {string} [starting_comment]
 * @property {string} [comment]
 * @property {number[]} [nags]
 * @property {{comment: string, nags: number[]}[]} [move_notes]
 * @property {Turn[][]} [variations] Lines that replace this turn.
 * @property {Headers} [ending] How the game ended here, unless this is the main line.
 * @property {Turn[][]} [analysis] Lines that were tried after the end.
 */

/**
 * @typedef {object} GameRecord
 * @property {number} version
 * @property {"chess5d" | "gype"} game
 * @property {string} start
 * @property {Headers} headers
 * @property {string} comment
 * @property {Turn[]} turns
 */

/**
 * The position after a turn. The first child is the main line, unless the game ended here.
 * @typedef {{parent: Node | null, children: Node[], turn: Turn, ending?: Headers}} Node
 */

/** @type {(node: Node) => Node[]} From the first turn to this one. */
export function lineTo(node) {
  const line = [];
  for (; node.parent; node = node.parent) line.push(node);
  return line.reverse();
}

/** @type {(node: Node) => Node[]} The main line after a node. */
export function lineAfter(node) {
  const line = [];
  while (!node.ending && node.children.length > 0) line.push((node = node.children[0]));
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

/** @type {(node: Node) => string} Unlike a path, it outlasts a change in the order of variations. */
export const keyOf = (node) => lineTo(node).map(({ turn }) => turn.move).join("/");

/** @type {(node: Node) => boolean} Whether the game had ended by then. */
export const isPastEnd = (node) => Boolean(node.ending) || (node.parent !== null && lineTo(node).some((each) => each.parent?.ending));

/** @type {(node: Node) => boolean} Whether no turn on the way to it has been taken out. */
export const isInTree = (node) => !pathTo(node).includes(-1);

/**
 * Each node's `turn` is the record's own, and the root's is the record. The nodes of an earlier copy are used again.
 * @type {(record: GameRecord, root?: Node) => Node}
 */
export function treeOf(record, root = { parent: null, children: [], turn: { move: "", san: "" } }) {
  /** @type {Map<Node, Node[]>} */
  const earlier = new Map();
  /** @type {(node: Node, turn: Turn) => Node} */
  const fill = (node, turn) => {
    earlier.set(node, node.children);
    Object.assign(node, { turn, children: [], ending: turn.ending });
    for (const line of turn.analysis ?? []) addLine(node, line);
    return node;
  };
  /** @type {(parent: Node, line: Turn[]) => Node} */
  const addLine = (parent, line) => line.reduce((node, turn) => {
    const child = earlier.get(node)?.find((each) => each.turn.move === turn.move && !earlier.has(each)) ?? { parent: node, children: [], turn };
    node.children.push(fill(child, turn));
    for (const variation of turn.variations ?? []) addLine(node, variation);
    return child;
  }, parent);
  const end = addLine(fill(root, /** @type {any} */ (record)), record.turns);
  const { Result: result = "*", Termination: reason } = record.headers;
  if (!["", "*", "?"].includes(result)) end.ending ??= reason ? { Result: result, Termination: reason } : { Result: result };
  return root;
}
