import { h } from "../../core/dom.js";
import { tilePicture } from "./tiles.js";
import { say } from "./words.js";

/** Each entry is a tile or a sign, its column, its row, and maybe a class. */
function scene(...entries) {
  return h("span", { class: "tile-scene" }, entries.map(([what, x, y, mark = ""]) =>
    h("span", { class: mark, vars: { x, y } }, typeof what === "number" ? tilePicture(what) : what)));
}

export function cover() {
  return scene([20, 1, 1], [23, 2, 1], [77, 3, 1], [59, 4, 1], [50, 2, 2], [41, 1, 2], [62, 4, 2], [80, 3, 2]);
}

export function howTo({ refill, rounds }) {
  const ending = say(rounds > 1 ? "text match" : "text stalemate");
  return [
    [scene([2, 1, 1], [40, 2, 1], [78, 3, 1]), `${say("text 1")} ${ending}`],
    [[scene([2, 1, 1], [29, 2, 1], ["✓", 3, 1, "good"]), scene([2, 1, 1], [35, 2, 1], ["✗", 3, 1, "bad"])], say("text 2")],
    [scene([2, 1, 1], [5, 2, 1, "lit"], [23, 2, 2, "lit"], [77, 3, 2, "lit"]), say("text 3")],
    [scene([2, 1, 1], [29, 2, 1], [8, 1, 2], [35, 2, 2, "lit"], ["★", 3, 2, "star"]), say("text 4")],
    [scene([13, 1, 1], ["⇄", 2, 1], [56, 3, 1]), say(`text 5 ${refill}`)],
  ].map(([picture, text], index) => ({ picture, heading: say(`how ${index + 1}`), text }));
}
