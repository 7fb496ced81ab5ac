// Draws the part of a multiverse that is in view. A spot is [line, ply, square].
import { label, polyline, rect, svg, use } from "./dom.js";

export const SQUARE = 100;
const GAP = 190;
// A board narrower than this many pixels is drawn without its pieces.
const SMALLEST_DETAILED = 70;

export const lastPly = (timeline) => timeline.first + timeline.boards.length - 1;

export class MultiverseDrawing {
  #boards = new Map();
  #back = svg("g");
  #middle = svg("g");
  #labels = svg("g");
  marks = svg("g");

  constructor(element, view) {
    this.view = view;
    [this.files, this.ranks] = view.size;
    [this.width, this.height] = view.size.map((count) => count * SQUARE);
    element.replaceChildren(this.#back, this.#middle, this.#labels, this.marks);
  }

  timeline(line) {
    return this.view.timelines[line - this.view.timelines[0].line];
  }

  pieceAt([line, ply, square]) {
    return this.timeline(line)?.boards[ply - this.timeline(line).first]?.[square];
  }

  corner([line, ply, square]) {
    const [x, y] = [ply * (this.width + GAP), line * (this.height + GAP)];
    return square === undefined ? [x, y] : [x + (square % 8) * SQUARE, y + (this.ranks - 1 - (square >> 3)) * SQUARE];
  }

  centre(spot) {
    const [x, y] = this.corner(spot);
    return spot.length === 2 ? [x + this.width / 2, y + this.height / 2] : [x + SQUARE / 2, y + SQUARE / 2];
  }

  spotAt([x, y]) {
    const board = [Math.floor(y / (this.height + GAP)), Math.floor(x / (this.width + GAP))];
    const [left, top] = this.corner(board);
    const [file, row] = [Math.floor((x - left) / SQUARE), Math.floor((y - top) / SQUARE)];
    const spot = [...board, 8 * (this.ranks - 1 - row) + file];
    return file < this.files && row < this.ranks && this.pieceAt(spot) ? spot : null;
  }

  // The area that holds some boards, with room for their rings and labels.
  areaOf(boards) {
    const corners = boards.map(([line, ply]) => this.corner([line, ply]));
    const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
    return {
      left: Math.min(...xs) - GAP, right: Math.max(...xs) + this.width + GAP,
      top: Math.min(...ys) - GAP, bottom: Math.max(...ys) + this.height + GAP,
    };
  }

  lineName(line) {
    if (this.view.even) return line < 0 ? `L-${-line - 1}` : `L+${line}`;
    return line > 0 ? `L+${line}` : `L${line}`;
  }

  draw(box, scale) {
    const plies = [box.left, box.right].map((x) => Math.floor((x + GAP / 2) / (this.width + GAP)));
    const lines = [box.top, box.bottom].map((y) => Math.floor((y + GAP / 2) / (this.height + GAP)));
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
    const detailed = this.width / scale >= SMALLEST_DETAILED;
    const kept = new Map();
    for (const timeline of rows) {
      for (let ply = Math.max(plies[0], timeline.first); ply <= Math.min(plies[1], lastPly(timeline)); ply++) {
        const key = `${timeline.line} ${ply} ${detailed}`;
        kept.set(key, this.#boards.get(key) ?? this.#middle.appendChild(this.#board(timeline, ply, detailed)));
      }
    }
    for (const [key, element] of this.#boards) if (!kept.has(key)) element.remove();
    this.#boards = kept;
    this.#labels.replaceChildren(...(detailed ? rows.flatMap((timeline) => this.#names(timeline, plies)) : []));
  }

  #names(timeline, plies) {
    const names = [];
    for (let ply = Math.max(plies[0], timeline.first); ply <= Math.min(plies[1], lastPly(timeline)); ply++) {
      const [x, y] = this.corner([timeline.line, ply]);
      names.push(label(`${this.lineName(timeline.line)} T${ply >> 1}`, x + this.width / 2, y - 105, 42));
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
    const group = svg("g", { class: timeline.active ? "" : "inactive", transform: `translate(${this.corner([timeline.line, ply])})` });
    if (playable) group.append(frame(timeline.required ? "required" : "optional", 58));
    group.append(frame(ply % 2 ? "frame-black" : "frame-white", playable ? 44 : 14));
    group.append(svg("rect", {
      "data-board": `${timeline.line} ${ply}`, y: -height, width, height, transform: `translate(0 ${height})`,
      ...(detailed ? { fill: "url(#squares)" } : { class: "distant" }),
    }));
    if (!detailed) return group;
    const squares = timeline.boards[ply - timeline.first];
    const [parentLine, parentPly] = timeline.parent ?? [];
    const before = timeline.boards[ply - timeline.first - 1] ?? this.timeline(parentLine)?.boards[parentPly - this.timeline(parentLine).first];
    [...squares].forEach((letter, square) => {
      const [x, y] = [(square % 8) * SQUARE, (this.ranks - 1 - (square >> 3)) * SQUARE];
      if (before && before[square] !== letter) group.append(rect("moved", x, y, SQUARE, SQUARE));
      if (letter !== ".") group.append(pieceDrawing(letter, x, y));
    });
    return group;
  }

  arrow(style, spots) {
    // A check runs over boards that only a pass would make, so it is drawn on the boards before them.
    const shown = ([line, ply, square]) => [line, Math.min(ply, lastPly(this.timeline(line))), square];
    return polyline(style, [spots[0], spots.at(-1)].map((spot) => this.centre(shown(spot))));
  }
}

export function pieceDrawing(letter, x, y) {
  const capital = letter.toUpperCase();
  return use(`piece-${capital}`, letter === capital ? "white" : "black", x, y);
}
