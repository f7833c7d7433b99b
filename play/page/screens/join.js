// Taking a seat by invitation.
import { request } from "../core/api.js";
import { browserKey, fragment, recall, remember } from "../core/browser.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { form, showSheet } from "./frame.js";
import { addGame, myGames } from "./my_games.js";

export function nameField() {
  const oninput = (event) => remember("name", event.target.value);
  return h("label", { class: "field" }, t("your name"),
    h("input", { name: "name", maxlength: 40, value: recall("name", ""), oninput }));
}

export async function showJoin(start, signal) {
  // A message may have glued a full stop or a bracket to the link.
  const [invitation] = fragment().get("join").match(/\w{0,64}/);
  const own = myGames().find((game) => game.invitations?.includes(invitation));
  if (own) {
    return showSheet(
      h("h1", {}, t("own invitation")),
      h("p", {}, t("pass it on")),
      h("div", { class: "buttons" }, h("a", { class: "button primary", href: `#game=${own.id}` }, t("to your game"))),
    );
  }
  const asker = { invitation, key: browserKey() };
  const enter = (token) => location.replace(addGame(token));
  const { token } = await request("invitation", { body: asker, signal });
  if (token) return enter(token);
  const join = async (fields) => {
    enter((await request("join", { body: { ...asker, name: fields.get("name") }, signal })).token);
  };
  showSheet(
    h("h1", {}, t("invited")),
    form(join, nameField(), h("div", { class: "buttons" }, h("button", { class: "primary" }, t("join")))),
  );
}
