// LogoFix's part of the page. core/kits.js says what a kit exports.
import { say } from "./phrases.js";
import { isMatching } from "./pieces.js";

export { createBoard } from "./board.js";
export { cover, howTo } from "./how_to.js";

export const title = "LogoFix";
export const firstConfig = "logofix-duel";
export const credit =
  "Stone pictures: Twemoji, copyright Twitter, Inc and other contributors, CC BY 4.0";

/** @returns {string} What the game is about, for its box in the lobby. */
export function blurb() {
  return say("blurb");
}

/** @returns {string} The label of the lobby's option to show people the facts. */
export function factsLabel() {
  return say("label facts");
}

/**
 * @param {object} rules A config's options.
 * @returns {string} What the lobby calls that config.
 */
export function variantName({ variant, disputes, questions, stones, facts }) {
  let name = say(`variant ${variant}`);
  if (stones === "split") name = say("with split", { name });
  else if (facts === "hidden" && !isMatching({ variant }))
    name = say("with hidden facts", { name });
  if (disputes === "vote") name = say("with votes", { name });
  if (questions === "open") name = say("with own words", { name });
  return name;
}
