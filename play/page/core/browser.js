// What the browser remembers, and its address.

const unsaved = new Map(); // stands in where storage is blocked

export function recall(key, otherwise) {
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(`logikato.${key}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(`logikato.${key}`, JSON.stringify(value));
  } catch {
    unsaved.set(key, value);
  }
  return value;
}

export function newKey() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A random key, the same each time that this browser asks for it. */
export function browserKey() {
  return remember("key", recall("key", newKey()));
}

export function fragment() {
  return new URLSearchParams(location.hash.slice(1));
}

export function redraw() {
  dispatchEvent(new Event("redraw"));
}

export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
