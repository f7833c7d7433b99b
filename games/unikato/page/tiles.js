import { h, range } from "../../core/dom.js";

const PLACE_VALUES = [27, 9, 3, 1];

/** `tile` is a number from 0 to 80, or "back". */
export function tilePicture(tile, name = "") {
  const src = `pictures/unikato/${tile}`;
  return h("img", { class: "tile", src, alt: name, title: name || null, draggable: "false" });
}

/** In how many features two tiles differ. */
export function differences(a, b) {
  const feature = (tile, value) => Math.floor(tile / value) % 3;
  return PLACE_VALUES.filter((value) => feature(a, value) !== feature(b, value)).length;
}

// All of them, kept: a drawn tile appears at once.
export const preloaded = range(81).map((tile) => tilePicture(tile));
