// Taking a seat by invitation.
import { request } from "../../core/api.js";
import { fragment } from "../../core/browser.js";
import { h } from "../../core/dom.js";
import { t } from "../../core/language.js";
import { recall, remember, rememberedKey } from "../../core/storage.js";
import { buttonRow, form, linkButton, primaryButton } from "../controls.js";
import { showSheet } from "../frame.js";
import { addGame, myGames } from "./my_games.js";

const LONGEST_NAME = 40;

/** @returns {HTMLElement} The field for the player's name, which the browser remembers. */
export function nameField() {
  const input = h("input", {
    name: "name",
    maxlength: LONGEST_NAME,
    value: recall("name", ""),
    oninput: () => remember("name", input.value),
  });
  return h("label", { class: "field" }, t("your name"), input);
}

/**
 * Show the invitation that the address holds. One that this browser has used leads to its game.
 * @param {object} server
 * @param {AbortSignal} signal
 */
export async function showJoin(server, signal) {
  // A message may have glued a full stop or a bracket to the link.
  const [invitation] = fragment()
    .get("join")
    .match(/\w{0,64}/);
  const hostedGame = myGames().find((game) => game.invitations?.includes(invitation));
  if (hostedGame) return showOwnInvitation(hostedGame);

  const claim = { invitation, key: rememberedKey("key") };
  const earlier = await request("invitation", { body: claim, signal });
  if (earlier.token) return goToGame(earlier.token);

  async function join(fields) {
    const body = { ...claim, name: fields.get("name") };
    const { token } = await request("join", { body, signal });
    goToGame(token);
  }

  const joinForm = form(join, nameField(), buttonRow(primaryButton("join", t("join"))));
  showSheet("logikato", h("h1", {}, t("invited")), joinForm);
}

function showOwnInvitation(game) {
  showSheet(
    "logikato",
    h("h1", {}, t("own invitation")),
    h("p", {}, t("pass it on")),
    buttonRow(linkButton(`#game=${game.id}`, t("to your game"))),
  );
}

function goToGame(token) {
  location.replace(addGame(token));
}
