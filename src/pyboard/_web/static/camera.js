// Which part of the multiverse is in view.

const NARROWEST = 500;
const WIDEST = 150000;

export class Camera {
  x = 0;
  y = 0;
  // Drawing units to a pixel.
  scale = 2;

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
    this.#moved();
  }

  fit({ left, top, right, bottom }) {
    const { width, height } = this.element.getBoundingClientRect();
    this.scale = Math.max((right - left) / width, (bottom - top) / height);
    [this.x, this.y] = [(left + right) / 2, (top + bottom) / 2];
    this.#moved();
  }

  // Moves, and if need be zooms out, as little as it takes to show an area.
  reveal(area) {
    const box = this.box;
    if (area.right - area.left > box.right - box.left || area.bottom - area.top > box.bottom - box.top) {
      this.fit(area);
      return;
    }
    this.x += Math.max(0, area.right - box.right) + Math.min(0, area.left - box.left);
    this.y += Math.max(0, area.bottom - box.bottom) + Math.min(0, area.top - box.top);
    this.#moved();
  }
}
