// The laid tiles, and the cells where the chosen tile fits.
import { fill, h, setVars } from "../../core/dom.js";
import { steerByArrows } from "../../core/keys.js";
import { Camera } from "./camera.js";
import { tilePicture } from "./tiles.js";
import { say } from "./words.js";

export class Table {
  constructor({ nameOfTile, relatives, onCell, signal }) {
    Object.assign(this, { nameOfTile, relatives, onCell, laid: [], pictures: new Map() });
    this.tiles = h("div");
    this.targets = h("div");
    this.marks = h("div");
    this.badge = h("div", { class: "turn-badges" });
    this.camera = new Camera(h("div", { class: "world" }, this.tiles, this.marks, this.targets), onCell, signal);
    this.element = h("div", { class: "table" }, this.camera.surface, this.badge, this.camera.controls);
    steerByArrows(this.targets, ".target");
  }

  /** `recent` maps tiles to the seat that has just laid them. Laid tiles keep their elements. */
  show(view, recent, marks) {
    const isFirst = this.pictures.size === 0;
    this.laid = view.table;
    for (const [tile, picture] of this.pictures) {
      if (view.table.some((laid) => laid.tile === tile)) continue;
      picture.remove();
      this.pictures.delete(tile);
    }
    const arrived = view.table.filter(({ tile }) => !this.pictures.has(tile));
    for (const { tile } of arrived) {
      this.pictures.set(tile, tilePicture(tile, this.nameOfTile(tile)));
      this.tiles.append(this.pictures.get(tile));
    }
    for (const { tile, x, y } of view.table) {
      const picture = this.pictures.get(tile);
      setVars(picture, { x, y });
      picture.className = recent.has(tile) ? `tile cell recent seat-${recent.get(tile)}` : "tile cell";
      picture.classList.toggle("chain-end", view.phase === "chain" && tile === view.last);
    }
    const places = marks.filter(({ move }) => move.move === "place").reverse();
    fill(this.marks, places.map(({ move: { tile, x, y }, rank, played }) =>
      h("div", { class: `cell ghost${played ? " played" : ""}`, vars: { x, y } },
        tilePicture(tile), h("span", { class: "rank" }, rank))));
    this.camera.follow(view.table, isFirst ? [] : arrived);
  }

  offer(placements) {
    fill(this.targets, placements.map(({ tile, x, y }) => h("button", {
      class: "cell ghost target",
      vars: { x, y },
      "aria-label": say("lay here", { x, y }),
      onclick: () => this.onCell(x, y),
    }, tilePicture(tile))));
    this.camera.approach(placements);
  }

  neighbours(x, y) {
    return this.laid.filter((laid) => Math.abs(laid.x - x) + Math.abs(laid.y - y) === 1);
  }

  isOpen(x, y) {
    return this.neighbours(x, y).length > 0 && !this.laid.some((laid) => laid.x === x && laid.y === y);
  }

  /** Outline the tiles beside which this one may not lie. */
  blame({ tile, x, y }) {
    for (const laid of this.neighbours(x, y)) {
      if (this.relatives[tile].includes(laid.tile)) continue;
      const alarm = { boxShadow: "0 0 0 6px #ff5a45", zIndex: 2 };
      this.pictures.get(laid.tile).animate([alarm, alarm], 1500);
    }
  }
}
