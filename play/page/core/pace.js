// How long the page dwells on the other players' moves.
import { sleep } from "./browser.js";
import { select } from "./dom.js";
import { t } from "./language.js";
import { recall, remember } from "./storage.js";

const TIME_FACTORS = { slow: 1.7, normal: 1, fast: 0.4, instant: 0 };

/** @returns {boolean} Whether the player wants to see the others' moves without any pause. */
export function isInstant() {
  return recall("speed") === "instant";
}

/**
 * Pause, for longer or shorter as the player has chosen.
 * @param {number} milliseconds The pause at normal speed.
 */
export async function dwell(milliseconds) {
  const factor = TIME_FACTORS[recall("speed")] ?? 1;
  if (factor > 0) await sleep(milliseconds * factor);
}

/** @returns {HTMLSelectElement} The menu in which the player chooses the speed. */
export function speedMenu() {
  const options = Object.keys(TIME_FACTORS).map((speed) => [speed, t(speed)]);
  return select(options, recall("speed", "normal"), {
    id: "speed",
    "aria-label": t("speed"),
    title: t("speed"),
    onchange: (event) => remember("speed", event.target.value),
  });
}
