// The page's address, and time.

/** @returns {URLSearchParams} The `key=value` pairs after the address's #. */
export function fragment() {
  return new URLSearchParams(location.hash.slice(1));
}

/** Ask main.js to draw the screen anew. */
export function redraw() {
  dispatchEvent(new Event("redraw"));
}

/**
 * @param {number} milliseconds
 * @returns {Promise<void>} It resolves once that time has passed.
 */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
