// How long the page dwells on the other players' moves.
import { recall, remember, sleep } from "./browser.js";
import { select } from "./dom.js";
import { t } from "./language.js";

const FACTORS = { slow: 1.7, normal: 1, fast: 0.4, instant: 0 };

export function isInstant() {
  return recall("speed") === "instant";
}

export async function dwell(milliseconds) {
  if (!isInstant()) await sleep(milliseconds * (FACTORS[recall("speed")] ?? 1));
}

export function speedChoice() {
  return select(Object.keys(FACTORS).map((key) => [key, t(key)]), recall("speed", "normal"), {
    id: "speed",
    "aria-label": t("speed"),
    title: t("speed"),
    onchange: (event) => remember("speed", event.target.value),
  });
}
