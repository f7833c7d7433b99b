// A field that finds the catalogue's questions as one types, and says when one is forbidden.
import { sleep } from "../../core/browser.js";
import { classes, fill, h } from "../../core/dom.js";
import { hasScreenKeyboard } from "../../core/keys.js";
import { language, localized, t } from "../../core/language.js";
import { ignoreRepeatedPress } from "../../core/repeats.js";
import { countYes } from "./stones.js";
import { say } from "./words.js";

const TYPING_PAUSE = 70;
const LONGEST_LIST = 200;

export class QuestionBox {
  constructor({ questions, search, wordsFor, onChoose, onPreview }) {
    Object.assign(this, { search, wordsFor, onChoose, onPreview, listed: [], active: -1 });
    this.texts = new Map(questions.map((question) => [question.id, question[language]]));
    this.field = h("input", {
      id: "question",
      type: "search",
      role: "combobox",
      maxlength: 200,
      autocomplete: "off",
      enterkeyhint: "send",
      "aria-controls": "matches",
      "aria-expanded": "true",
      "aria-label": say("questions"),
      oninput: () => (this.lookingUp = this.lookUp()),
      onclick: ignoreRepeatedPress, // on a phone, the box moves up and uncovers other things
      onkeydown: (event) => this.press(event),
    });
    this.remark = h("p", { class: "remark", role: "status" });
    this.list = h("ul", {
      id: "matches",
      role: "listbox",
      tabindex: -1,
      onmousedown: (event) => event.preventDefault(), // the field keeps the focus
      onmouseleave: () => this.activate(this.active),
    });
    this.element = h("div", { class: "question-box" }, this.field, this.remark, this.list);
  }

  /**
   * `facts`, if the player is shown them, has a digit per position for each question. `tooBroad`
   * has the reasons that fit too many stones, with their number; those are listed last.
   */
  open(view, legal, { facts, tooBroad = {}, remark }) {
    Object.assign(this, { view, facts, tooBroad: new Map(Object.entries(tooBroad)), warnedOf: null });
    const isBroad = (move) => this.tooBroad.has(move.question);
    this.legal = legal.filter((move) => move.question).sort((a, b) => isBroad(a) - isBroad(b));
    this.allowed = new Set(this.legal.map((move) => move.question));
    this.field.value = "";
    this.field.placeholder = say(view.may_say ? "type open" : `type ${view.phase}`);
    this.offer(this.legal, remark, [], false);
  }

  /** Only a move that means the same as the text is selected, for Enter to play it. */
  async lookUp() {
    const text = this.field.value;
    const isCurrent = () => text === this.field.value;
    this.activate(-1);
    if (!text.trim()) return this.offer(this.legal);
    await sleep(TYPING_PAUSE);
    const found = isCurrent() && (await this.search(text));
    if (!isCurrent()) return;
    const { moves, certain, differences, remark, forbidden } = found;
    if (forbidden) this.offer([], [h("b", {}, t("rule", forbidden)), " ", localized(forbidden.texts)]);
    else this.offer(moves, remark || (!certain && say(moves.length > 0 ? "pick one" : "no match")), differences);
    if (certain) this.activate(0);
  }

  offer(moves, remark, differences = [], isGentle = moves.length > 0) {
    this.listed = moves.slice(0, LONGEST_LIST);
    fill(this.remark, remark);
    this.remark.classList.toggle("gentle", isGentle);
    fill(this.list, this.listed.map((move, index) => h("li", {
      id: `match-${index}`,
      role: "option",
      class: classes("", { useless: move.question && (!this.allowed.has(move.question) || this.tooBroad.has(move.question)) }),
      "data-question": move.question,
      onpointermove: (event) => event.pointerType === "mouse" && this.onPreview(this.facts?.[move.question]),
      onclick: (event) => this.click(index, event),
    }, this.entry(move, differences[index]), move.question && this.facts && this.count(move.question))));
    this.list.scrollTop = 0;
    this.activate(-1);
  }

  entry(move, { note, marked = [] } = {}) {
    const mark = (word) => (marked.includes(word) ? h("mark", {}, word) : word);
    const words = move.question ? this.texts.get(move.question).split(/([\s?!.,;:]+)/).map(mark) : this.wordsFor(move);
    const count = this.tooBroad.get(move.question);
    const notes = [note, count && say("fits too many", { count })].filter(Boolean);
    return h("span", {}, h("span", { class: "words" }, words), notes.map((each) => h("small", {}, each)));
  }

  count(id) {
    const count = countYes(this.facts[id], this.view.remaining);
    return h("span", { class: "count", title: say("applies to", { count }) }, count);
  }

  click(index, event) {
    // A finger cannot hover, so its first tap shows the facts and its second asks.
    if (this.facts && event.pointerType === "touch" && index !== this.active) this.activate(index);
    else this.choose(this.listed[index]);
  }

  choose(move) {
    ignoreRepeatedPress();
    if (this.tooBroad.has(move.question) && this.warnedOf !== move.question) {
      this.warnedOf = move.question;
      this.remark.classList.remove("gentle");
      return fill(this.remark, say("give anyway"));
    }
    // Putting a phone's keyboard away uncovers the stones.
    if (hasScreenKeyboard()) this.field.blur();
    if (move.text) this.offer([move], say("judging"));
    this.onChoose(move);
  }

  activate(index) {
    this.list.children[this.active]?.removeAttribute("aria-selected");
    this.active = index;
    this.list.children[index]?.setAttribute("aria-selected", "true");
    this.field.setAttribute("aria-activedescendant", index < 0 ? "" : `match-${index}`);
    this.onPreview(this.facts?.[this.listed[index]?.question]);
  }

  async press(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && this.listed.length > 0) {
      event.preventDefault();
      this.activate(Math.max(0, Math.min(this.listed.length - 1, this.active + step)));
      this.list.children[this.active].scrollIntoView({ block: "nearest" });
    } else if (event.key === "Enter") {
      if (this.active < 0 && this.field.value) await this.lookingUp;
      if (this.active >= 0) this.choose(this.listed[this.active]);
    }
  }
}
