// What the browser remembers.
//
// Where site storage is blocked or full, values go into the tab's history entry instead. They then
// survive a reload, but not the closing of the tab.

const PREFIX = "logikato.";
const inTabOnly = new Map(history.state?.inTabOnly);

/**
 * Read a remembered value.
 * @param {string} key
 * @param {*} [fallback] The result if nothing is remembered under `key`.
 * @returns {*}
 */
export function recall(key, fallback) {
  if (inTabOnly.has(key)) return inTabOnly.get(key) ?? fallback;
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key)) ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * Remember a value.
 * @param {string} key
 * @param {*} value Anything that JSON can hold. Null makes the browser forget the key.
 */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    if (inTabOnly.delete(key)) saveInTab();
  } catch {
    inTabOnly.set(key, value);
    saveInTab();
  }
}

/**
 * Read all values whose keys begin alike.
 * @param {string} start The beginning of the keys.
 * @returns {Array} The values, in no particular order.
 */
export function recallAll(start) {
  const keys = new Set([...inTabOnly.keys(), ...keysInStorage()]);
  const values = [...keys].filter((key) => key.startsWith(start)).map((key) => recall(key));
  return values.filter((value) => value !== undefined);
}

/** @returns {boolean} Whether what is remembered outlasts this tab. */
export function hasLastingStorage() {
  remember("probe", true);
  return !inTabOnly.has("probe");
}

/** 32 random hexadecimal digits. */
function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * A random key that stays the same until it is forgotten. The server recognises a repeated request
 * by it, also after a reload.
 * @param {string} name The name under which it is remembered.
 * @returns {string}
 */
export function rememberedKey(name) {
  const key = recall(name) ?? newKey();
  remember(name, key);
  return key;
}

function keysInStorage() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

function saveInTab() {
  try {
    history.replaceState({ inTabOnly: [...inTabOnly] }, "");
  } catch {
    // Safari limits how often a page may do this. The next call saves everything.
  }
}

// A new fragment makes a new history entry, which starts out empty.
addEventListener("hashchange", saveInTab);
