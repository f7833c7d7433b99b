// Buttons and forms.
import { h } from "../core/dom.js";
import { ignoreRepeatedPress } from "../core/repeats.js";

/**
 * @param {...*} buttons
 * @returns {HTMLElement} The buttons side by side.
 */
export function buttonRow(...buttons) {
  return h("div", { class: "buttons" }, buttons);
}

/**
 * @param {string} id
 * @param {*} text
 * @param {(event: MouseEvent) => void} onclick
 * @returns {HTMLButtonElement} A plain button, which submits no form.
 */
export function actionButton(id, text, onclick) {
  return h("button", { type: "button", id, onclick }, text);
}

/**
 * @param {string} id
 * @param {*} text
 * @param {(event: MouseEvent) => void} [onclick] Not needed by the button that submits a form.
 * @returns {HTMLButtonElement} The highlighted button that leads on.
 */
export function primaryButton(id, text, onclick) {
  return h("button", { class: "primary", id, onclick }, text);
}

/**
 * @param {string} href
 * @param {string} text
 * @returns {HTMLAnchorElement} A link that looks like the primary button.
 */
export function linkButton(href, text) {
  return h("a", { class: "button primary", href }, text);
}

/**
 * @param {string} id
 * @param {string} sign What the button shows, such as "?".
 * @param {string} meaning What it does, for tooltips and screen readers.
 * @param {(event: MouseEvent) => void} onclick
 * @returns {HTMLButtonElement}
 */
export function signButton(id, sign, meaning, onclick) {
  return h("button", { id, "aria-label": meaning, title: meaning, onclick }, sign);
}

/**
 * @param {string} id
 * @param {string} text
 * @returns {HTMLElement} A paragraph that says what stands in the way.
 */
export function problem(id, text) {
  return h("p", { id, class: "problem", role: "alert" }, text);
}

/**
 * Make a form that cannot be sent again while it is being sent.
 * @param {(fields: FormData) => Promise<void> | void} send
 * @param {...*} content
 * @returns {HTMLFormElement}
 */
export function form(send, ...content) {
  let isSending = false;

  async function onsubmit(event) {
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    try {
      await send(new FormData(event.target));
    } finally {
      isSending = false;
    }
    ignoreRepeatedPress(); // The next screen may take a moment to appear.
  }

  return h("form", { onsubmit }, content);
}
