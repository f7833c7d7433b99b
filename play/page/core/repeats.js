// The second half of a double click, a double tap or a doubled Enter must not act on what the
// first half has brought up. Any other press is taken at once.
//
// After a click or tap, an invisible shield covers that spot for a moment. After a key, the next
// Enter is swallowed for a moment.
import { h, setVars } from "./dom.js";

const AFTER_PRESS = 500; // Milliseconds: the usual limit for a double click.
const AFTER_CHANGE = 300; // Milliseconds in which nobody can have read what is new.
const MOUSE_RADIUS = 12; // Pixels by which the second press may miss the first.
const FINGER_RADIUS = 32;

let lastPress = null; // Its `time` and, unless it was a key, its `spot`.
let ignoreKeysUntil = 0;
let shieldTimer;
let lastToggle = null; // Its `name` and `time`.

// It has a listener so that a phone takes it for the target, and not a button beside it.
const shield = h("div", { id: "shield", onmousedown: (event) => event.preventDefault() });

/** Call this when something new has come to lie under the pointer, or has got the focus. */
export function ignoreRepeatedPress() {
  if (!lastPress) return;
  const now = performance.now();
  const until = Math.max(lastPress.time + AFTER_PRESS, now + AFTER_CHANGE);
  if (lastPress.spot) raiseShield(lastPress.spot, until - now);
  else ignoreKeysUntil = until;
}

/**
 * Call this when a switch is pressed whose neighbours must not be shielded.
 * @param {*} name What tells this switch from the others.
 * @returns {boolean} Whether the press would only undo the first half of a doubled one.
 */
export function isRepeatedToggle(name) {
  const time = performance.now();
  const isRepeated = lastToggle?.name === name && time - lastToggle.time < AFTER_PRESS;
  if (!isRepeated) lastToggle = { name, time };
  return isRepeated;
}

function raiseShield(spot, milliseconds) {
  setVars(shield, spot);
  document.body.append(shield);
  clearTimeout(shieldTimer);
  shieldTimer = setTimeout(() => shield.remove(), milliseconds);
}

function notePress(spot) {
  lastPress = { time: performance.now(), spot };
  ignoreKeysUntil = 0;
}

function forgetPress() {
  lastPress = null;
  ignoreKeysUntil = 0;
}

function isPress({ key, target }) {
  if (key === "Enter") return !target.matches("textarea");
  return key === " " && target.matches("button");
}

function onPointerUp({ target, clientX, clientY, pointerType }) {
  if (target === shield) return;
  const radius = pointerType === "mouse" ? MOUSE_RADIUS : FINGER_RADIUS;
  notePress({ x: clientX, y: clientY, radius });
}

function onKeyDown(event) {
  if (!isPress(event)) {
    forgetPress();
  } else if (event.repeat || performance.now() < ignoreKeysUntil) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    notePress(null);
  }
}

function onInput(event) {
  const isTyping = Boolean(event.inputType);
  if (isTyping) forgetPress();
}

addEventListener("pointerup", onPointerUp, { capture: true });
addEventListener("keydown", onKeyDown, { capture: true });
addEventListener("input", onInput, { capture: true });
