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

  /** A newcomer meets the agent that the server was started with, or else the easy one. */
  firstOccupants() {
    const { favourite, levels, agents } = this.offer;
    const opponent = occupantFor(favourite || levels.easy || Object.keys(agents).at(-1));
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
    this.save();
  }

  /** Give all agents' seats to one agent. If only people are seated, it takes the guests' seats. */
  playAgainst(agent) {
    const hasAgent = this.occupants.some(agentIn);
    const isReplaced = (occupant) => (hasAgent ? agentIn(occupant) : occupant === "guest");
    this.occupants = this.occupants.map((occupant) =>
      isReplaced(occupant) ? occupantFor(agent) : occupant,
    );
    this.save();
  }

  save() {
    remember(this.storageKey, this.occupants);
    this.draw();
  }

  draw() {
    const levels = this.occupants.length > 1 ? Object.entries(this.offer.levels) : [];
    const levelButtons = levels.map(([level, agent]) => this.levelButton(level, agent));
    const rows = this.occupants.map((occupant, seat) => this.seatRow(occupant, seat));
    fill(
      this.element,
      levels.length > 0 && [
        h("h2", {}, t("level")),
        h("div", { class: "variants levels" }, levelButtons),
      ],
      h("h2", {}, t("seats")),
      h("div", { class: "seating" }, rows, this.occupants.includes("guest") && nameField()),
    );
  }

  levelButton(level, agent) {
    const seatedAgents = new Set(this.occupants.map(agentIn).filter(Boolean));
    const isChosen = seatedAgents.size === 1 && seatedAgents.has(agent);
    const attributes = {
      type: "button",
      "data-key": `level ${level}`,
      "aria-pressed": String(isChosen),
      onclick: () => this.playAgainst(agent),
    };
    return h("button", attributes, h("b", {}, t(level)), h("small", {}, agent));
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

/** The agents of the three levels come before the others. */
function occupantOptions({ agents, levels, rules }) {
  const me = ["me", t("you")];
  if (rules.players === 1) return [me];
  const levelOptions = Object.entries(levels).map(([level, name]) => [
    occupantFor(name),
    `${t(level)} (${name})`,
  ]);
  const otherAgents = Object.keys(agents).filter((name) => !Object.values(levels).includes(name));
  const otherOptions = otherAgents.map((name) => [occupantFor(name), t("agent", { name })]);
  return [me, ...levelOptions, ["guest", t("guest")], ...otherOptions];
}
