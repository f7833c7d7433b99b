// Which part of the table is in sight. Lengths are in cells unless their names say pixels.
import { h } from "../../core/dom.js";
import { say } from "./phrases.js";

const UNSCALED_CELL_PIXELS = 80; // As in style.css.
const SMALLEST_CELL_PIXELS = 4;
const LARGEST_CELL_PIXELS = 150;
const LARGEST_AUTOMATIC_CELL_PIXELS = 84;
const TAPPABLE_CELL_PIXELS = 40; // A finger misses a smaller cell.

/** By this factor a button or a key zooms. */
export const ZOOM_STEP = 1.3;

/**
 * Pans and zooms an element. It follows the game until the player takes over.
 * `surface` is the window onto the table, and `controls` are the buttons beside it.
 */
export class Camera {
  /** @param {HTMLElement} world The element whose origin is the middle of the cell (0, 0). */
  constructor(world) {
    this.world = world;
    this.centre = { x: 0, y: 0 };
    this.cellPixels = LARGEST_AUTOMATIC_CELL_PIXELS;
    this.isFollowing = true;
    this.cells = [];
    this.litCells = [];
    const label = say("label table");
    const attributes = { class: "surface", tabindex: 0, role: "group", "aria-label": label };
    this.surface = h("div", attributes, world);
    this.controls = h(
      "div",
      { class: "zoom" },
      controlButton("zoom in", "+", () => this.zoom(ZOOM_STEP)),
      controlButton("zoom out", "−", () => this.zoom(1 / ZOOM_STEP)),
      controlButton("show all", h("span", { class: "frame" }), () => this.showAll()),
    );
    const resizing = new ResizeObserver(() => {
      this.follow(this.cells);
      this.approach(this.litCells);
    });
    resizing.observe(this.surface);
  }

  /** Keep all `cells` in sight unless the player has taken over, and `newCells` in any case. */
  follow(cells, newCells = []) {
    this.cells = cells;
    if (this.isFollowing) this.frame(cells, 0.6, LARGEST_AUTOMATIC_CELL_PIXELS);
    if (!this.shows(newCells)) this.frame(newCells, 1.5, this.cellPixels);
  }

  /** Go close enough that the player can tap these cells. */
  approach(cells) {
    this.litCells = cells;
    if (this.isFollowing && !this.shows(cells)) {
      this.frame([...this.cells, ...cells], 0.2, this.cellPixels);
    }
    const isTooSmall = this.isFollowing && this.cellPixels < TAPPABLE_CELL_PIXELS;
    if (isTooSmall || !this.shows(cells)) {
      this.frame(cells, 0.6, Math.max(this.cellPixels, TAPPABLE_CELL_PIXELS));
    }
  }

  showAll() {
    this.isFollowing = true;
    this.follow(this.cells);
  }

  /** Move the table on the screen. */
  pan(pixelsRight, pixelsDown) {
    this.isFollowing = false;
    const x = this.centre.x - pixelsRight / this.cellPixels;
    const y = this.centre.y - pixelsDown / this.cellPixels;
    this.moveTo({ x, y }, this.cellPixels);
  }

  /** Enlarge the table. The point `anchor` stays where it is on the screen. */
  zoom(factor, anchor = this.centre) {
    this.isFollowing = false;
    const cellPixels = withinLimits(this.cellPixels * factor);
    const shrinkage = this.cellPixels / cellPixels;
    const x = anchor.x + (this.centre.x - anchor.x) * shrinkage;
    const y = anchor.y + (this.centre.y - anchor.y) * shrinkage;
    this.moveTo({ x, y }, cellPixels);
  }

  /** @returns {{x: number, y: number}} The point of the table under a pointer's event. */
  pointAt({ clientX, clientY }) {
    const { left, top, width, height } = this.surface.getBoundingClientRect();
    return {
      x: this.centre.x + (clientX - left - width / 2) / this.cellPixels,
      y: this.centre.y + (clientY - top - height / 2) / this.cellPixels,
    };
  }

  /** Centre on `cells`, and zoom until they fill the surface but for a `margin`. */
  frame(cells, margin, largestCellPixels) {
    if (cells.length === 0) return;
    const across = extentOf(cells.map((cell) => cell.x));
    const down = extentOf(cells.map((cell) => cell.y));
    const cellPixels = Math.min(
      largestCellPixels,
      this.surface.clientWidth / (across.length + 2 * margin),
      this.surface.clientHeight / (down.length + 2 * margin),
    );
    this.moveTo({ x: across.middle, y: down.middle }, withinLimits(cellPixels));
  }

  shows(cells) {
    const fits = (offset, pixels) => (Math.abs(offset) + 0.5) * this.cellPixels <= pixels / 2;
    const { clientWidth, clientHeight } = this.surface;
    return cells.every(({ x, y }) => {
      return fits(x - this.centre.x, clientWidth) && fits(y - this.centre.y, clientHeight);
    });
  }

  moveTo(centre, cellPixels) {
    this.centre = centre;
    this.cellPixels = cellPixels;
    const scale = cellPixels / UNSCALED_CELL_PIXELS;
    const left = -centre.x * UNSCALED_CELL_PIXELS;
    const top = -centre.y * UNSCALED_CELL_PIXELS;
    this.world.style.transform = `scale(${scale}) translate(${left}px, ${top}px)`;
  }
}

function controlButton(key, sign, onclick) {
  return h("button", { "data-key": key, "aria-label": say(key), title: say(key), onclick }, sign);
}

function withinLimits(cellPixels) {
  return Math.max(SMALLEST_CELL_PIXELS, Math.min(LARGEST_CELL_PIXELS, cellPixels));
}

function extentOf(coordinates) {
  const lowest = Math.min(...coordinates);
  const highest = Math.max(...coordinates);
  return { middle: (lowest + highest) / 2, length: highest - lowest + 1 };
}
