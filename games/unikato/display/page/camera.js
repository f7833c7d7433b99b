// Pans and zooms the table by mouse, touch and keys. Lengths are in cells unless they say pixels.
import { h } from "../../core/dom.js";
import { arrowOf } from "../../core/keys.js";
import { say } from "./words.js";

const CELL_PIXELS = 80; // as in style.css
const [SMALLEST, LARGEST_FIT, LARGEST] = [14, 84, 150];
const COMFORTABLE = 40; // the least size at which a finger hits a cell
const DRAG_PIXELS = 6;

export class Camera {
  /** `onTap(x, y)` gets the cell of a click that hit no button. */
  constructor(world, onTap, signal) {
    Object.assign(this, { world, x: 0, y: 0, size: LARGEST_FIT, isFollowing: true, cells: [], lit: [] });
    this.pointers = new Map();
    this.surface = h("div", { class: "surface", tabindex: 0, role: "group", "aria-label": say("table") }, world);
    const button = (key, sign, onclick) =>
      h("button", { "data-key": key, "aria-label": say(key), title: say(key), onclick }, sign);
    this.controls = h("div", { class: "zoom" },
      button("zoom in", "+", () => this.zoom(1.3)),
      button("zoom out", "−", () => this.zoom(1 / 1.3)),
      button("show all", h("span", { class: "frame" }), () => this.showAll()));
    this.listen(onTap, signal);
  }

  /** Keep all `cells` in sight, unless the player has taken over; and always `important`. */
  follow(cells, important = []) {
    this.cells = cells;
    if (this.isFollowing) this.frame(cells, 1.15);
    if (!important.every((cell) => this.sees(cell))) this.frame(important, 1.5, this.size);
  }

  /** Go close enough to tap these cells. */
  approach(cells) {
    this.lit = cells;
    const isTiny = this.size < COMFORTABLE && this.isFollowing;
    if (isTiny || !cells.every((cell) => this.sees(cell))) {
      this.frame(cells, 1.2, Math.max(this.size, COMFORTABLE));
    }
  }

  showAll() {
    this.isFollowing = true;
    this.follow(this.cells);
  }

  frame(cells, margin, largest = LARGEST_FIT) {
    if (cells.length === 0) return;
    const [[x, width], [y, height]] = ["x", "y"].map((axis) => {
      const values = cells.map((cell) => cell[axis]);
      const [low, high] = [Math.min(...values), Math.max(...values)];
      return [(low + high) / 2, high - low + 1 + 2 * margin];
    });
    const { clientWidth, clientHeight } = this.surface;
    this.move(x, y, Math.min(largest, clientWidth / width, clientHeight / height));
  }

  sees({ x, y }) {
    const within = (offset, pixels) => (Math.abs(offset) + 0.5) * this.size <= pixels / 2;
    return within(x - this.x, this.surface.clientWidth) && within(y - this.y, this.surface.clientHeight);
  }

  move(x, y, size) {
    Object.assign(this, { x, y, size: Math.max(SMALLEST, Math.min(LARGEST, size)) });
    const shift = `translate(${-x * CELL_PIXELS}px, ${-y * CELL_PIXELS}px)`;
    this.world.style.transform = `scale(${this.size / CELL_PIXELS}) ${shift}`;
  }

  pan(pixelsX, pixelsY) {
    this.isFollowing = false;
    this.move(this.x - pixelsX / this.size, this.y - pixelsY / this.size, this.size);
  }

  /** The point `around` stays where it is on the screen. */
  zoom(factor, around = this) {
    this.isFollowing = false;
    const kept = this.size / Math.max(SMALLEST, Math.min(LARGEST, this.size * factor));
    this.move(around.x + (this.x - around.x) * kept, around.y + (this.y - around.y) * kept, this.size / kept);
  }

  pointAt({ clientX, clientY }) {
    const { left, top, width, height } = this.surface.getBoundingClientRect();
    return {
      x: this.x + (clientX - left - width / 2) / this.size,
      y: this.y + (clientY - top - height / 2) / this.size,
    };
  }

  drag(event) {
    const before = this.pointers.get(event.pointerId);
    if (!before) return;
    const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    if (!this.wasDragged && distance(before, event) < DRAG_PIXELS) return;
    this.wasDragged = true;
    this.surface.classList.add("dragged");
    this.pointers.set(event.pointerId, event);
    const other = [...this.pointers.values()].find((pointer) => pointer !== event);
    if (other) this.zoom(distance(event, other) / (distance(before, other) || 1), this.pointAt(other));
    else this.pan(event.clientX - before.clientX, event.clientY - before.clientY);
  }

  press(event) {
    const arrow = arrowOf(event);
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) this.pan(-60 * arrow[0], -60 * arrow[1]);
    else if (event.key === "+" || event.key === "=") this.zoom(1.3);
    else if (event.key === "-") this.zoom(1 / 1.3);
    else if (event.key === "0") this.showAll();
    else return;
    event.preventDefault();
  }

  listen(onTap, signal) {
    const { surface } = this;
    const release = (event) => {
      this.pointers.delete(event.pointerId);
      if (this.pointers.size === 0) surface.classList.remove("dragged");
    };
    addEventListener("pointermove", (event) => this.drag(event), { signal });
    addEventListener("pointerup", release, { signal });
    addEventListener("pointercancel", release, { signal });
    surface.addEventListener("pointerdown", (event) => {
      if (this.pointers.size === 0) this.wasDragged = false;
      this.pointers.set(event.pointerId, event);
    });
    surface.addEventListener("click", (event) => {
      const isByPointer = event.detail > 0;
      if (isByPointer && this.wasDragged) return event.stopPropagation();
      const { x, y } = this.pointAt(event);
      if (!event.target.closest("button")) onTap(Math.round(x), Math.round(y));
    }, true);
    surface.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-Math.max(-100, Math.min(100, event.deltaY)) / 400), this.pointAt(event));
    }, { passive: false });
    surface.addEventListener("keydown", (event) => this.press(event));
    new ResizeObserver(() => {
      this.follow(this.cells);
      this.approach(this.lit);
    }).observe(surface);
  }
}
