// Taking a seat by invitation.
import { request } from "../core/api.js";
import { browserKey, fragment, recall, remember } from "../core/browser.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { form, showSheet } from "./frame.js";
import { enterGame } from "./my_games.js";

export function nameField() {
  const oninput = (event) => remember("name", event.target.value);
  return h("label", { class: "field" }, t("your name"),
    h("input", { name: "name", maxlength: 40, value: recall("name", ""), oninput }));
}

export function showJoin(start, signal) {
  const join = async (fields) => {
    const body = { invitation: fragment().get("join"), key: browserKey(), name: fields.get("name") };
    enterGame((await request("join", { body, signal })).token);
  };
  showSheet(
    h("h1", {}, t("invited")),
    form(join, nameField(), h("div", { class: "buttons" }, h("button", { class: "primary" }, t("join")))),
  );
}
