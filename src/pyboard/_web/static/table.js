// Drawing and playing on a Gype table.
import { $, ARROW_KEYS, html, icon, label, pointOf, polyline, rect, svg, use } from "./dom.js";
import { PERSON } from "./library.js";
import { answerTo } from "./retry.js";
import { zoneMarks } from "./table-zones.js";

const CELL = 100;
const FILES = "abcdefghij";
export const FACES = {
  F: ["Flame", "any direction"],
  B: ["Book", "straight"],
  S: ["Swords", "diagonally"],
  T: ["Tree", "forward, diagonally forward, or back"],
  E: ["Ear", "cannot move: roll it"],
  H: ["Hat", "like a knight, by either path"],
};
const NO_CHOICES = { hops: [], destinations: [], routes: {}, steps: [], hats: [], hat_rolls: [], crossed: [] };

const corner = (cell) => [FILES.indexOf(cell[0]) * CELL, (10 - Number(cell.slice(1))) * CELL];
const centre = (cell) => corner(cell).map((each) => each + CELL / 2);
export const cellAt = (file, rank) => (FILES[file] && rank >= 0 && rank < 10 && (file % 9 || rank % 9) ? `${FILES[file]}${rank + 1}` : null);

export function die([seat, face], x, y, style = "") {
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
  #pressed = null;
  #refusal = null;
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
    parts.push(...zoneMarks(view, this.#viewer, corner, CELL));
    const { rolled = [], path = [] } = view.last_move ?? {};
    if (path.length > 1) parts.push(polyline("arrow-jump", path.map(centre)));
    for (const [cell, faces] of Object.entries(view.dice)) {
      parts.push(die(faces, ...corner(cell), rolled.includes(cell) ? "tumbling" : ""));
      parts.at(-1).setAttribute("data-die", `${cell} ${faces}`);
    }
    parts.push(...view.rolled_since[this.#viewer].map((cell) => rect("rolled", ...corner(cell), CELL, CELL, 16)));
    this.element.setAttribute("viewBox", "-65 -20 1085 1085");
    this.element.replaceChildren(svg("g", { class: "table" }, ...parts, this.#marks));
    this.#suggestions = [];
    this.#letGo();
  }

  // The seat of the person who moves next.
  get #viewer() {
    const { session } = this;
    const order = [...session.view.seats].map((_, later, all) => (session.seat + later) % all.length);
    if (session.isInRoom) return session.view.seats[session.room.seat ?? session.seat];
    return session.view.seats[order.find((seat) => session.awaitsPerson || session.playerOf(seat) === PERSON) ?? session.seat];
  }

  suggest(lines) {
    this.#suggestions = lines;
    this.#mark();
  }

  #letGo() {
    [this.#chain, this.#choices, this.#hatPath, this.#refusal] = [[], NO_CHOICES, null, null];
    this.#mark();
  }

  undo() {
    this.session.act(() => this.#follow(this.#hatPath ? this.#chain : this.#chain.slice(0, -1)));
  }

  roll() {
    this.session.act(() => this.#chain.length === 1 && !this.#arranging && this.session.play([`${this.#chain[0]}@`]));
  }

  finish() {
    const { session } = this;
    const { seat, awaitsPerson } = session;
    if (this.#arranging) session.act(() => awaitsPerson && session.finishOrdering(seat));
    else session.act(() => (this.#hatPath || this.#chain.length > 1) && session.play([this.#hatPath?.join("-") ?? this.#chain.join(":")]));
  }

  press(event) {
    this.#pressed = this.#cellUnder(event);
    return this.#pressed in this.session.view.dice || this.#pressed === this.#chain.at(-1);
  }

  drag(event) {
    const cell = this.#pressed;
    if (!this.#carried) this.session.act(() => this.#pickUp(cell));
    this.#carried = pointOf(this.element, event);
    this.#mark();
  }

  cancel() {
    this.#carried = null;
    this.#mark();
  }

  release(event) {
    const [from, cell, dropped] = [this.#pressed, this.#cellUnder(event), this.#carried !== null];
    this.cancel();
    this.session.act(() => (!dropped || (cell !== from && this.#chain.at(-1) === from)) && this.#activate(cell, dropped));
  }

  key(name) {
    const moved = this.#cursor.map((each, axis) => each + (ARROW_KEYS[name]?.[axis] ?? 0));
    if (name === "Escape") this.session.act(() => this.#letGo());
    else if (name === "Enter" || name === " ") this.#activateSoon(cellAt(...this.#cursor));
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
    return this.session.isArranging;
  }

  #activateSoon(cell) {
    this.session.act(() => this.#activate(cell));
  }

  // A drag starts anew, unless it takes the chain on from its end.
  async #pickUp(cell) {
    if (cell === this.#chain.at(-1)) return;
    this.#letGo();
    await this.#activate(cell);
  }

  async #activate(cell, dropped = false) {
    const { hops, steps, routes, hats } = this.#choices;
    const [from] = this.#chain;
    this.#refusal = null;
    if (!cell || !this.session.awaitsPerson) this.#letGo();
    else if (this.#arranging) await this.#swap(from, cell);
    else if (steps.includes(cell)) await this.session.play([`${from}-${cell}`]);
    else if (hats.some((path) => path[2] === cell)) this.#hatPath = hats.find((path) => path[2] === cell);
    else if (cell !== from && cell in routes) await this.#follow([from, ...routes[cell]]);
    else if (hops.includes(cell)) await this.#follow([...this.#chain, cell]);
    else if (this.#chain.length < 2 && this.#isOwn(cell) && !dropped) await this.#follow([cell]);
    else if (cell !== this.#chain.at(-1)) this.#refusal = (await answerTo("why_not", { ...this.session.request, chain: this.#chain, cell })).reason;
    this.#mark();
  }

  async #swap(from, cell) {
    this.#chain = this.#isOwn(cell) && !from ? [cell] : [];
    const { request, view, seat } = this.session;
    if (!this.#isOwn(cell)) this.#refusal = (await answerTo("why_not", { ...request, ordering: view.seats[seat], cell })).reason;
    else if (from && from !== cell) await this.session.reorder([from, cell]);
  }

  async #follow(chain) {
    this.#letGo();
    if (chain.length === 0 || this.#arranging) return;
    this.#chain = chain;
    this.#mark();
    this.#choices = await answerTo("choices", { ...this.session.request, chain });
    this.#mark();
  }

  #mark() {
    const { hops, steps, destinations, hats, hat_rolls, crossed } = this.#choices;
    const circle = (style, cell, r) => svg("circle", { class: style, cx: centre(cell)[0], cy: centre(cell)[1], r, "data-to": cell });
    const near = new Set([...hops, ...steps, ...hats.map((path) => path[2])]);
    const path = this.#hatPath ?? this.#chain;
    const marks = [
      ...this.#suggestions.map(({ paths: [cells] }, rank) =>
        cells.length > 1 ? polyline(rank ? "arrow-hint second-best" : "arrow-hint", cells.map(centre)) : circle("further", cells[0], 48)),
      ...path.map((cell) => rect("chosen", ...corner(cell), CELL, CELL)),
      ...(hat_rolls[hats.indexOf(this.#hatPath)] ?? crossed).map((cell) => rect("crossed", ...corner(cell), CELL, CELL, 16)),
      ...[...near].map((cell) => circle("target", cell, 20)),
      ...destinations.filter((cell) => !near.has(cell) && cell !== path[0]).map((cell) => circle("further", cell, 22)),
      rect("cursor", ...corner(cellAt(...this.#cursor)), CELL, CELL),
    ];
    if (path.length > 1) marks.push(polyline("arrow-hint chosen-path", path.map(centre)));
    if (path.length > 1) marks.push(svg("g", { "data-landed": path.at(-1) }, die(this.session.view.dice[path[0]], ...corner(path.at(-1)))));
    for (const each of this.element.querySelectorAll("[data-die]")) each.classList.toggle("left", path.length > 1 && each.dataset.die.startsWith(`${path[0]} `));
    if (this.#carried && path.length > 0) marks.push(svg("g", { class: "carried" }, die(this.session.view.dice[path[0]], ...this.#carried.map((each) => each - CELL / 2))));
    this.#marks.replaceChildren(...marks);
    this.#offerActions(path);
  }

  #offerActions(path) {
    const { awaitsPerson, view } = this.session;
    const choose = (hatPath) => () => {
      this.#hatPath = hatPath;
      this.#mark();
    };
    const hatPaths = this.#choices.hats.filter((each) => each[2] === this.#hatPath?.[2]);
    $("choices").replaceChildren(...hatPaths.map((each, index) =>
      html("button", { "aria-pressed": each === this.#hatPath, onclick: choose(each) }, ["2→1", "1→2"][index])));
    $("roll").disabled = this.#arranging || path.length !== 1;
    $("cancel").disabled = path.length === 0;
    $("cancel").textContent = this.#chain.length > 1 ? "Undo hop" : "Cancel";
    $("finish").disabled = !awaitsPerson || !(this.#arranging || path.length > 1);
    let advice = ["Choose one of your dice.", "Choose where it goes, or roll it in place."][path.length] ?? "Hop on, or finish here.";
    if (this.#hatPath) advice = "Choose the Hat's path, then finish.";
    if (this.#arranging) advice = "Drag one of your dice onto another to swap them, then finish.";
    const [face, way] = (!this.#arranging && FACES[view.dice[path[0]]?.[1]]) || [];
    if (this.#refusal) advice = `Not allowed: ${this.#refusal}.`;
    if (face) advice = `${face}: ${way}. ${advice}`;
    $("advice").textContent = awaitsPerson ? advice : view.why_won ? `${view.why_won}.` : "";
  }
}
