// Choosing a game, a variant and who sits where.
import { request } from "../core/api.js";
import { recall, remember } from "../core/browser.js";
import { fill, h, range, select } from "../core/dom.js";
import { loadKit } from "../core/kits.js";
import { language, t } from "../core/language.js";
import { bar, form, openHowTo, show } from "./frame.js";
import { showGame } from "./game.js";
import { gameList } from "./game_list.js";
import { nameField } from "./join.js";
import { addGame, currentGame, noteInvitations } from "./my_games.js";

export async function showLobby({ offers }, signal) {
  const games = [...new Set(offers.map((offer) => offer.rules.game))].reverse();
  const kits = new Map(await Promise.all(games.map(async (game) => [game, await loadKit(game)])));
  signal.throwIfAborted();
  const offersOf = (game) => offers.filter((offer) => offer.rules.game === game);
  const titleOf = (config) => {
    const { rules } = offers.find((offer) => offer.name === config);
    return `${kits.get(rules.game).title}: ${kits.get(rules.game).variantName(rules)}`;
  };
  const boxes = h("div", { class: "boxes" });
  const setUp = h("section", { class: "sheet set-up" });

  function choose(offer) {
    remember("config", offer.name);
    const { game } = offer.rules;
    fill(boxes, games.map((each) => box(each, kits.get(each), each === game, () => choose(offersOf(each)[0]))));
    fill(setUp,
      h("div", {}, h("h2", {}, t("variant")),
        h("div", { class: "variants" }, offersOf(game).map((each) => variant(each, kits.get(game), each === offer, choose)))),
      h("div", {}, h("h2", {}, t("seats")), seating(offer, kits.get(game), signal)));
  }

  choose(offers.find((offer) => offer.name === recall("config")) ?? offersOf(games[0])[0]);
  show("page", bar(""),
    h("main", { class: "lobby" },
      h("h1", {}, "logikato"), h("p", { class: "tagline" }, t("tagline")),
      boxes, setUp, gameList(titleOf, signal),
      h("p", { class: "credit" }, [t("unofficial"), ...[...kits.values()].map((kit) => kit.credit)].join(" "))));
}

export function showLobbyGame(start, signal) {
  const { id, token } = currentGame();
  return showGame({
    token,
    signal,
    heading: homeLink,
    onSeats: (seats) => noteInvitations(id, seats),
    afterwards: () => [
      h("a", { class: "button", id: "look-back", href: `#game=${id}&replay` }, t("look back")),
      h("a", { class: "button primary", href: "#" }, t("new game")),
    ],
  });
}

export function homeLink(kit, rules) {
  return [
    h("a", { href: "#", title: t("new game") }, `‹ ${kit.title}`),
    h("span", { class: "variant-name" }, kit.variantName(rules)),
  ];
}

function box(game, kit, isChosen, onclick) {
  return h("button", { class: "box", "data-key": game, "aria-pressed": String(isChosen), onclick },
    h("span", { class: "cover", "aria-hidden": "true" }, kit.cover()),
    h("b", {}, kit.title),
    h("span", { class: "blurb" }, kit.blurb()));
}

function variant(offer, kit, isChosen, choose) {
  const count = offer.rules.players;
  const attributes = { "data-key": `config ${offer.name}`, "aria-pressed": String(isChosen), title: offer.name };
  return h("button", { ...attributes, onclick: () => choose(offer) },
    h("b", {}, kit.variantName(offer.rules)),
    h("small", {}, count === 1 ? t("for one") : t("for some", { count })));
}

function seating(offer, kit, signal) {
  const agents = Object.keys(offer.agents);
  const options = [["me", t("you")], ...agents.map((name) => [`:${name}`, t("agent", { name })]), ["guest", t("guest")]];
  const key = `seats ${offer.name}`;
  const usual = range(offer.rules.players).map((seat) => (seat ? `:${offer.favourite}` : "me"));
  const isOffered = (choice) => options.some(([value]) => value === choice);
  const recalled = recall(key, []);
  const seats = recalled.length === usual.length && recalled.every(isOffered) ? recalled : usual;
  const rows = h("div", { class: "seating" });

  function change(seat, choice) {
    // Exactly one seat is the player's own: taking another one swaps the two.
    if (choice === "me") seats[seats.indexOf("me")] = seats[seat];
    else if (seats[seat] === "me") seats[(seat + 1) % seats.length] = "me";
    seats[seat] = choice;
    remember(key, seats);
    drawRows();
  }

  function drawRows() {
    fill(rows,
      seats.map((choice, seat) => h("label", { class: `seat-${seat}` },
        h("span", { class: "pawn" }), t("seat", { number: seat + 1 }),
        select(seats.length > 1 ? options : options.slice(0, 1), choice, {
          "data-key": `seat ${seat}`,
          title: language === "en" && offer.agents[choice.slice(1)],
          onchange: (event) => change(seat, event.target.value),
        }))),
      seats.includes("guest") && nameField());
  }

  async function begin(fields) {
    const body = {
      config: offer.name,
      seats: seats.map((choice) => (choice.startsWith(":") ? { agent: choice.slice(1) } : choice)),
      name: fields.get("name") ?? "",
      show_facts: fields.has("facts"),
    };
    location.hash = addGame((await request("games", { body, signal })).token);
  }

  drawRows();
  return form(begin, rows,
    offer.has_facts && h("label", { class: "check" }, h("input", { type: "checkbox", name: "facts" }), kit.factsLabel()),
    h("div", { class: "buttons" },
      h("button", { type: "button", id: "help", onclick: () => openHowTo(kit, offer.rules) }, t("how to play")),
      h("button", { class: "primary", id: "start" }, t("start"))));
}
