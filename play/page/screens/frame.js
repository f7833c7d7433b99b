// What surrounds every screen: the bar on top, sheets of paper, dialogs, and the how-to.
import { fill, h, notify } from "../core/dom.js";
import { language, languages, switchLanguage, t } from "../core/language.js";
import { ignoreRepeatedPress } from "../core/repeats.js";
import { scrolling } from "../core/scrolling.js";
import { actionButton, buttonRow, primaryButton } from "./controls.js";

/** The messages of `notify` and of a lost connection. A screen may give them a place of its own. */
export const notices = document.getElementById("notices");

/**
 * Replace the screen.
 * @param {"page" | "game"} layout A page scrolls, and a game fills the window.
 * @param {...*} content
 */
export function show(layout, ...content) {
  notify();
  const screen = fill(document.getElementById("screen"), content);
  screen.className = layout;
  if (!notices.isConnected) document.getElementById("top").append(notices);
  scrollTo(0, 0);
  ignoreRepeatedPress();
}

/**
 * @param {*} heading
 * @param {...*} tools Buttons and menus, which come before the choice of language.
 * @returns {HTMLElement} The bar on top of a screen.
 */
export function bar(heading, ...tools) {
  const title = h("div", { class: "heading" }, heading);
  return h("header", { class: "bar" }, title, tools, languages.length > 1 && languageSwitch());
}

function languageSwitch() {
  const button = (code) => {
    const isChosen = String(code === language);
    const onclick = () => switchLanguage(code);
    return h("button", { lang: code, "aria-pressed": isChosen, onclick }, code.toUpperCase());
  };
  const attributes = { class: "languages", role: "group", "aria-label": t("language") };
  return h("div", attributes, languages.map(button));
}

/**
 * Replace the screen by one sheet of paper.
 * @param {string} heading What the bar says.
 * @param {...*} content
 */
export function showSheet(heading, ...content) {
  show("page", bar(heading), h("main", { class: "sheet" }, content));
}

/**
 * @param {import("../core/kits.js").Kit} kit
 * @param {object} rules
 * @returns {Array} The game's rules in pictures and words.
 */
export function howTo(kit, rules) {
  const step = ({ picture, heading, text }) =>
    h(
      "li",
      {},
      h("div", { class: "picture", "aria-hidden": "true" }, picture),
      h("div", {}, h("h3", {}, heading), h("p", {}, text)),
    );
  return [h("ol", { class: "how-to" }, kit.howTo(rules).map(step)), credit(kit)];
}

/**
 * @param {import("../core/kits.js").Kit} kit
 * @returns {HTMLElement | undefined} The line that says who made the game's pictures, if any.
 */
export function credit(kit) {
  return kit.credit && h("p", { class: "credit" }, kit.credit);
}

/**
 * Open the how-to over the screen.
 * @param {import("../core/kits.js").Kit} kit
 * @param {object} rules
 */
export function openHowTo(kit, rules) {
  openDialog(`${kit.title}: ${t("how to play")}`, howTo(kit, rules));
}

/**
 * Open a sheet over the screen.
 * @param {string} heading
 * @param {*} content
 * @param {{text: string, action: () => void}} [confirmation] With it, the dialog is a question:
 *   a second button with this `text` closes it and calls `action`.
 */
export function openDialog(heading, content, confirmation) {
  function close(event) {
    // The second click of the double click that opened the dialog must not answer it.
    if (event.detail > 1) return false;
    dialog.close();
    ignoreRepeatedPress();
    return true;
  }

  function confirm(event) {
    if (close(event)) confirmation.action();
  }

  function closeFromBackdrop(event) {
    if (event.target === dialog) close(event);
  }

  const buttons = confirmation
    ? [
        actionButton("cancel", t("cancel"), close),
        primaryButton("confirm", confirmation.text, confirm),
      ]
    : primaryButton("close", t("close"), close);
  const title = h("h1", { tabindex: -1, autofocus: true }, heading);
  const attributes = {
    class: confirmation ? "sheet question" : "sheet",
    "aria-label": heading,
    onclose: () => dialog.remove(),
    onclick: closeFromBackdrop,
  };
  const body = scrolling(h("div", {}, title, content));
  const dialog = h("dialog", attributes, h("div", {}, body, buttonRow(buttons)));
  document.getElementById("screen").append(dialog);
  dialog.showModal();
}
