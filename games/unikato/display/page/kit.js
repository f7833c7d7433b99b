import { say } from "./words.js";

export { createBoard } from "./board.js";
export { cover, howTo } from "./how_to.js";

export const title = "Unikato";

export function blurb() {
  return say("blurb");
}

export function variantName({ rounds, refill, players }) {
  if (rounds > 1) return say("match", { rounds });
  return say(refill === "one" ? "boxed" : `for ${players}`);
}
