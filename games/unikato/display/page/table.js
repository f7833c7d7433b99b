// The laid tiles, and the cells where the chosen tile fits.
import { classes, fill, h, setVars } from "../../core/dom.js";
import { steerByArrows } from "../../core/keys.js";
import { Camera } from "./camera.js";
import { listenForGestures } from "./gestures.js";
import { say } from "./phrases.js";
import { tilePicture } from "./tiles.js";

const BLAME_MILLISECONDS = 1500;

/** The table without borders. */
export class Table {
  /**
   * @param {object} options
   * @param {(tile: number) => string} options.nameOfTile
   * @param {number[][]} options.relatives For each tile, the tiles that may lie beside it.
   * @param {(x: number, y: number) => void} options.onCell Hears a click on any cell.
   * @param {AbortSignal} options.signal Ends the listening when the screen is left.
   */
  constructor({ nameOfTile, relatives, onCell, signal }) {
    this.nameOfTile = nameOfTile;
    this.relatives = relatives;
    this.onCell = onCell;
    this.laid = [];
    this.pictureByTile = new Map();
    this.tiles = h("div");
    this.marks = h("div");
    this.targets = h("div");
    this.camera = new Camera(h("div", { class: "world" }, this.tiles, this.marks, this.targets));
    const { surface, controls } = this.camera;
    this.element = h("div", { class: "table" }, surface, controls);
    listenForGestures(this.camera, onCell, signal);
    steerByArrows(this.targets, ".target");
  }

  /**
   * Draw the laid tiles. Each keeps its element, so that only a new one is animated.
   * @param {object} view
   * @param {Map<number, number>} recent The tiles to outline, with the seat that laid each.
   * @param {object[]} marks The moves that a replay's adviser prefers, the best first.
   */
  show(view, recent, marks) {
    const isFirstView = this.pictureByTile.size === 0;
    this.laid = view.table;
    for (const [tile, picture] of this.pictureByTile) {
      if (view.table.some((laid) => laid.tile === tile)) continue;
      picture.remove();
      this.pictureByTile.delete(tile);
    }
    const arrived = view.table.filter(({ tile }) => !this.pictureByTile.has(tile));
    for (const { tile } of arrived) {
      const picture = tilePicture(tile, this.nameOfTile(tile));
      this.pictureByTile.set(tile, picture);
      this.tiles.append(picture);
    }
    for (const { tile, x, y } of view.table) {
      const picture = this.pictureByTile.get(tile);
      setVars(picture, { x, y });
      picture.className = classes("tile cell", {
        [`recent seat-${recent.get(tile)}`]: recent.has(tile),
        "chain-end": view.phase === "chain" && tile === view.last,
      });
    }
    const placements = bestPerCell(marks.filter(({ move }) => move.move === "place"));
    fill(this.marks, placements.map(markedCell));
    const cells = [...view.table, ...placements.map(({ move }) => move)];
    this.camera.follow(cells, isFirstView ? [] : arrived);
  }

  /** Light up the cells of these legal moves. */
  offer(placements) {
    const buttons = placements.map(({ tile, x, y }) => {
      const attributes = {
        class: "cell ghost target",
        vars: { x, y },
        "aria-label": say("label cell", { x, y }),
        onclick: () => this.onCell(x, y),
      };
      return h("button", attributes, tilePicture(tile));
    });
    fill(this.targets, buttons);
    this.camera.approach(placements);
  }

  /** @returns {boolean} Whether a cell is empty and beside a tile. */
  isOpen(x, y) {
    const isTaken = this.laid.some((laid) => laid.x === x && laid.y === y);
    return !isTaken && this.neighbours(x, y).length > 0;
  }

  /** For a moment, outline the tiles beside which the tile of a refused move may not lie. */
  blame({ tile, x, y }) {
    const alarm = { boxShadow: "0 0 0 6px #ff5a45", zIndex: 2 };
    for (const neighbour of this.neighbours(x, y)) {
      if (this.relatives[tile].includes(neighbour.tile)) continue;
      this.pictureByTile.get(neighbour.tile).animate([alarm, alarm], BLAME_MILLISECONDS);
    }
  }

  neighbours(x, y) {
    return this.laid.filter((laid) => Math.abs(laid.x - x) + Math.abs(laid.y - y) === 1);
  }
}

function bestPerCell(marks) {
  const bestAt = ({ x, y }) => marks.find(({ move }) => move.x === x && move.y === y);
  return marks.filter((mark) => mark === bestAt(mark.move));
}

function markedCell({ move: { tile, x, y }, rank, played }) {
  const attributes = { class: classes("cell ghost", { played }), vars: { x, y } };
  return h("div", attributes, tilePicture(tile), h("span", { class: "rank" }, rank));
}
