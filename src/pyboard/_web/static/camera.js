// Which part of the multiverse is in view.

const NARROWEST = 500;
const WIDEST = 150000;

export class Camera {
  x = 0;
  y = 0;
  // Drawing units to a pixel.
  scale = 2;
  // Once the person has zoomed, the scale is theirs until the next `fit`.
  isPersons = false;

  constructor(element, onMove) {
    this.element = element;
    this.onMove = onMove;
  }

  get box() {
    const { width, height } = this.element.getBoundingClientRect();
    const [across, down] = [width * this.scale, height * this.scale];
    return { left: this.x - across / 2, top: this.y - down / 2, right: this.x + across / 2, bottom: this.y + down / 2 };
  }

  #moved() {
    const { left, top, right, bottom } = this.box;
    this.element.setAttribute("viewBox", `${left} ${top} ${right - left} ${bottom - top}`);
    this.onMove();
  }

  pan(pixelsRight, pixelsDown) {
    this.x -= pixelsRight * this.scale;
    this.y -= pixelsDown * this.scale;
    this.#moved();
  }

  // The point `around` stays where it is on the screen.
  zoom(factor, around = [this.x, this.y]) {
    const width = this.box.right - this.box.left;
    const change = Math.min(Math.max(width / factor, NARROWEST), WIDEST) / width;
    this.x = around[0] + (this.x - around[0]) * change;
    this.y = around[1] + (this.y - around[1]) * change;
    this.scale *= change;
    this.isPersons = true;
    this.#moved();
  }

  scaleFor({ left, top, right, bottom }) {
    const { width, height } = this.element.getBoundingClientRect();
    return Math.max((right - left) / width, (bottom - top) / height);
  }

  centreOn(point) {
    [this.x, this.y] = point;
    this.#moved();
  }

  fit(area) {
    this.scale = this.scaleFor(area);
    this.isPersons = false;
    this.centreOn([(area.left + area.right) / 2, (area.top + area.bottom) / 2]);
  }

  // Moves as little as it takes to show an area, or as much of it as fits.
  reveal(area) {
    const box = this.box;
    const shift = (low, high) => Math.min(Math.max(0, Math.min(low, high)), Math.max(low, high));
    this.x += shift(area.right - box.right, area.left - box.left);
    this.y += shift(area.bottom - box.bottom, area.top - box.top);
    this.#moved();
  }
}
