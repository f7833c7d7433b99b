// Playing by keyboard.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SIDEWAYS_COST = 3; // An element straight ahead is preferred to a nearer one off to the side.
let isUsingKeys = false;

addEventListener("keydown", () => (isUsingKeys = true), { capture: true });
addEventListener("pointerdown", () => (isUsingKeys = false), { capture: true });

/**
 * @param {KeyboardEvent} event
 * @returns {[number, number] | undefined} The direction in x and y, if the key is an arrow.
 */
export function arrowOf(event) {
  return ARROWS[event.key];
}

/** @returns {boolean} Whether typing brings up a keyboard on the screen. */
export function hasScreenKeyboard() {
  return matchMedia("(pointer: coarse)").matches;
}

/**
 * Focus an element, but only for someone who is playing by keyboard.
 * @param {HTMLElement | null} element
 */
export function leadFocus(element) {
  if (!element || !isUsingKeys) return;
  const keysWouldCoverGame = element.matches("input") && hasScreenKeyboard();
  if (!keysWouldCoverGame) element.focus({ preventScroll: true });
}

/**
 * @param {...HTMLElement} areas
 * @returns {boolean} Whether the focus lies in one of the areas, or was lost with its element.
 */
export function focusIsFree(...areas) {
  const focused = document.activeElement;
  return focused === document.body || areas.some((area) => area.contains(focused));
}

/**
 * Let the arrow keys move the focus to the nearest element in their direction.
 * @param {HTMLElement} container
 * @param {string} selector The elements in the container between which the focus moves.
 */
export function steerByArrows(container, selector) {
  container.addEventListener("keydown", (event) => {
    const arrow = arrowOf(event);
    if (!arrow || !event.target.matches(selector)) return;
    event.preventDefault();
    event.stopPropagation();
    const next = nearestAhead(event.target, arrow, container.querySelectorAll(selector));
    next?.focus();
  });
}

function nearestAhead(origin, [arrowX, arrowY], candidates) {
  const from = origin.getBoundingClientRect();
  let nearest = null;
  let lowestCost = Infinity;
  for (const candidate of candidates) {
    const to = candidate.getBoundingClientRect();
    const x = to.x - from.x;
    const y = to.y - from.y;
    const ahead = x * arrowX + y * arrowY;
    const sideways = Math.abs(x * arrowY + y * arrowX);
    const cost = ahead + SIDEWAYS_COST * sideways;
    if (ahead > from.width / 2 && cost < lowestCost) {
      nearest = candidate;
      lowestCost = cost;
    }
  }
  return nearest;
}
