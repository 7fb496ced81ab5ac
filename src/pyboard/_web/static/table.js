// Drawing and playing on a Gype table.
import { ask } from "./api.js";
import { $, ARROW_KEYS, html, icon, label, pointOf, polyline, rect, svg, use } from "./dom.js";

const CELL = 100;
const FILES = "abcdefghij";
const HOMES = { s: [1, 9, 8, 1], w: [0, 1, 1, 8], n: [1, 0, 8, 1], e: [9, 1, 1, 8] };
const FACES = {
  F: ["Flame", "any direction"],
  B: ["Book", "straight"],
  S: ["Swords", "diagonally"],
  T: ["Tree", "forward, diagonally forward, or back"],
  E: ["Ear", "cannot move: roll it"],
  H: ["Hat", "like a knight, by either path"],
};
const NO_CHOICES = { hops: [], destinations: [], routes: {}, steps: [], hats: [], crossed: [] };

const corner = (cell) => [FILES.indexOf(cell[0]) * CELL, (10 - Number(cell.slice(1))) * CELL];
const centre = (cell) => corner(cell).map((each) => each + CELL / 2);
const cellAt = (file, rank) => (FILES[file] && rank >= 0 && rank < 10 && (file % 9 || rank % 9) ? `${FILES[file]}${rank + 1}` : null);

function die([seat, face], x, y, style = "") {
  const drawn = svg("g", { class: style }, use(`face-${face in FACES ? face : "unknown"}`, `seat-${seat}`, x, y));
  return svg("g", {}, use(`die-${seat}`, `die seat-${seat}`, x, y), drawn);
}

export const legend = () =>
  Object.entries(FACES).map(([face, [name, way]]) => html("li", {}, icon(die(`s${face}`, 0, 0)), html("span", {}, html("b", {}, name), ` ${way}`)));

export class Table {
  // The chosen die's cell, then each landing so far.
  #chain = [];
  #choices = NO_CHOICES;
  #hatPath = null;
  #cursor = [4, 0];
  #carried = null;
  #suggestions = [];
  #marks = svg("g");

  constructor(element, session) {
    this.element = element;
    this.session = session;
  }

  seatIcon(seat) {
    return icon(die(`${this.session.view.seats[seat]}F`, 0, 0));
  }

  show() {
    const { view } = this.session;
    const parts = [];
    for (let file = 0; file < 10; file++) {
      parts.push(label(FILES[file], (file + 0.5) * CELL, 10.3 * CELL, 28), label(String(10 - file), -0.32 * CELL, (file + 0.5) * CELL, 28));
      for (const cell of Array.from({ length: 10 }, (_, rank) => cellAt(file, rank)).filter(Boolean)) {
        parts.push(svg("g", { "data-cell": cell }, rect("cell", ...corner(cell), CELL, CELL)));
      }
    }
    for (const seat of view.seats) parts.push(rect(`home seat-${seat}`, ...HOMES[seat].map((each) => each * CELL)));
    const { rolled = [], path = [] } = view.last_move ?? {};
    if (path.length > 1) parts.push(polyline("arrow-jump", path.map(centre)));
    for (const [cell, faces] of Object.entries(view.dice)) {
      parts.push(die(faces, ...corner(cell), rolled.includes(cell) ? "tumbling" : ""));
      parts.at(-1).setAttribute("data-die", `${cell} ${faces}`);
    }
    parts.push(...rolled.map((cell) => rect("rolled", ...corner(cell), CELL, CELL, 16)));
    this.element.setAttribute("viewBox", "-65 -20 1085 1085");
    this.element.replaceChildren(svg("g", { class: "table" }, ...parts, this.#marks));
    this.#suggestions = [];
    this.undo();
  }

  suggest(lines) {
    this.#suggestions = lines;
    this.#mark();
  }

  undo() {
    [this.#chain, this.#choices, this.#hatPath] = [[], NO_CHOICES, null];
    this.#mark();
  }

  roll() {
    this.session.play(`${this.#chain[0]}@`);
  }

  finish() {
    const { arranging } = this.session.state;
    if (arranging.length > 0) this.session.change(() => ({ arranging: arranging.slice(1) }));
    else this.session.play(this.#hatPath?.join("-") ?? this.#chain.join(":"));
  }

  press(event) {
    const cell = this.#cellUnder(event);
    const picksUp = this.#isOwn(cell) && this.#chain.length < 2;
    if (picksUp && cell !== this.#chain[0]) this.#activate(cell);
    return picksUp;
  }

  drag(event) {
    this.#carried = pointOf(this.element, event);
    this.#mark();
  }

  release(event, pickedUp) {
    const cell = this.#cellUnder(event);
    const dropped = this.#carried !== null;
    this.#carried = null;
    if (!pickedUp || (dropped && cell !== this.#chain[0])) this.#activate(cell);
    this.#mark();
  }

  key(name) {
    const moved = this.#cursor.map((each, axis) => each + (ARROW_KEYS[name]?.[axis] ?? 0));
    if (name === "Escape") this.undo();
    else if (name === "Enter" || name === " ") this.#activate(cellAt(...this.#cursor));
    else if (!(name in ARROW_KEYS)) return false;
    if (cellAt(...moved)) this.#cursor = moved;
    const cell = cellAt(...this.#cursor);
    const { dice, seats, seat_names } = this.session.view;
    $("cursor-text").textContent = `${cell}, ${dice[cell] ? `${seat_names[seats.indexOf(dice[cell][0])]}'s ${FACES[dice[cell][1]]?.[0]}` : "empty"}`;
    this.#mark();
    return true;
  }

  #cellUnder(event) {
    const [x, y] = pointOf(this.element, event);
    return cellAt(Math.floor(x / CELL), 9 - Math.floor(y / CELL));
  }

  #isOwn(cell) {
    const { view, seat, awaitsPerson } = this.session;
    return awaitsPerson && view.dice[cell]?.[0] === view.seats[seat];
  }

  get #arranging() {
    return this.session.state.arranging.length > 0;
  }

  #activate(cell) {
    const { hops, steps, routes, hats } = this.#choices;
    const [from] = this.#chain;
    if (this.#arranging) this.#swap(from, cell);
    else if (steps.includes(cell)) this.session.play(`${from}-${cell}`);
    else if (hats.some((path) => path[2] === cell)) this.#hatPath = hats.find((path) => path[2] === cell);
    else if (cell !== from && cell in routes) this.#follow([from, ...routes[cell]]);
    else if (hops.includes(cell)) this.#follow([...this.#chain, cell]);
    else if (this.#chain.length < 2) this.#follow(this.#isOwn(cell) ? [cell] : []);
    this.#mark();
  }

  #swap(from, cell) {
    const { request, view, seat } = this.session;
    this.#chain = this.#isOwn(cell) && !from ? [cell] : [];
    if (from && from !== cell && this.#isOwn(cell)) {
      this.session.change(() => ask("reorder", { ...request, seat: view.seats[seat], cells: [from, cell] }));
    }
  }

  #follow(chain) {
    [this.#chain, this.#choices, this.#hatPath] = [chain, NO_CHOICES, null];
    if (chain.length === 0) return;
    this.session.change(async () => {
      const choices = this.#chain === chain && (await ask("choices", { ...this.session.request, chain }));
      if (this.#chain === chain) this.#choices = choices;
      this.#mark();
    });
  }

  #mark() {
    const { hops, steps, destinations, hats, crossed } = this.#choices;
    const circle = (style, cell, r) => svg("circle", { class: style, cx: centre(cell)[0], cy: centre(cell)[1], r, "data-to": cell });
    const near = new Set([...hops, ...steps, ...hats.map((path) => path[2])]);
    const path = this.#hatPath ?? this.#chain;
    const marks = [
      ...this.#suggestions.map(({ paths: [cells] }, rank) =>
        cells.length > 1 ? polyline(rank ? "arrow-hint second-best" : "arrow-hint", cells.map(centre)) : circle("further", cells[0], 48)),
      ...path.map((cell) => rect("chosen", ...corner(cell), CELL, CELL)),
      ...crossed.map((cell) => rect("rolled", ...corner(cell), CELL, CELL, 16)),
      ...[...near].map((cell) => circle("target", cell, 20)),
      ...destinations.filter((cell) => !near.has(cell) && cell !== path[0]).map((cell) => circle("further", cell, 22)),
      rect("cursor", ...corner(cellAt(...this.#cursor)), CELL, CELL),
    ];
    if (path.length > 1) marks.push(polyline("arrow-hint chosen-path", path.map(centre)));
    if (this.#carried && path.length > 0) marks.push(die(this.session.view.dice[path[0]], ...this.#carried.map((each) => each - CELL / 2)));
    this.#marks.replaceChildren(...marks);
    this.#offerActions(path);
  }

  #offerActions(path) {
    const { awaitsPerson } = this.session;
    const choose = (hatPath) => () => {
      this.#hatPath = hatPath;
      this.#mark();
    };
    const hatPaths = this.#choices.hats.filter((each) => each[2] === this.#hatPath?.[2]);
    $("choices").replaceChildren(...hatPaths.map((each, index) =>
      html("button", { "aria-pressed": each === this.#hatPath, onclick: choose(each) }, ["2→1", "1→2"][index])));
    $("roll").disabled = this.#arranging || path.length !== 1;
    $("cancel").disabled = path.length === 0;
    $("finish").disabled = !awaitsPerson || !(this.#arranging || path.length > 1);
    let advice = ["Choose one of your dice.", "Choose where it goes, or roll it in place."][path.length] ?? "Hop on, or finish here.";
    if (this.#hatPath) advice = "Choose the Hat's path, then finish.";
    if (this.#arranging) advice = "Drag one of your dice onto another to swap them, then finish.";
    $("advice").textContent = awaitsPerson ? advice : "";
  }
}
