// Playing on a multiverse.
import { Camera } from "./camera.js";
import { $, ARROW_KEYS, html, icon, pointOf, rect, svg } from "./dom.js";
import { lastPly, MultiverseDrawing, pieceDrawing, SQUARE } from "./multiverse-drawing.js";

const PIECES = {
  P: "pawn", W: "brawn", N: "knight", B: "bishop", R: "rook", U: "unicorn", D: "dragon",
  S: "princess", Q: "queen", Y: "royal queen", K: "king", C: "common king",
};
// More boards than this would be too small to play on, so the view goes to the first few.
const MOST_FITTED = 4;

const same = (a, b) => String(a) === String(b);

export class Multiverse {
  #chosen = null;
  #cursor = null;
  #carried = null;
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
    const { view, state, turnStart, awaitsPerson } = this.session;
    this.drawing = new MultiverseDrawing(this.element, view);
    this.#suggestions = [];
    if (isNew) this.toPresent();
    else this.camera.reveal(this.drawing.areaOf(this.#boardsInPlay()));
    if (this.#cursor && !this.drawing.timeline(this.#cursor[0])?.playable) this.#cursor = null;
    this.#choose(null);
    $("undo").disabled = !awaitsPerson || state.cursor === turnStart;
    $("submit").disabled = !awaitsPerson || view.why_not_submit !== null;
    }

  #advice() {
    const { view, state, turnStart, awaitsPerson } = this.session;
    if (!awaitsPerson) return "";
    const jumps = this.#movesFrom(this.#chosen).filter(([, source, target]) => !same(source.slice(0, 2), target.slice(0, 2)));
    if (jumps.length > 0) return `This piece can also jump to other boards. Pan or zoom out to see every target.`;
    if (!view.why_not_submit) return "The turn is ready to submit.";
    return `${state.cursor === turnStart ? "Click or drag a piece" : "Cannot submit"}: ${view.why_not_submit}.`;
  }

  toPresent() {
    const boards = this.#boardsInPlay();
    const [line, ply] = boards[0];
    // A wide screen has room for three boards: the last turn's, or the next where there is no past.
    const start = Math.max(ply - 2, this.drawing.timeline(line).first - 1);
    const beside = this.element.clientWidth > 700 ? [[line, start], [line, start + 2]] : [];
    this.camera.fit(this.drawing.areaOf([...boards, ...beside]));
  }

  suggest(lines) {
    this.#suggestions = lines;
    this.#mark();
  }

  undo() {
    this.session.cutTo(() => Math.max(this.session.turnStart, this.session.state.cursor - 1));
  }

  // True when a drag from here carries a piece. Otherwise it pans.
  press(event) {
    const spot = this.drawing.spotAt(pointOf(this.element, event));
    if (this.#movesFrom(spot).length === 0) return false;
    if (!same(spot, this.#chosen)) this.#choose(spot);
    return true;
  }

  drag(event) {
    this.#carried = pointOf(this.element, event);
    this.#mark();
  }

  release(event) {
    this.#carried = null;
    this.#activate(this.drawing.spotAt(pointOf(this.element, event)));
  }

  key(name) {
    const { files, ranks } = this.drawing;
    const mover = this.session.view.timelines.find((each) => each.required) ?? this.session.view.timelines[0];
    let [line, ply, square] = this.#cursor ?? [mover.line, lastPly(mover), 0];
    if (!this.#chosen && this.drawing.timeline(line).playable) ply = lastPly(this.drawing.timeline(line));
    if (name === "Escape") this.#choose(null);
    else if (name === "Enter" || name === " ") this.#activate([line, ply, square]);
    else if (name in ARROW_KEYS) {
      const [file, rank] = [(square % 8) + ARROW_KEYS[name][0], (square >> 3) + ARROW_KEYS[name][1]];
      const wrapped = 8 * ((rank + ranks) % ranks) + ((file + files) % files);
      [line, ply, square] = this.#beyond([line, ply, square], Math.floor(file / files), -Math.floor(rank / ranks), wrapped);
    } else return false;
    this.#cursor = [line, ply, square];
    const letter = this.drawing.pieceAt(this.#cursor) ?? ".";
    const piece = letter === "." ? "empty" : `${letter in PIECES ? "white" : "black"} ${PIECES[letter.toUpperCase()]}`;
    $("cursor-text").textContent = `${this.drawing.lineName(line)} T${ply >> 1} ${"abcdefgh"[square % 8]}${(square >> 3) + 1}, ${piece}`;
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

  #boardsInPlay() {
    const { timelines, present, checks } = this.session.view;
    const shown = ([line, ply]) => [line, Math.min(ply, lastPly(this.drawing.timeline(line)))];
    if (this.session.isOver && checks.length > 0) return [checks[0].at(-1), checks[0][0]].map(shown);
    const now = timelines.filter((each) => each.active && lastPly(each) === present).map((each) => [each.line, present]);
    const attacked = checks.map((path) => path.at(-1)).filter(([line, ply]) => Math.abs(line - now[0][0]) < MOST_FITTED && Math.abs(present - ply) < 8);
    return [...now.filter(([line]) => line < now[0][0] + MOST_FITTED), ...attacked.map(shown)];
  }

  #movesFrom(spot) {
    return this.session.awaitsPerson ? this.session.view.legal.filter(([, source]) => same(source, spot)) : [];
  }

  #choose(spot) {
    this.#chosen = spot;
    $("choices").replaceChildren();
    $("advice").textContent = this.#advice();
    this.#mark();
  }

  #activate(spot) {
    const words = this.#movesFrom(this.#chosen).filter(([, , target]) => same(target, spot)).map(([word]) => word);
    if (words.length === 1) this.session.play(words[0]);
    else if (words.length === 0) this.#choose(this.#movesFrom(spot).length > 0 ? spot : null);
    else {
      $("choices").replaceChildren(...words.map((word) => html("button", { onclick: () => this.session.play(word) }, PIECES[word.at(-1)])));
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
      ...drawing.view.checks.map((spots) => drawing.arrow("arrow-check", spots)),
      ...this.#suggestions.flatMap((line, rank) => line.paths.map((spots) => drawing.arrow(rank ? "arrow-hint second-best" : "arrow-hint", spots))),
    ];
    if (this.#chosen) marks.push(square("chosen", this.#chosen));
    for (const [, , target] of this.#movesFrom(this.#chosen)) {
      const [cx, cy] = drawing.centre(target);
      const empty = drawing.pieceAt(target) === ".";
      marks.push(svg("circle", { class: empty ? "target" : "capture", cx, cy, r: empty ? 20 : 44 }));
    }
    if (this.#cursor) marks.push(square("cursor", this.#cursor));
    if (this.#carried && this.#chosen) marks.push(pieceDrawing(drawing.pieceAt(this.#chosen), ...this.#carried.map((each) => each - SQUARE / 2)));
    drawing.marks.replaceChildren(...marks);
  }
}
