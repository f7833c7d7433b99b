// The second half of a double click, a double tap or a doubled Enter must not act on what the
// first half has brought up. Any other press is taken at once.
import { h, setVars } from "./dom.js";

const AFTER_PRESS = 500; // milliseconds: the usual limit for a double click
const AFTER_CHANGE = 300; // nobody has read what is new by then
const RADIUS = { mouse: 12, other: 32 }; // pixels by which the second press may miss the first

let press = null; // the latest one: its time and, unless it was a key, its place
let keysRestUntil = 0;
let lowering;

// It has a listener so that a phone takes it for the target, and not a button beside it.
const shield = h("div", { id: "shield", onmousedown: (event) => event.preventDefault() });

/** Call this when something else has come to lie under the pointer, or has got the focus. */
export function ignoreRepeatedPress() {
  if (!press) return;
  const now = performance.now();
  const until = Math.max(press.at + AFTER_PRESS, now + AFTER_CHANGE);
  if (!press.place) {
    keysRestUntil = until;
    return;
  }
  setVars(shield, press.place);
  document.body.append(shield);
  clearTimeout(lowering);
  lowering = setTimeout(() => shield.remove(), until - now);
}

function note(latest) {
  press = latest && { at: performance.now(), ...latest };
  keysRestUntil = 0;
}

function activates({ key, target }) {
  return key === "Enter" ? !target.matches("textarea") : key === " " && target.matches("button");
}

addEventListener("pointerup", ({ target, clientX: x, clientY: y, pointerType }) => {
  if (target !== shield) note({ place: { x, y, radius: RADIUS[pointerType] ?? RADIUS.other } });
}, true);

addEventListener("keydown", (event) => {
  if (!activates(event)) return note(null);
  if (!event.repeat && performance.now() >= keysRestUntil) return note({});
  event.preventDefault();
  event.stopPropagation();
}, true);

addEventListener("input", (event) => event.inputType && note(null), true);
