import { say } from "./words.js";

export { createBoard } from "./board.js";
export { cover, howTo } from "./how_to.js";

export const title = "LogoFix";
export const credit = "Stone pictures: Twemoji, copyright Twitter, Inc and other contributors, CC BY 4.0";

export function blurb() {
  return say("blurb");
}

export function factsLabel() {
  return say("facts label");
}

export function variantName({ variant, disputes, questions, stones }) {
  const base = stones === "split" ? say("with split", { name: say(variant) }) : say(variant);
  const name = disputes === "vote" ? say("with votes", { name: base }) : base;
  return questions === "open" ? say("with open", { name }) : name;
}
