// Building elements. Strings only ever become text nodes, never markup.

const notice = document.getElementById("notice");

/**
 * Make an element.
 * @param {string} tag
 * @param {object} [attributes] One named `on...` is a listener, and `vars` holds CSS variables.
 *   One that is false, null or undefined is left out.
 * @param {...*} children As for `fill`.
 * @returns {HTMLElement}
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "vars") setVars(element, value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return fill(element, children);
}

/**
 * Replace an element's children. If one had the focus, the new one with its `data-key` gets it.
 * @param {HTMLElement} element
 * @param {...*} children Elements, texts, numbers, or nested lists of them. False, null and
 *   undefined are left out, so that `condition && child` works.
 * @returns {HTMLElement} The same element.
 */
export function fill(element, ...children) {
  const focused = document.activeElement;
  const focusedKey = element.contains(focused) && focused.dataset.key;
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  if (focusedKey) {
    const successor = element.querySelector(`[data-key="${CSS.escape(focusedKey)}"]`);
    successor?.focus({ preventScroll: true });
  }
  return element;
}

/**
 * Set CSS variables on an element.
 * @param {HTMLElement} element
 * @param {Object<string, string | number>} vars By name, without the leading dashes.
 */
export function setVars(element, vars) {
  for (const [name, value] of Object.entries(vars)) element.style.setProperty(`--${name}`, value);
}

/**
 * Join class names: `classes("a", {b: true, c: false})` is "a b".
 * @param {string} always
 * @param {Object<string, *>} conditional Each name is used if its value is truthy.
 * @returns {string}
 */
export function classes(always, conditional) {
  const chosen = Object.keys(conditional).filter((name) => conditional[name]);
  return [always, ...chosen].join(" ");
}

/**
 * @param {number} count
 * @returns {number[]} The numbers from 0 to `count` - 1.
 */
export function range(count) {
  return [...Array(count).keys()];
}

/**
 * Make a drop-down menu.
 * @param {Array<[*, string]>} options Each option's value and text.
 * @param {*} chosen The value that is selected at first.
 * @param {object} attributes As for `h`.
 * @returns {HTMLSelectElement}
 */
export function select(options, chosen, attributes) {
  const option = ([value, text]) => h("option", { value, selected: value === chosen }, text);
  return h("select", attributes, options.map(option));
}

/**
 * @param {string} text Plain text in which empty lines separate paragraphs.
 * @returns {HTMLElement[]} The paragraphs.
 */
export function paragraphs(text) {
  const parts = text.trim().split(/\n\s*\n/);
  return parts.map((part) => h("p", { class: "prose" }, part));
}

/**
 * Show a short message. It stays until the player's next move, or until they click on it.
 * @param {...*} content As for `fill`. Without any, the message on show is removed.
 */
export function notify(...content) {
  fill(notice, content);
}

notice.addEventListener("click", () => notify());
