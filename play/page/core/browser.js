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

/** A random key, the same each time that this browser asks for it. */
export function browserKey() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const fresh = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return remember("key", recall("key", fresh));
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
