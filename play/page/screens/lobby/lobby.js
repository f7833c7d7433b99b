// Choosing a game and a variant. An offer is a config, with its rules and its agents.
import { fill, h } from "../../core/dom.js";
import { loadKit } from "../../core/kits.js";
import { t } from "../../core/language.js";
import { recall, remember } from "../../core/storage.js";
import { linkButton } from "../controls.js";
import { bar, show } from "../frame.js";
import { showGame } from "../game.js";
import { gameList } from "./game_list.js";
import { currentGame, noteInvitations } from "./my_games.js";
import { seatingForm } from "./seating.js";

/**
 * Show the lobby.
 * @param {{offers: object[]}} server
 * @param {AbortSignal} signal
 */
export async function showLobby({ offers }, signal) {
  const games = [...new Set(offers.map((offer) => offer.rules.game))].reverse();
  const loadedKits = await Promise.all(games.map(loadKit));
  signal.throwIfAborted();
  const kitOf = (game) => loadedKits[games.indexOf(game)];
  const offersOf = (game) => offersInOrder(offers, game, kitOf(game));
  const offerNamed = (config) => offers.find((offer) => offer.name === config);
  const boxes = h("div", { class: "boxes" });
  const setUp = h("section", { class: "sheet set-up" });

  function titleOf(config) {
    const { rules } = offerNamed(config);
    const kit = kitOf(rules.game);
    return `${kit.title}: ${kit.variantName(rules)}`;
  }

  function choose(chosen) {
    remember("config", chosen.name);
    const chosenGame = chosen.rules.game;
    const kit = kitOf(chosenGame);
    const box = (game) =>
      gameBox(game, kitOf(game), game === chosenGame, () => choose(firstOffer(offersOf(game))));
    const variant = (offer) => variantButton(offer, kit, offer === chosen, () => choose(offer));
    const variants = h("div", { class: "variants" }, offersOf(chosenGame).map(variant));
    fill(boxes, games.map(box));
    fill(
      setUp,
      h("div", {}, h("h2", {}, t("variant")), variants),
      seatingForm(chosen, kit, signal),
    );
  }

  choose(offerNamed(recall("config")) ?? firstOffer(games.flatMap(offersOf)));
  const credits = [t("unofficial"), ...loadedKits.map((kit) => kit.credit)];
  const lobby = h(
    "main",
    { class: "lobby" },
    h("h1", {}, "logikato"),
    h("p", { class: "tagline" }, t("tagline")),
    boxes,
    setUp,
    gameList(titleOf, signal),
    h("p", { class: "credit" }, credits.join(" ")),
  );
  show("page", bar(""), lobby);
}

/**
 * Show the game that the address names.
 * @param {object} server
 * @param {AbortSignal} signal
 */
export function showLobbyGame(server, signal) {
  const { id, token } = currentGame();
  return showGame({
    token,
    signal,
    heading: homeLink,
    offersResigning: true,
    onSeats: (seats) => noteInvitations(id, seats),
    finalButtons: () => [
      h("a", { class: "button", id: "look-back", href: `#game=${id}&replay` }, t("look back")),
      linkButton("#", t("new game")),
    ],
  });
}

/**
 * @param {import("../../core/kits.js").Kit} kit
 * @param {object} rules
 * @returns {HTMLElement[]} A game's heading: its title, which leads to the lobby, and its variant.
 */
export function homeLink(kit, rules) {
  return [
    h("a", { href: "#", title: t("new game") }, `‹ ${kit.title}`),
    h("span", { class: "variant-name" }, kit.variantName(rules)),
  ];
}

/** One game's offers, beginning with the one for newcomers. */
function offersInOrder(offers, game, kit) {
  const isFirst = (offer) => Number(offer.name === kit.firstConfig);
  const ofGame = offers.filter((offer) => offer.rules.game === game);
  return ofGame.sort((left, right) => isFirst(right) - isFirst(left));
}

/** Whoever has started the server with an agent wants a game that it can play. */
function firstOffer(offers) {
  return offers.find((offer) => offer.favourite) ?? offers[0];
}

function gameBox(game, kit, isChosen, onclick) {
  return h(
    "button",
    { class: "box", "data-key": game, "aria-pressed": String(isChosen), onclick },
    h("span", { class: "cover", "aria-hidden": "true" }, kit.cover()),
    h("b", {}, kit.title),
    h("span", { class: "blurb" }, kit.blurb()),
  );
}

function variantButton({ name, rules }, kit, isChosen, onclick) {
  const attributes = {
    "data-key": `config ${name}`,
    "aria-pressed": String(isChosen),
    title: name,
    onclick,
  };
  return h(
    "button",
    attributes,
    h("b", {}, kit.variantName(rules)),
    h("small", {}, t("for some", { count: rules.players })),
  );
}
