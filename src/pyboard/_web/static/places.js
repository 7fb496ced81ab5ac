// @ts-check
// Where this tab is in its game. That outlasts a reload, and is no other tab's concern.
import { endOf, keyOf, nodeAt } from "./tree.js";

/** @typedef {import("./tree.js").Node} Node */

const KEY = "pyboard.place";

/** @type {(game: import("./library.js").StoredGame, node: Node, isLive: boolean) => void} */
export function keepPlace({ id }, node, isLive) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ id, key: keyOf(node), isLive, turns: node.children.length }));
  } catch {
    // A reload then shows where the game was last changed.
  }
}

/** @param {string} id */
function keptPlace(id) {
  try {
    const place = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    return place?.id === id ? place : null;
  } catch {
    return null;
  }
}

/** @type {(file: import("./game-file.js").GameFile, isKept: boolean) => {node: Node, isLive: boolean}} */
export function placeIn({ game, root }, isKept) {
  const place = isKept ? keptPlace(game.id) : null;
  const follow = (/** @type {Node | undefined} */ at, /** @type {string} */ move) => at?.children.find(({ turn }) => turn.move === move);
  const kept = place?.key.split("/").filter(Boolean).reduce(follow, root);
  // A turn may have been saved just before the tab was reloaded.
  if (kept && !(place.isLive && kept.children.length > place.turns)) return { node: kept, isLive: place.isLive };
  const node = isKept ? nodeAt(root, game.path) : endOf(root);
  return { node, isLive: node.children.length === 0 };
}
