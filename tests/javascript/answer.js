// Does the job that test_package.py names, on each JSON value that it sends.
import { readFileSync } from "node:fs";
import { load } from "pyboard-engine";

const { Chess, Chess5d, Engine, Gype, readGames, review } = await load();
const engine = new Engine();
const open = (game, position) => ({ chess: Chess, chess5d: Chess5d, gype: Gype })[game].fromPosition(position);

const JOBS = {
  async check([game, position, keyword, value]) {
    const board = open(game, position);
    if (keyword === "status") return board.status();
    if (keyword === "mate") return String((await engine.solve(board, { mate: Number(value) })).mate);
    return String(board.perft(Number(value), { rolls: keyword === "rolls" }));
  },

  view([game, start, words]) {
    const board = open(game, start);
    for (const word of words) board.push(word);
    return board.view();
  },

  async review(file) {
    const [game] = readGames(file);
    const { turns } = await review(game, { nodes: 5000 });
    return [String(game), turns.map((turn) => [turn.node.move, turn.seat, turn.before, turn.after, turn.grade, turn.missedMate])];
  },

  read(path) {
    try {
      return readGames(readFileSync(path)).map((game) => [game.toJSON(), game.end().board().status()]);
    } catch (error) {
      return [error.line, error.column, error.cause];
    }
  },
};

const answers = [];
for (const each of JSON.parse(readFileSync(0, "utf8"))) answers.push(await JOBS[process.argv[2]](each));
console.log(JSON.stringify(answers));
