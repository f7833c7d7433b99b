// Unikato's box cover and how-to. The rules' texts come from the server, as a prompt states them.
import { h } from "../../core/dom.js";
import { ruleText } from "../../core/language.js";
import { say } from "./phrases.js";
import { tilePicture } from "./tiles.js";

/** @returns {HTMLElement} The picture on the game's box. */
export function cover() {
  return scene([20, 23, 77, 59], [41, 50, 80, 62]);
}

/**
 * @param {object} rules A config's options, with the rules' `texts`.
 * @returns {{heading: string, picture: *, text: string}[]} The steps that explain that config.
 */
export function howTo(rules) {
  const rule = (...numbers) => ruleText(rules, ...numbers);
  const step = (key, picture, ...texts) => {
    return { heading: say(`how ${key}`), picture, text: texts.filter(Boolean).join(" ") };
  };
  const isForPoints = rules.goal === "points";
  const goalPicture = isForPoints
    ? scene([lit(2), lit(5), marked("+2", "star")])
    : scene([rack([]), marked("★", "star")]);
  const goalTip = !isForPoints && rules.refill === "full" && say("tip goal");
  const fitting = scene([2, 29, marked("✓", "good")], [2, 35, marked("✗", "bad")]);
  return [
    step("places", places(), rule("U2"), say("tip places")),
    step("goal", goalPicture, rule("U13", "U12", "U9"), goalTip, rule("U11")),
    step("features", scene([2, 40, 78]), rule("U1")),
    step("fit", fitting, rule("U4"), say("tip fit")),
    step("chains", scene([2, lit(5)], ["", lit(23), lit(77)]), rule("U5")),
    step("bonus", scene([2, 29], [8, lit(35), marked("★", "star")]), rule("U6")),
    step("swap", scene([13, "⇄", 56]), rule("U3", "U7"), say("tip swap"), rule("U8")),
    step("stalemate", scene([13, "…"]), rule("U10")),
  ];
}

/** A small table, row by row. A cell is a tile's number, a sign, or an element. */
function scene(...rows) {
  const cell = (content) =>
    h("span", {}, Number.isInteger(content) ? tilePicture(content) : content);
  return h(
    "span",
    { class: "tile-scene" },
    rows.map((row) => h("span", {}, row.map(cell))),
  );
}

function marked(content, kind) {
  return h("span", { class: kind }, content);
}

function lit(tile) {
  return marked(tilePicture(tile), "lit");
}

function rack(tiles) {
  return marked(
    tiles.map((tile) => tilePicture(tile)),
    "small-rack",
  );
}

/** The rack, the pool and the bag, each with its name. */
function places() {
  const named = (key, picture) => h("span", {}, picture, h("small", {}, say(key)));
  return h(
    "span",
    { class: "places" },
    named("rack", rack([2, 40, 78, 23])),
    named("pool", marked([tilePicture(13), tilePicture(56)], "small-pool")),
    named("bag", marked("", "small-bag")),
  );
}
