// Choosing who sits where. A seat's occupant is "me", "guest", or a colon and an agent's name.
import { request } from "../../core/api.js";
import { fill, h, range, select } from "../../core/dom.js";
import { language, t } from "../../core/language.js";
import { recall, remember } from "../../core/storage.js";
import { actionButton, buttonRow, form, primaryButton } from "../controls.js";
import { openHowTo } from "../frame.js";
import { nameField } from "./join.js";
import { addGame } from "./my_games.js";

const occupantFor = (agent) => `:${agent}`;
const agentIn = (occupant) => (occupant.startsWith(":") ? occupant.slice(1) : null);

/**
 * @param {object} offer A config, with its rules and its agents.
 * @param {import("../../core/kits.js").Kit} kit
 * @param {AbortSignal} signal
 * @returns {HTMLFormElement} The form that starts a game of this config.
 */
export function seatingForm(offer, kit, signal) {
  const seating = new Seating(offer);

  async function startGame(fields) {
    const body = {
      config: offer.name,
      seats: seating.forServer(),
      name: fields.get("name") ?? "",
      show_facts: fields.has("facts"),
    };
    const { token } = await request("games", { body, signal });
    location.hash = addGame(token);
  }

  const factsBox = h("input", { type: "checkbox", name: "facts" });
  return form(
    startGame,
    seating.element,
    offer.has_facts && h("label", { class: "check" }, factsBox, kit.factsLabel()),
    buttonRow(
      actionButton("help", t("how to play"), () => openHowTo(kit, offer.rules)),
      primaryButton("start", t("start")),
    ),
  );
}

class Seating {
  constructor(offer) {
    this.offer = offer;
    this.storageKey = `seats ${offer.name}`;
    this.options = occupantOptions(offer);
    this.occupants = this.recalledOccupants() ?? this.firstOccupants();
    this.element = h("div");
    this.draw();
  }

  /** The last choice in this browser, if the server still offers all of it. */
  recalledOccupants() {
    const occupants = recall(this.storageKey, []);
    const offered = this.options.map(([occupant]) => occupant);
    const fitsTable = occupants.length === this.offer.rules.players;
    return fitsTable && occupants.every((occupant) => offered.includes(occupant))
      ? occupants
      : null;
  }

  firstOccupants() {
    const opponent = occupantFor(this.offer.favourite);
    return range(this.offer.rules.players).map((seat) => (seat === 0 ? "me" : opponent));
  }

  forServer() {
    return this.occupants.map((occupant) => {
      const agent = agentIn(occupant);
      return agent ? { agent } : occupant;
    });
  }

  /** Exactly one seat stays the player's own. */
  seat(seat, occupant) {
    const { occupants } = this;
    const mySeat = occupants.indexOf("me");
    if (occupant === "me") occupants[mySeat] = occupants[seat];
    else if (seat === mySeat) occupants[(seat + 1) % occupants.length] = "me";
    occupants[seat] = occupant;
    remember(this.storageKey, occupants);
    this.draw();
  }

  draw() {
    const rows = this.occupants.map((occupant, seat) => this.seatRow(occupant, seat));
    fill(
      this.element,
      h("h2", {}, t("seats")),
      h("div", { class: "seating" }, rows, this.occupants.includes("guest") && nameField()),
    );
  }

  seatRow(occupant, seat) {
    const menu = select(this.options, occupant, {
      "data-key": `seat ${seat}`,
      // The agents are described in English only.
      title: language === "en" && this.offer.agents[agentIn(occupant)],
      onchange: () => this.seat(seat, menu.value),
    });
    const pawn = h("span", { class: "pawn" });
    return h("label", { class: `seat-${seat}` }, pawn, t("seat", { number: seat + 1 }), menu);
  }
}

function occupantOptions({ agents, rules }) {
  const me = ["me", t("you")];
  if (rules.players === 1) return [me];
  const agentOptions = Object.keys(agents).map((name) => [occupantFor(name), t("agent", { name })]);
  return [me, ...agentOptions, ["guest", t("guest")]];
}
