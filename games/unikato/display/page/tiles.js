// Pictures of tiles, and the mark that a replay puts on one.
import { h, range } from "../../core/dom.js";

const TILE_COUNT = 81;

/**
 * @param {number | "back"} tile A tile's number from 0 to 80, or the back of any tile.
 * @param {string} [name] What a screen reader and a tooltip say. Without it they say nothing.
 * @returns {HTMLImageElement}
 */
export function tilePicture(tile, name = "") {
  const src = `pictures/unikato/${tile}`;
  return h("img", { class: "tile", src, alt: name, title: name || null, draggable: "false" });
}

/** Every picture is loaded at the start and kept, so that a drawn tile appears at once. */
export const preloaded = range(TILE_COUNT).map((tile) => tilePicture(tile));

/**
 * @param {{move: object, rank: number}[]} marks The moves that a replay's adviser prefers.
 * @param {string[]} kinds The kinds of move to look for.
 * @param {number} [tile] Their tile, if they have one.
 * @returns {?HTMLElement} A badge with the rank of the best such move, if there is one.
 */
export function rankBadge(marks, kinds, tile) {
  const mark = marks.find(({ move }) => kinds.includes(move.move) && move.tile === tile);
  return mark && h("span", { class: "rank" }, mark.rank);
}
