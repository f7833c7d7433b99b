// What surrounds every screen: the bar on top, sheets of paper, and the how-to.
import { fill, h, notify } from "../core/dom.js";
import { language, languages, switchLanguage, t } from "../core/language.js";
import { ignoreRepeatedPress } from "../core/repeats.js";

export function show(name, ...content) {
  notify();
  const screen = fill(document.getElementById("screen"), content);
  screen.className = name;
  scrollTo(0, 0);
  ignoreRepeatedPress();
}

export function bar(heading, ...tools) {
  const choices = languages.map((each) => h("button", {
    lang: each,
    "aria-pressed": String(each === language),
    onclick: () => switchLanguage(each),
  }, each.toUpperCase()));
  return h("header", { class: "bar" },
    h("div", { class: "heading" }, heading),
    tools,
    choices.length > 1 && h("div", { class: "languages", role: "group", "aria-label": t("language") }, choices));
}

export function showSheet(...content) {
  show("page", bar("logikato"), h("main", { class: "sheet" }, content));
}

export function howTo(kit, rules) {
  return [
    h("ol", { class: "how-to" }, kit.howTo(rules).map(({ picture, heading, text }) =>
      h("li", {},
        h("div", { class: "picture", "aria-hidden": "true" }, picture),
        h("div", {}, h("h3", {}, heading), h("p", {}, text))))),
    kit.credit && h("p", { class: "credit" }, kit.credit),
  ];
}

export function openHowTo(kit, rules) {
  openDialog(`${kit.title}: ${t("how to play")}`, howTo(kit, rules));
}

export function openDialog(heading, content) {
  const close = ({ detail: clicks }) => {
    if (clicks > 1) return; // the double click that opened it
    dialog.close();
    ignoreRepeatedPress();
  };
  const dialog = h("dialog", {
    class: "sheet",
    "aria-label": heading,
    onclose: () => dialog.remove(),
    onclick: (event) => event.target === dialog && close(event),
  }, h("div", {},
    h("h1", { tabindex: -1, autofocus: true }, heading),
    content,
    h("div", { class: "buttons" }, h("button", { class: "primary", onclick: close }, t("close")))));
  document.getElementById("screen").append(dialog);
  dialog.showModal();
}

/** A form whose `submit` runs once at a time. */
export function form(submit, ...content) {
  let isBusy = false;
  const onsubmit = async (event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    await submit(new FormData(event.target)).finally(() => (isBusy = false));
    ignoreRepeatedPress(); // the next screen may take a moment
  };
  return h("form", { onsubmit }, content);
}
