// The stones on the board. Each keeps its place: those that leave only fade.
import { classes, fill, h } from "../../core/dom.js";
import { steerByArrows } from "../../core/keys.js";
import { say } from "./phrases.js";
import { isMatching } from "./pieces.js";

// The facts about a question are a text with one digit for each position, the sum of these.
const YES = 1;
const DISPUTED = 2;

/** A button for each position of the deal. */
export class Stones {
  /**
   * @param {import("./pieces.js").Pieces} pieces
   * @param {(position: number) => void} onStone Hears a click on a stone.
   */
  constructor(pieces, onStone) {
    this.pieces = pieces;
    this.onStone = onStone;
    this.deal = "";
    this.buttons = [];
    this.element = h("div", { class: "stones", role: "group", "aria-label": say("label stones") });
    steerByArrows(this.element, "button:enabled");
  }

  /** Draw `view`, with the `legal` moves' stones open and a replay's `marks` ranked. */
  show(view, legal, marks) {
    if (String(view.stones) !== this.deal) this.lay(view.stones);
    const mayClick = legal.length > 0 && ["hide", "ask", "pick"].includes(view.phase);
    this.buttons.forEach((button, position) => {
      const state = stateOf(view, position);
      const isOpen = legal.some((move) => move.position === position);
      button.className = classes("stone", { ...state, open: isOpen });
      button.disabled = state.gone || !mayClick;
      button.tabIndex = isOpen ? 0 : -1;
      button.setAttribute("aria-label", labelOf(this.pieces.name(view.stones[position]), state));
      button.removeAttribute("aria-pressed");
      button.querySelector(".rank")?.remove();
      const mark = marks.find(({ move }) => move.position === position);
      if (mark) button.append(h("span", { class: "rank" }, mark.rank));
    });
  }

  /**
   * Let the player mark stones.
   * @param {number[]} choices The positions that may be marked.
   * @param {Set<number>} marked Those that are.
   * @param {string} markClass The CSS class of a marked stone.
   */
  offerMarks(choices, marked, markClass) {
    for (const position of choices) {
      const button = this.buttons[position];
      button.disabled = false;
      button.tabIndex = 0;
      button.classList.add("open");
      button.classList.toggle(markClass, marked.has(position));
      button.setAttribute("aria-pressed", marked.has(position));
    }
  }

  /** Show which stones a question is true of, given its `facts`. Without any, show nothing. */
  preview(facts) {
    this.buttons.forEach((button, position) => {
      const digit = Number(facts?.[position]);
      button.classList.toggle("applies", Boolean(digit & YES));
      button.classList.toggle("faded", Boolean(facts) && !(digit & YES));
      button.classList.toggle("doubtful", Boolean(digit & DISPUTED));
    });
  }

  lay(ids) {
    this.deal = String(ids);
    this.buttons = ids.map((id, position) => {
      const name = this.pieces.name(id);
      const attributes = {
        "data-position": position,
        "data-empty": say("empty"),
        title: name,
        vars: { order: position },
        onclick: () => this.onStone(position),
      };
      return h("button", attributes, this.pieces.picture(id), h("span", { class: "label" }, name));
    });
    this.element.dataset.count = ids.length;
    fill(
      this.element,
      this.buttons.map((button) => h("div", { class: "place" }, button)),
    );
  }
}

/**
 * @param {string} facts The facts about a question.
 * @param {number[]} positions
 * @returns {number} Of how many of these positions it is true.
 */
export function countYes(facts, positions) {
  return positions.filter((position) => facts[position] & YES).length;
}

/** Which of the CSS classes a stone has. */
function stateOf(view, position) {
  const isLastStone = view.remaining.length === 1 && view.remaining[0] === position;
  const found = view.phase === "over" && !isMatching(view) && isLastStone;
  return {
    found,
    gone: !view.remaining.includes(position),
    hiding: found || position === view.hidden,
    "at-stake": view.at_stake.includes(position) || view.pending?.disputed?.includes(position),
    leaving: view.pending?.leaving?.includes(position),
    spared: view.spared.includes(position),
  };
}

/** What a screen reader says for a stone. */
function labelOf(name, state) {
  if (state.hiding) return `${name}, ${say("chip")}`;
  if (state["at-stake"]) return `${name}, ${say("at stake")}`;
  return state.spared ? `${name}, ${say("spared")}, ${say("empty")}` : name;
}
