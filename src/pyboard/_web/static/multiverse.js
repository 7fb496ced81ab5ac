// Playing on a multiverse.
import { Camera } from "./camera.js";
import { marksOfCheck, showChecks } from "./checks.js";
import { $, ARROW_KEYS, html, icon, pointOf, rect, svg } from "./dom.js";
import { boardsToPlay, frame, frameAround, isInView, isTooSmallToPlay, visit } from "./framing.js";
import { lastPly, MultiverseDrawing, pieceDrawing, SQUARE } from "./multiverse-drawing.js";
import { howItMoves, pieceName, PIECES } from "./pieces.js";
import { answerTo } from "./retry.js";

const MOST_TARGET_BUTTONS = 12;

const same = (a, b) => String(a) === String(b);
const squareName = (square) => `${"abcdefgh"[square % 8]}${(square >> 3) + 1}`;

export class Multiverse {
  #chosen = null;
  #cursor = null;
  #carried = null;
  #pressed = null;
  #visited = null;
  #suggestions = [];
  #frame = 0;

  constructor(element, session) {
    this.element = element;
    this.session = session;
    this.camera = new Camera(element, () => this.#drawSoon());
  }

  seatIcon(seat) {
    return icon(pieceDrawing("Kk"[seat], 0, 0));
  }

  show(isNew) {
    const { view, game, pending, awaitsPerson } = this.session;
    const isFlipped = this.drawing?.flipped !== game.flipped;
    this.drawing = new MultiverseDrawing(this.element, view, game.flipped);
    this.#suggestions = [];
    showChecks(this.drawing, (check) => this.camera.fit(this.drawing.areaOf(check)));
    if (isNew) this.toPresent();
    else if (isFlipped) frame(this.camera, this.drawing);
    else this.resize();
    if (this.#cursor && !this.drawing.timeline(this.#cursor[0])?.playable) this.#cursor = null;
    this.#choose(null);
    $("undo").disabled = !this.session.mayMove || pending.length === 0;
    $("submit").disabled = !awaitsPerson || view.why_not_submit !== null;
    const required = view.timelines.filter((each) => each.required).length;
    $("next-board").disabled = this.session.isOver || boardsToPlay(view).length === 0;
    $("to-play").textContent = required > 0 && !this.session.isOver ? `${required} to play` : "";
  }

  #isInView(board) {
    return isInView(this.camera, this.drawing, board);
  }

  // The board that the last move has made.
  #landing() {
    const [, [line, ply]] = this.drawing.view.moves.at(-1);
    const branch = this.drawing.view.timelines.findLast(({ parent, boards }) => same(parent, [line, ply]) && boards.length === 1);
    return branch ? [branch.line, branch.first] : [line, ply + 1];
  }

  #advice() {
    const { view, pending, mayMove, isOver } = this.session;
    if (!mayMove) return "";
    if (this.#chosen) return howItMoves(this.drawing.pieceAt(this.#chosen));
    if (isOver && pending.length === 0) return view.legal.length > 0 ? `${view.seat_names[view.seat]} has no legal turn. Try a move to see why it fails.` : "";
    if (!view.why_not_submit) return "The turn is ready to submit.";
    if (pending.length > 0 && view.viable?.length === 0) {
      const isUnplayed = view.checks.length > 0 && view.timelines.some((each) => each.required);
      return `This turn cannot be finished, so undo a move: ${isUnplayed ? view.check_texts[0] : view.why_not_submit}.`;
    }
    return `${pending.length === 0 ? "Click or drag a piece" : "Cannot submit"}: ${view.why_not_submit}.`;
  }

  async #explain(from, to) {
    const { view, request } = this.session;
    const chosen = this.#chosen;
    const { reason } = await answerTo("why_not", { ...request, from, to });
    if (reason && view === this.session.view && chosen === this.#chosen) $("advice").textContent = `${to ? "Not there" : "Not that piece"}: ${reason}.`;
  }

  #isStuck(spot) {
    return Boolean(spot) && this.session.mayMove && this.drawing.pieceAt(spot) !== "." && this.#movesFrom(spot).length === 0;
  }

  // Each board that stays out of view gets a button.
  #showTargets() {
    const boards = [...new Map(this.#movesFrom(this.#chosen).map(([, , target]) => [String(target.slice(0, 2)), target.slice(0, 2)])).values()];
    frameAround(this.camera, this.drawing, this.#chosen.slice(0, 2), boards);
    if (boards.every((board) => this.#isInView(board))) return;
    const button = (board) => html("button", { onclick: () => visit(this.camera, this.drawing, board) }, this.drawing.boardName(board));
    $("targets").replaceChildren("It can go to", ...boards.slice(0, MOST_TARGET_BUTTONS).map(button), boards.length > MOST_TARGET_BUTTONS ? " and more." : "");
  }

  toPresent() {
    this.camera.isPersons = false;
    this.#frameTurn();
  }

  // A lesson speaks of every board.
  #frameTurn() {
    const { view, lesson } = this.session;
    frame(this.camera, this.drawing);
    const every = view.timelines.flatMap(({ line, first, boards }) => boards.map((_, later) => [line, first + later]));
    if (lesson) frameAround(this.camera, this.drawing, boardsToPlay(view)[0], every);
  }

  toNextBoard() {
    const boards = boardsToPlay(this.session.view);
    this.#visited = boards.find(([line]) => line > (this.#visited?.[0] ?? -Infinity)) ?? boards[0];
    if (this.#visited) visit(this.camera, this.drawing, this.#visited);
  }

  // Within a turn the view stays. It follows only to a board that must be played, in a turn that can still be finished.
  resize() {
    const { view, pending } = this.session;
    if (pending.length === 0) return this.#frameTurn();
    const due = view.viable?.length !== 0 && view.timelines.some((each) => each.required) ? boardsToPlay(view) : [];
    const follows = due.length > 0 && !due.some((board) => this.#isInView(board));
    this.camera.reveal(this.drawing.areaOf([follows ? due[0] : this.#landing()]));
  }

  suggest(lines) {
    this.#suggestions = lines;
    this.#mark();
  }

  undo() {
    const { session } = this;
    session.act(() => session.mayMove && session.pending.length > 0 && session.draft(session.pending.slice(0, -1)));
  }

  finish() {
    const { session } = this;
    session.act(() => session.awaitsPerson && session.view.why_not_submit === null && session.play([""]));
  }

  // True when a drag from here carries a piece. Otherwise it pans.
  press(event) {
    this.#pressed = this.drawing.spotAt(pointOf(this.element, event));
    if (!this.#pressed || isTooSmallToPlay(this.camera)) return false;
    // While an answer is on its way, the legal moves are not known yet.
    if (document.body.ariaBusy === "true") return this.drawing.pieceAt(this.#pressed) !== ".";
    if (!this.#chosen && this.#isStuck(this.#pressed)) this.#explain(this.#pressed);
    return this.#movesFrom(this.#pressed).length > 0;
  }

  drag(event) {
    const spot = this.#pressed;
    if (!this.#carried) this.session.act(() => this.#choose(this.#movesFrom(spot).length > 0 ? spot : null));
    this.#carried = pointOf(this.element, event);
    this.#mark();
  }

  cancel() {
    this.#carried = null;
    this.#mark();
  }

  release(event) {
    const spot = this.drawing.spotAt(pointOf(this.element, event));
    const isDropped = this.#carried !== null;
    this.cancel();
    if (spot && isTooSmallToPlay(this.camera) && !this.#chosen) visit(this.camera, this.drawing, spot.slice(0, 2));
    else this.session.act(() => this.#activate(spot, isDropped));
  }

  key(name) {
    const { files, ranks } = this.drawing;
    const mover = this.session.view.timelines.find((each) => each.required) ?? this.session.view.timelines[0];
    let [line, ply, square] = this.#cursor ?? [mover.line, lastPly(mover), 0];
    if (!this.#chosen && this.drawing.timeline(line).playable) ply = lastPly(this.drawing.timeline(line));
    if (name === "Escape") this.#choose(null);
    else if (name === "Enter" || name === " ") this.session.act(() => this.#activate([line, ply, square]));
    else if (name in ARROW_KEYS) {
      const way = this.drawing.flipped ? -1 : 1;
      const [file, rank] = [(square % 8) + way * ARROW_KEYS[name][0], (square >> 3) + way * ARROW_KEYS[name][1]];
      const wrapped = 8 * ((rank + ranks) % ranks) + ((file + files) % files);
      [line, ply, square] = this.#beyond([line, ply, square], way * Math.floor(file / files), -Math.floor(rank / ranks), wrapped);
    } else return false;
    this.#cursor = [line, ply, square];
    const letter = this.drawing.pieceAt(this.#cursor) ?? ".";
    const piece = letter === "." ? "empty" : pieceName(letter);
    $("cursor-text").textContent = `${this.drawing.boardName(this.#cursor)}${squareName(square)}, ${piece}`;
    this.camera.reveal(this.drawing.areaOf([this.#cursor]));
    this.#mark();
    return true;
  }

  // The nearest of the mover's boards in a direction, or the same spot where there is none.
  #beyond(spot, turns, lines, square) {
    for (let line = spot[0] + lines; this.drawing.timeline(line); line += lines) {
      const timeline = this.drawing.timeline(line);
      const [first, last] = [timeline.first, lastPly(timeline)];
      const ply = Math.min(Math.max(spot[1] + 2 * turns, first + ((first + spot[1]) % 2)), last - ((last + spot[1]) % 2));
      if (ply >= first && (turns === 0 || ply !== spot[1])) return [line, ply, square];
      if (lines === 0) break;
    }
    return spot;
  }

  #movesFrom(spot) {
    return this.session.mayMove ? this.session.view.legal.filter(([, source]) => same(source, spot)) : [];
  }

  #choose(spot) {
    this.#chosen = spot;
    $("choices").replaceChildren();
    $("targets").replaceChildren();
    $("advice").textContent = this.#advice();
    this.#mark();
  }

  #play(word) {
    // A quick click on Submit waits its turn, where a disabled button would drop it.
    $("submit").disabled = this.session.isOver;
    return this.session.draft([...this.session.pending, word]);
  }

  async #activate(spot, isDropped = false) {
    const { session } = this;
    const from = this.#chosen;
    const words = this.#movesFrom(from).filter(([, , target]) => same(target, spot)).map(([word]) => word);
    if (words.length === 1) await this.#play(words[0]);
    else if (words.length === 0) {
      // A piece that is dropped on another of its side's has been refused, and not exchanged for that one.
      const picks = this.#movesFrom(spot).length > 0 && (!isDropped || same(from, spot));
      this.#choose(picks ? spot : null);
      if (picks) this.#showTargets();
      else if (from && spot && this.session.mayMove) await this.#explain(from, spot);
      else if (this.#isStuck(spot)) await this.#explain(spot);
    } else {
      const choose = (word) => () => session.act(() => this.#chosen === from && this.#play(word));
      $("choices").replaceChildren(...words.map((word) => html("button", { onclick: choose(word) }, PIECES[word.at(-1)][0])));
      $("advice").textContent = "Choose what the piece becomes.";
      this.#mark();
    }
  }

  #drawSoon() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.drawing.draw(this.camera.box, this.camera.scale));
  }

  #mark() {
    const { drawing } = this;
    const square = (style, spot) => rect(style, ...drawing.corner(spot), SQUARE, SQUARE);
    const jumps = drawing.view.moves.filter(([source, target]) => !same(source.slice(0, 2), target.slice(0, 2)));
    const marks = [
      ...jumps.slice(-12).map((spots) => drawing.arrow("arrow-jump", spots)),
      ...drawing.view.checks.flatMap((check) => marksOfCheck(drawing, check)),
      ...this.#suggestions.flatMap((line, rank) => line.paths.map((spots) => drawing.arrow(rank ? "arrow-hint second-best" : "arrow-hint", spots))),
    ];
    if (this.#chosen) marks.push(square("chosen", this.#chosen));
    for (const [word, , target] of this.#movesFrom(this.#chosen)) {
      const [cx, cy] = drawing.centre(target);
      const empty = drawing.pieceAt(target) === ".";
      marks.push(svg("circle", { class: `${empty ? "target" : "capture"}${drawing.view.viable?.includes(word) === false ? " dead-end" : ""}`, cx, cy, r: empty ? 20 : 44 }));
    }
    if (this.#cursor) marks.push(square("cursor", this.#cursor));
    if (this.#carried && this.#chosen) marks.push(svg("g", { class: "carried" }, pieceDrawing(drawing.pieceAt(this.#chosen), ...this.#carried.map((each) => each - SQUARE / 2))));
    drawing.marks.replaceChildren(...marks);
  }
}
