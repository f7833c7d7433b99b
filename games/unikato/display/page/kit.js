// Unikato's part of the page. core/kits.js says what a kit exports.
import { say } from "./phrases.js";

export { createBoard } from "./board.js";
export { cover, howTo } from "./how_to.js";

export const title = "Unikato";

// For points, the table fills from the first turn. Otherwise it pays to hold tiles back.
export const firstConfig = "unikato-points";

/** @returns {string} What the game is about, for its box in the lobby. */
export function blurb() {
  return say("blurb");
}

/**
 * @param {object} rules A config's options.
 * @returns {string} What the lobby calls that config.
 */
export function variantName({ rounds, refill, players, goal }) {
  let name = say(`for ${players}`);
  if (refill === "one") name = say("boxed");
  if (rounds > 1) name = say("match", { rounds });
  return goal === "points" && players > 1 ? say("for points", { name }) : name;
}
