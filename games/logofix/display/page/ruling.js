// A person's part in a question in own words. The hider marks the stones that it is true of, and
// under `disputes: vote` each other player may then mark stones for the table to vote on.
import { fill, h, select } from "../../core/dom.js";
import { isRepeatedToggle } from "../../core/repeats.js";
import { say } from "./phrases.js";

/** The panel for a ruling or an objection. `marked` is the marked part of its `choices`. */
export class Ruling {
  /**
   * @param {object} options
   * @param {{draft: ?number[]}} options.notes Keeps the marks through a reload.
   * @param {(move: object) => void} options.play
   * @param {() => void} options.onChange Hears that `marked` has changed.
   */
  constructor({ notes, play, onChange }) {
    this.notes = notes;
    this.play = play;
    this.onChange = onChange;
    this.marked = new Set();
    this.element = h("div", { class: "ballot ruling" });
  }

  /** Ask for the decision that is due. */
  open(view, legal) {
    this.view = view;
    this.legal = legal;
    this.choices = view.pending.leaving ?? view.remaining;
    this.mark(this.notes.draft ?? []);
  }

  toggle(position) {
    if (isRepeatedToggle(position)) return;
    const isMarked = (choice) => this.marked.has(choice) !== (choice === position);
    this.mark(this.choices.filter(isMarked));
  }

  invert() {
    if (isRepeatedToggle("invert")) return;
    this.mark(this.choices.filter((position) => !this.marked.has(position)));
  }

  mark(positions) {
    this.marked = new Set(positions);
    this.notes.draft = positions;
    fill(this.element, this.view.phase === "judge" ? this.judging() : this.objecting());
    this.onChange();
  }

  judging() {
    const move = { move: "rule", yes: [...this.marked] };
    const label = say("button rule", { count: this.marked.size });
    return [this.buttons(move, label), this.refusalMenu()];
  }

  objecting() {
    const move = { move: "object", positions: [...this.marked] };
    const count = this.marked.size;
    const label = say(count > 0 ? "button object" : "button no objection", { count });
    return [h("h3", {}, say("object heading")), this.buttons(move, label)];
  }

  buttons(move, label) {
    const invert = button("invert", say("button invert"), () => this.invert());
    const done = button("rule", label, () => this.play(move));
    done.classList.add("primary");
    return h("div", { class: "buttons" }, invert, done);
  }

  /** A menu of reasons, and a button that appears once one is chosen. */
  refusalMenu() {
    const reasons = this.legal.map(({ reason }) => [reason, say(`because ${reason}`)]);
    const menu = select([["", say("refuse menu")], ...reasons], "", {
      id: "refuse",
      "aria-label": say("refuse menu"),
    });
    const refuse = () => this.play({ move: "refuse", reason: menu.value });
    const confirm = button("confirm-refusal", say("button refuse"), refuse);
    confirm.hidden = true;
    menu.addEventListener("change", () => {
      confirm.hidden = !menu.value;
    });
    return h("div", { class: "buttons refusing" }, menu, confirm);
  }
}

function button(id, label, onclick) {
  return h("button", { id, "data-key": id, onclick }, label);
}
