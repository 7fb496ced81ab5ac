// Runs the parts of `pyboard bench --json`, which it reads from its input, on the JavaScript package.
import { readFileSync } from "node:fs";
import { load } from "pyboard-engine";

const { Chess, Chess5d, Engine, Gype } = await load();
const BOARDS = { chess: Chess, chess5d: Chess5d, gype: Gype };
const engine = new Engine();

/** @param {{name: string, game: keyof BOARDS, position: string, depth: number}} part */
async function measure({ name, game, position, depth }) {
  const board = BOARDS[game].fromPosition(position);
  await engine.clear();
  const started = performance.now();
  const nodes = name.includes("perft") ? board.perft(depth) : (await engine.search(board, { depth })).nodes;
  return { nodes: Number(nodes), seconds: (performance.now() - started) / 1000 };
}

const results = [];
for (const part of JSON.parse(readFileSync(0, "utf8"))) results.push(await measure(part));
console.log(JSON.stringify(results));
