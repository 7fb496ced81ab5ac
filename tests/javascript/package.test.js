import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { load } from "pyboard-engine";

const { Chess5d, Engine, Game, Gype, Referee, Setup, readGames, variants, ...errors } = await load();
const beforeMate = () => readGames("1. e3 / f6 2. Qe2 / Nc6")[0].end().board();

test("a board plays, counts and refuses", () => {
  const board = new Chess5d("Standard");
  assert.equal(board.perft(3), 9822n);
  assert.throws(() => board.pushSan("Nf4"), (error) => error instanceof errors.IllegalMoveError && /Nf4 is illegal/.test(error.message));
  assert.throws(() => new Chess5d("Nothing"), errors.InvalidPositionError);
  assert.throws(() => board.perft(1.5), errors.InputError);
  assert.throws(() => board.perft(30, { timeout: 0.01 }), errors.StoppedError);
  assert.throws(() => board.push(5), TypeError);
  board.pushSan("e3");
  assert.ok(board.canSubmit());
  board.submit();
  assert.deepEqual([board.turn, board.ply(), [...board.legalTurns].length, board.viableMoves().length], ["black", 1, 20, 20]);
  assert.ok(variants().includes("Standard - Turn Zero"));
});

test("a seed gives the native build's dice", () => {
  const table = new Gype({ players: 3, seed: 7 });
  table.push("d1@");
  assert.match(table.position(), /d1@=E$/);
  assert.deepEqual(table.choices("a4").steps, ["b4"]);
});

test("a tree is edited and written", () => {
  const [game] = readGames('[White "Zoë"]\n1. e3 (1. d4) / e6');
  const other = game.addVariation("d4");
  assert.equal(other, game.variations[1]);
  other.addVariation("d5").comment = "solid";
  other.nags = [1];
  game.promoteToMain(other);
  game.removeVariation(1);
  assert.equal(game.headers.White, "Zoë");
  assert.match(game.toPgn(), /1\. d4! \/ d5 \{solid\}\n/);
  assert.deepEqual(Game.fromBoard(game.end().board()).mainlineMoves(), ["(0T1)d2d4", "(0T1)d7d5"]);
  assert.throws(() => readGames("1. e3 / e6\n2. Nf4"), { name: "RecordError", line: 2, column: 4 });
});

test("a setup says what is wrong", () => {
  const setup = new Setup("chess5d");
  setup.put("a1", "K");
  setup.addBoard("0:2:w");
  assert.match(setup.problem(), /gap/);
  setup.removeBoard("0:2:w");
  assert.equal(setup.board().perft(1), 3n);
});

test("a search reports each depth while this thread runs on", async () => {
  const depths = [];
  let ticks = 0;
  const timer = setInterval(() => ticks++, 5);
  const { best, lines } = await new Engine().search(new Chess5d(), { movetime: 0.5, multipv: 2, onDepth: ({ depth }) => void depths.push(depth) });
  clearInterval(timer);
  assert.deepEqual([depths.slice(0, 3), lines.length, lines[0].pv[0]], [[1, 2, 3], 2, best]);
  assert.ok(ticks > 3 && lines[0].wdl.win > 0);
});

test("an abort ends a search with its last depth, and the engine goes on", async () => {
  const engine = new Engine();
  const controller = new AbortController();
  const { best, depth } = await engine.search(new Chess5d(), { signal: controller.signal, onDepth: (result) => void (result.depth === 4 && controller.abort()) });
  assert.ok(best !== null && depth === 4);
  await assert.rejects(engine.search(new Chess5d(), { signal: controller.signal }), errors.StoppedError);
  await assert.rejects(engine.search(new Chess5d(), { skill: 99 }), errors.InputError);
  const [solution, { lines }] = await Promise.all([engine.solve(beforeMate(), { mate: 1, all: true }), engine.search(new Gype({ players: 3 }), { depth: 2 })]);
  assert.deepEqual([solution.verdict, solution.complete, solution.proof.end().board().status()], ["proved", true, "checkmate"]);
  assert.deepEqual(Object.keys(lines[0].chances), ["s", "w", "n"]);
});

test("a threat is the opponent's turn after a pass", async () => {
  const [board, engine] = [beforeMate(), new Engine()];
  board.pushTurn("(0T3)a2a3");
  const { best, mate } = await engine.threat(board, { nodes: 5000 });
  assert.deepEqual([best, mate, board.turn], ["(0T4)e2h5", 1, "black"]);
  board.pushTurn("(0T3)a7a6");
  board.pushTurn(best);
  await assert.rejects(engine.threat(board, { depth: 1 }), /in check/);
});

test("a bad network is refused", async () => {
  await assert.rejects(new Engine({ evalFile: new Uint8Array(40) }).search(new Chess5d(), { depth: 1 }), /network/);
});

test("what is disposed cannot be used", async () => {
  const [board, engine] = [new Chess5d(), new Engine()];
  const running = engine.search(board, { movetime: 60 }).catch((error) => error);
  for (const each of [board, board, engine]) each.dispose();
  assert.throws(() => board.view(), /disposed/);
  assert.ok((await running) instanceof errors.StoppedError);
  await assert.rejects(engine.clear(), /disposed/);
});

test("forgotten boards give their memory back", async () => {
  const board = beforeMate();
  const sizes = [];
  for (let round = 0; round < 12; round++) {
    for (let count = 0; count < 5000; count++) board.copy();
    globalThis.gc();
    await pause(20);
    sizes.push(process.memoryUsage().external);
  }
  assert.ok(sizes.at(-1) < 1.5 * sizes[2], String(sizes));
});

test("every board gets fresh dice unless it is given a seed", () => {
  const rolls = (table) => {
    for (let turn = 0; turn < 12; turn++) for (const cell of ["d1", "d10"]) table.push(`${cell}@`);
    return table.position();
  };
  const [game] = readGames('[Game "Gype"]');
  const setup = new Setup("gype", new Gype().fen());
  for (const make of [() => Gype.fromPosition("startpos"), () => game.board(), () => setup.board()]) assert.notEqual(rolls(make()), rolls(make()));
  assert.equal(rolls(Gype.fromPosition("startpos", { seed: 0 })), rolls(new Gype({ seed: 0 })));
});

test("another kind of object is not taken for a board", async () => {
  for (const other of [readGames("1. e3")[0], new Setup("gype"), {}]) {
    assert.throws(() => Game.fromBoard(other), TypeError);
    await assert.rejects(new Engine().search(other), TypeError);
  }
});

test("a referee keeps the clocks, refuses chosen rolls, and is restored", () => {
  let seconds = 0;
  const referee = new Referee(new Gype(), { clock: "300+2", now: () => seconds, headers: { South: "Ann" } });
  const other = new Referee(new Chess5d(), { clock: "5", now: () => 0 });
  seconds = 10;
  assert.throws(() => referee.play(0, "d1@=H"), errors.IllegalMoveError);
  assert.throws(() => referee.play(1, "d10@"), errors.InputError);
  referee.play(0, "d1@");
  const again = Referee.fromDict(referee.toDict(), { now: () => seconds });
  assert.deepEqual([again.clocks, other.clocks, again.seat, again.board.ply()], [[292, 300], [5, 5], 1, 1]);
  seconds = 311;
  assert.deepEqual([again.result, again.termination, again.game.headers.South], ["1-0", "time forfeit", "Ann"]);
});

test("a result stays with its turn, and each move keeps its notes", () => {
  const [game] = readGames('[Board "Standard - Two Timelines"]\n1. (-0T1)e3! {good} (+0T1)f3?? 0-1');
  const end = game.end();
  end.addVariation("(-0T1)e6 (+0T1)e6");
  assert.deepEqual([game.end() === end, end.result, end.moveNotes, end.nags], [true, "0-1", [{ comment: "good", nags: [1] }], [4]]);
});

test("a search takes a clock, and a review that is stopped marks nothing", async () => {
  const engine = new Engine();
  assert.ok((await engine.search(new Chess5d(), { clock: 0.5, increment: 0.01, turnsToGo: 20 })).best);
  const [game] = readGames("1. e3 / f6 2. Qe2 / Nc6");
  const [before, stop] = [String(game), new AbortController()];
  await assert.rejects(engine.review(game, { signal: stop.signal, onTurn: () => stop.abort() }), errors.StoppedError);
  assert.equal(String(game), before);
});
