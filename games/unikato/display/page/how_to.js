import { h } from "../../core/dom.js";
import { ruleText } from "../../core/language.js";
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

export function howTo(rules) {
  const rule = (...keys) => ruleText(rules, ...keys);
  const refillTip = rules.refill === "full" ? say("tip refill") : "";
  return [
    [scene([2, 1, 1], [40, 2, 1], [78, 3, 1]), rule("U1", "U9", "U11")],
    [[scene([2, 1, 1], [29, 2, 1], ["✓", 3, 1, "good"]), scene([2, 1, 1], [35, 2, 1], ["✗", 3, 1, "bad"])], `${rule("U4")} ${say("tip fit")}`],
    [scene([2, 1, 1], [5, 2, 1, "lit"], [23, 2, 2, "lit"], [77, 3, 2, "lit"]), rule("U5")],
    [scene([2, 1, 1], [29, 2, 1], [8, 1, 2], [35, 2, 2, "lit"], ["★", 3, 2, "star"]), rule("U6")],
    [scene([13, 1, 1], ["⇄", 2, 1], [56, 3, 1]), `${rule("U3", "U7", "U8")} ${refillTip}`],
    [scene([13, 1, 1], ["…", 2, 1]), rule("U10")],
  ].map(([picture, text], index) => ({ picture, heading: say(`how ${index + 1}`), text }));
}
