// A person's part in an open question: the hider marks the stones that it is true of, and under
// `disputes: vote` each other player may mark stones for the table to vote on.
import { fill, h, select } from "../../core/dom.js";
import { say } from "./words.js";

export class Ruling {
  /** `reasonText(key)` words a reason for refusing; `onChange()` redraws the marked stones. */
  constructor({ play, reasonText, onChange }) {
    Object.assign(this, { play, reasonText, onChange, marked: new Set() });
    this.element = h("div", { class: "ballot ruling" });
  }

  /** The marks outlive a redrawing of the same `step`. */
  open(view, legal, step) {
    if (step !== this.step) this.marked = new Set();
    Object.assign(this, { view, legal, step });
    this.choices = view.pending.leaving ?? view.remaining;
    this.draw();
  }

  toggle(position) {
    if (!this.marked.delete(position)) this.marked.add(position);
    this.changed();
  }

  invert() {
    this.marked = new Set(this.choices.filter((position) => !this.marked.has(position)));
    this.changed();
  }

  changed() {
    this.draw();
    this.onChange();
  }

  draw() {
    const positions = [...this.marked].sort((a, b) => a - b);
    const count = positions.length;
    const button = (id, onclick, words, more) => h("button", { id, "data-key": id, onclick, ...more }, words);
    const done = (move, words) => button("rule", () => this.play(move), words, { class: "primary" });
    const invert = button("invert", () => this.invert(), say("invert"));
    if (this.view.phase === "object") {
      fill(this.element, h("h3", {}, say("object heading")), h("div", { class: "buttons" },
        invert, done({ move: "object", positions }, count > 0 ? say("put to vote", { count }) : say("no objection button"))));
      return;
    }
    const reasons = this.legal.map(({ reason }) => [reason, this.reasonText(reason)]);
    const refuse = select([["", say("refuse menu")], ...reasons], "", {
      id: "refuse",
      "aria-label": say("refuse menu"),
      onchange: () => (confirm.hidden = !refuse.value),
    });
    const confirm = button("confirm-refusal", () => this.play({ move: "refuse", reason: refuse.value }), say("refuse button"), { hidden: true });
    fill(this.element,
      h("h3", {}, h("q", {}, this.view.pending.text)),
      h("div", { class: "buttons" }, invert, done({ move: "rule", yes: positions }, say("true of", { count }))),
      h("div", { class: "buttons refusing" }, refuse, confirm));
  }
}
