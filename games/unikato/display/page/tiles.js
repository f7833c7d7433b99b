import { h, range } from "../../core/dom.js";

/** `tile` is a number from 0 to 80, or "back". */
export function tilePicture(tile, name = "") {
  const src = `pictures/unikato/${tile}`;
  return h("img", { class: "tile", src, alt: name, title: name || null, draggable: "false" });
}

// All of them, kept: a drawn tile appears at once.
export const preloaded = range(81).map((tile) => tilePicture(tile));
