// The stones on the board. Each keeps its place: those that leave only fade.
import { classes, fill, h } from "../../core/dom.js";
import { steerByArrows } from "../../core/keys.js";
import { language } from "../../core/language.js";
import { say } from "./words.js";

const YES = 1;
const DISPUTED = 2;

export class Stones {
  constructor(catalogue, onStone) {
    this.catalogue = new Map(catalogue.map((stone) => [stone.id, stone]));
    this.onStone = onStone;
    this.buttons = [];
    this.element = h("div", { class: "stones", role: "group", "aria-label": say("stones") });
    steerByArrows(this.element, "button:enabled");
  }

  nameOf(id) {
    return this.catalogue.get(id)[language];
  }

  picture(id) {
    const { picture } = this.catalogue.get(id);
    return picture && h("img", { src: `pictures/logofix/${picture}`, alt: "", draggable: "false" });
  }

  /** A stone within a line of text. */
  mention(id) {
    return h("span", { class: "mention" }, this.picture(id), this.nameOf(id));
  }

  /** A small stone, by picture if it has one. */
  token(id, marks = "") {
    const name = this.nameOf(id);
    return h("span", { class: `token ${marks}`, role: "img", title: name, "aria-label": name }, this.picture(id) ?? name);
  }

  show(view, legal, marks) {
    if (String(view.stones) !== this.deal) this.lay(view.stones);
    const isFound = view.phase === "over" && !view.kept && view.remaining.length === 1;
    const open = new Set(legal.map((move) => move.position));
    this.buttons.forEach((button, position) => {
      const state = {
        gone: !view.remaining.includes(position),
        open: open.has(position),
        hiding: position === view.hidden || (isFound && view.remaining[0] === position),
        "at-stake": view.at_stake.includes(position) || view.pending?.disputed?.includes(position),
        leaving: view.pending?.leaving?.includes(position),
        spared: view.spared.includes(position),
      };
      const name = this.nameOf(view.stones[position]);
      const remark = (state.hiding && "has chip") || (state["at-stake"] && "at stake") || (state.spared && "spared");
      const mark = marks.find(({ move }) => move.position === position);
      button.className = classes("stone", { ...state, found: isFound && state.hiding });
      button.disabled = state.gone || legal.length === 0 || !["hide", "ask", "pick"].includes(view.phase);
      button.tabIndex = state.open ? 0 : -1;
      button.setAttribute("aria-label", remark ? say(remark, { name }) : name);
      button.removeAttribute("aria-pressed");
      button.querySelector(".rank")?.remove();
      if (mark) button.append(h("span", { class: "rank" }, mark.rank));
    });
  }

  /** Let the player mark these `choices`; `kind` is the class of a marked stone. */
  offerMarks(choices, marked, kind) {
    for (const position of choices) {
      const button = this.buttons[position];
      Object.assign(button, { disabled: false, tabIndex: 0 });
      button.classList.add("open");
      button.classList.toggle(kind, marked.has(position));
      button.setAttribute("aria-pressed", marked.has(position));
    }
  }

  /** Mark where a question applies, from a digit per position; without digits, nowhere. */
  preview(digits) {
    this.buttons.forEach((button, position) => {
      const digit = Number(digits?.[position]);
      button.classList.toggle("applies", Boolean(digit & YES));
      button.classList.toggle("faded", Boolean(digits) && !(digit & YES));
      button.classList.toggle("doubtful", Boolean(digit & DISPUTED));
    });
  }

  lay(ids) {
    this.deal = String(ids);
    this.buttons = ids.map((id, position) => h("button", {
      "data-position": position,
      "data-empty": say("empty mark"),
      title: this.nameOf(id),
      vars: { order: position },
      onclick: () => this.onStone(position),
    }, this.picture(id), h("span", { class: "label" }, this.nameOf(id))));
    this.element.dataset.count = ids.length;
    fill(this.element, this.buttons.map((button) => h("div", { class: "place" }, button)));
  }
}

export function countYes(digits, positions) {
  return positions.filter((position) => digits[position] & YES).length;
}
