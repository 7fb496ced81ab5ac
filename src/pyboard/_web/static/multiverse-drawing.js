// Draws the part of a multiverse that is in view. A spot is [line, ply, square].
import { boardLabels } from "./board-labels.js";
import { polyline, rect, svg, use } from "./dom.js";

export const SQUARE = 100;
// With more boards than this in view, a piece is only a few pixels wide, and is drawn as a dot.
const MOST_DETAILED = 250;

export const lastPly = (timeline) => timeline.first + timeline.boards.length - 1;

export class MultiverseDrawing {
  #boards = new Map();
  #back = svg("g");
  #middle = svg("g");
  #labels = svg("g");
  marks = svg("g");

  constructor(element, view, flipped) {
    this.view = view;
    this.flipped = flipped;
    this.gap = view.layout.gap;
    [this.files, this.ranks] = view.size;
    [this.width, this.height] = view.size.map((count) => count * SQUARE);
    element.replaceChildren(this.#back, this.#middle, this.#labels, this.marks);
  }

  timeline(line) {
    return this.view.timelines[line - this.view.timelines[0].line];
  }

  pieceAt([line, ply, square]) {
    return this.#squares(line, ply)?.[square];
  }

  // With the board that a pass would make, where a check needs it.
  #endOf(timeline) {
    return lastPly(timeline) + this.view.phantoms.some(([line]) => line === timeline.line);
  }

  #squares(line, ply) {
    const timeline = this.timeline(line);
    return timeline && ply <= this.#endOf(timeline) ? timeline.boards[Math.min(ply, lastPly(timeline)) - timeline.first] : undefined;
  }

  boardName([line, ply]) {
    return `(${this.lineName(line)}T${ply >> 1})`;
  }

  corner([line, ply, square]) {
    const [x, y] = [ply * (this.width + this.gap), this.#row(line) * (this.height + this.gap)];
    return square === undefined ? [x, y] : this.#offset(square).map((each, axis) => each + [x, y][axis]);
  }

  // From a line to its row on the screen, and back.
  #row(line) {
    return this.flipped ? 0 - line : line;
  }

  #offset(square) {
    const [x, y] = [(square % 8) * SQUARE, (this.ranks - 1 - (square >> 3)) * SQUARE];
    return this.flipped ? [this.width - SQUARE - x, this.height - SQUARE - y] : [x, y];
  }

  centre(spot) {
    const [x, y] = this.corner(spot);
    return spot.length === 2 ? [x + this.width / 2, y + this.height / 2] : [x + SQUARE / 2, y + SQUARE / 2];
  }

  spotAt([x, y]) {
    const board = [this.#row(Math.floor(y / (this.height + this.gap))), Math.floor(x / (this.width + this.gap))];
    const [left, top] = this.corner(board);
    const [file, row] = [Math.floor((x - left) / SQUARE), Math.floor((y - top) / SQUARE)];
    const spot = [...board, this.flipped ? 8 * row + this.files - 1 - file : 8 * (this.ranks - 1 - row) + file];
    return file < this.files && row < this.ranks && this.pieceAt(spot) ? spot : null;
  }

  // The area that holds some boards, with room for their rings and labels.
  areaOf(boards) {
    const corners = boards.map(([line, ply]) => this.corner([line, ply]));
    const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
    return {
      left: Math.min(...xs) - this.gap, right: Math.max(...xs) + this.width + this.gap,
      top: Math.min(...ys) - this.gap, bottom: Math.max(...ys) + this.height + this.gap,
    };
  }

  lineName(line) {
    return this.view.timeline_names[line - this.view.timelines[0].line];
  }

  draw(box, scale) {
    const plies = [box.left, box.right].map((x) => Math.floor((x + this.gap / 2) / (this.width + this.gap)));
    const lines = [box.top, box.bottom].map((y) => this.#row(Math.floor((y + this.gap / 2) / (this.height + this.gap)))).sort((a, b) => a - b);
    const between = (value, [low, high]) => value >= low && value <= high;
    const rows = this.view.timelines.filter(({ line }) => between(line, lines));
    const crossing = this.view.timelines.filter(({ line, parent }) =>
      Math.max(line, parent?.[0] ?? line) >= lines[0] && Math.min(line, parent?.[0] ?? line) <= lines[1]);
    const present = this.centre([0, this.view.present])[0];
    this.#back.replaceChildren(
      rect("present", present - this.width / 4, box.top, this.width / 2, box.bottom - box.top),
      ...crossing.map((timeline) => this.#ribbon(timeline)),
    );

    // Boards that stay in view keep their elements, which is what makes panning cheap.
    const names = rows.flatMap((timeline) => this.#names(timeline, plies));
    const detailed = names.length <= MOST_DETAILED;
    const kept = new Map();
    for (const timeline of rows) {
      for (let ply = Math.max(plies[0], timeline.first); ply <= Math.min(plies[1], this.#endOf(timeline)); ply++) {
        const key = `${timeline.line} ${ply} ${detailed}`;
        kept.set(key, this.#boards.get(key) ?? this.#middle.appendChild(this.#board(timeline, ply, detailed)));
      }
    }
    for (const [key, element] of this.#boards) if (!kept.has(key)) element.remove();
    this.#boards = kept;
    this.#labels.replaceChildren(...boardLabels(names, [this.width + this.gap, this.height + this.gap], scale));
  }

  #names(timeline, plies) {
    const names = [];
    for (let ply = Math.max(plies[0], timeline.first); ply <= Math.min(plies[1], this.#endOf(timeline)); ply++) {
      const [x, y] = this.corner([timeline.line, ply]);
      names.push({ name: this.lineName(timeline.line), row: timeline.line, ply, age: lastPly(timeline) - ply, x: x + this.width / 2, y: y - 84 });
    }
    return names;
  }

  #ribbon(timeline) {
    const [x, y] = this.centre([timeline.line, timeline.first]);
    const [fromX, fromY] = timeline.parent ? this.centre(timeline.parent) : [x, y];
    const end = this.centre([timeline.line, lastPly(timeline)])[0];
    return svg("path", {
      class: timeline.active ? "timeline" : "timeline inactive",
      d: `M${fromX} ${fromY}C${x} ${fromY} ${fromX} ${y} ${x} ${y}H${end}`,
    });
  }

  #board(timeline, ply, detailed) {
    const { width, height } = this;
    const frame = (style, margin) => rect(style, -margin, -margin, width + 2 * margin, height + 2 * margin, margin / 2);
    const playable = timeline.playable && ply === lastPly(timeline);
    const group = svg("g", { class: ply > lastPly(timeline) ? "phantom" : timeline.active ? "" : "inactive", transform: `translate(${this.corner([timeline.line, ply])})` });
    if (playable) group.append(frame(timeline.required ? "required" : "optional", this.view.layout.ring));
    group.append(frame(ply % 2 ? "frame-black" : "frame-white", playable ? this.view.layout.playable_frame : this.view.layout.frame));
    group.append(svg("rect", {
      "data-board": `${timeline.line} ${ply}`, y: -height, width, height, transform: this.flipped ? `translate(${width} 0) rotate(180)` : `translate(0 ${height})`,
      ...(detailed ? { fill: "url(#squares)" } : { class: "distant" }),
    }));
    const squares = this.#squares(timeline.line, ply);
    if (!detailed) {
      const dots = (letters) => [...squares].map((letter, square) => (letters.test(letter) ? `M${this.#offset(square)}m15 15h70v70h-70z` : "")).join("");
      group.append(svg("path", { class: "white", d: dots(/[A-Z]/) }), svg("path", { class: "black", d: dots(/[a-z]/) }));
      return group;
    }
    if (playable) group.append(this.#coordinates(ply));
    if (ply > lastPly(timeline)) group.append(svg("text", { class: "phantom-note", x: width / 2, y: height + 80 }, "after a pass"));
    const [parentLine, parentPly] = timeline.parent ?? [];
    const before = timeline.boards[ply - timeline.first - 1] ?? this.timeline(parentLine)?.boards[parentPly - this.timeline(parentLine).first];
    [...squares].forEach((letter, square) => {
      const [x, y] = this.#offset(square);
      if (before && before[square] !== letter) group.append(rect("moved", x, y, SQUARE, SQUARE));
      if (letter !== ".") group.append(pieceDrawing(letter, x, y));
    });
    return group;
  }

  // One board at the origin, with one square marked.
  closeUp([line, ply, square]) {
    const { width, height } = this;
    const turned = this.flipped ? `translate(${width} 0) rotate(180)` : `translate(0 ${height})`;
    return [
      rect(ply % 2 ? "frame-black" : "frame-white", -16, -16, width + 32, height + 32, 8),
      svg("rect", { y: -height, width, height, transform: turned, fill: "url(#squares)" }),
      rect("in-check", ...this.#offset(square), SQUARE, SQUARE),
      ...[...this.#squares(line, ply)].flatMap((letter, each) => (letter === "." ? [] : pieceDrawing(letter, ...this.#offset(each)))),
    ];
  }

  #coordinates(ply) {
    const text = (x, y, name) => svg("text", { x, y }, name);
    return svg("g", { class: `coordinates ${ply % 2 ? "on-black" : "on-white"}` },
      ...Array.from({ length: this.files }, (_, file) => text(this.#offset(file)[0] + SQUARE / 2, this.height + 32, "abcdefgh"[file])),
      ...Array.from({ length: this.ranks }, (_, rank) => text(-22, this.#offset(8 * rank)[1] + 62, rank + 1)));
  }

  arrow(style, spots) {
    return polyline(style, spots.map((spot) => this.centre(spot)));
  }
}

export function pieceDrawing(letter, x, y) {
  const capital = letter.toUpperCase();
  return use(`piece-${capital}`, letter === capital ? "white" : "black", x, y);
}
