// Playing by keyboard.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
let byKeyboard = false;

addEventListener("keydown", () => (byKeyboard = true), true);
addEventListener("pointerdown", () => (byKeyboard = false), true);

export function arrowOf(event) {
  return ARROWS[event.key];
}

/** Whether typing brings up a keyboard on the screen. */
export function hasScreenKeyboard() {
  return matchMedia("(pointer: coarse)").matches;
}

/** Move the focus on, but only for someone who is using the keys, and never so that keys cover the game. */
export function leadFocus(element) {
  if (byKeyboard && !(element?.matches("input") && hasScreenKeyboard())) element?.focus({ preventScroll: true });
}

/** Whether the focus was lost with a removed element, or lies in one of `areas`. */
export function focusIsFree(...areas) {
  const focused = document.activeElement;
  return focused === document.body || areas.some((area) => area.contains(focused));
}

/** Arrow keys move the focus to the nearest element in their direction. */
export function steerByArrows(container, selector) {
  container.addEventListener("keydown", (event) => {
    const arrow = arrowOf(event);
    if (!arrow || !event.target.matches(selector)) return;
    event.preventDefault();
    event.stopPropagation();
    const from = event.target.getBoundingClientRect();
    const ahead = [...container.querySelectorAll(selector)].flatMap((element) => {
      const to = element.getBoundingClientRect();
      const [x, y] = [to.x - from.x, to.y - from.y];
      const along = x * arrow[0] + y * arrow[1];
      const across = Math.abs(x * arrow[1] + y * arrow[0]);
      return along > from.width / 2 ? [{ element, cost: along + 3 * across }] : [];
    });
    ahead.sort((a, b) => a.cost - b.cost)[0]?.element.focus({ preventScroll: true });
  });
}
