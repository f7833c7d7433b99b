// A field that finds the catalogue's questions as one types, and says when one is forbidden.
import { sleep } from "../../core/browser.js";
import { classes, fill, h } from "../../core/dom.js";
import { hasScreenKeyboard } from "../../core/keys.js";
import { localized, t } from "../../core/language.js";
import { ignoreRepeatedPress } from "../../core/repeats.js";
import { scrolling } from "../../core/scrolling.js";
import { say } from "./phrases.js";
import { countYes } from "./stones.js";

const TYPING_PAUSE_MILLISECONDS = 70;
const LONGEST_QUESTION = 200;
const LONGEST_LIST = 200;
const NONE = -1;

/** The field, a remark below it, and a list of moves of which at most one is selected. */
export class QuestionBox {
  /**
   * @param {object} options
   * @param {import("./pieces.js").Pieces} options.pieces
   * @param {{draft: ?string}} options.notes Keeps the typed text through a reload.
   * @param {(text: string) => Promise<object>} options.search Asks the server what a text means.
   * @param {(move: object) => Promise} options.onChoose Plays a move.
   * @param {(facts: ?string) => void} options.onPreview Shows a question's facts on the stones.
   */
  constructor({ pieces, notes, search, onChoose, onPreview }) {
    this.pieces = pieces;
    this.notes = notes;
    this.search = search;
    this.onChoose = onChoose;
    this.onPreview = onPreview;
    this.listed = [];
    this.selected = NONE;
    this.field = h("input", {
      id: "question",
      type: "search",
      role: "combobox",
      maxlength: LONGEST_QUESTION,
      autocomplete: "off",
      enterkeyhint: "send",
      "aria-controls": "matches",
      "aria-expanded": "true",
      "aria-label": say("questions"),
      oninput: () => {
        notes.draft = this.field.value;
        this.latestLookUp = this.lookUp();
      },
      onclick: ignoreRepeatedPress, // On a phone, the box moves up and the stones take its place.
      onkeydown: (event) => this.pressKey(event),
    });
    this.remark = h("p", { class: "remark", role: "status" });
    this.list = h("ul", {
      id: "matches",
      role: "listbox",
      tabindex: -1,
      onmousedown: (event) => event.preventDefault(), // The field keeps the focus.
      onmouseleave: () => this.select(this.selected),
    });
    this.element = h(
      "div",
      { class: "question-box" },
      this.field,
      this.remark,
      scrolling(this.list),
    );
  }

  /**
   * List all legal questions. The field is emptied, unless its question was refused or not yet sent.
   * @param {object} view
   * @param {object[]} legal The legal moves.
   * @param {?Object<string, string>} facts Each question's facts, if the player is shown them.
   * @param {Object<string, number>} [tooBroad] The reasons that fit too many stones, and how many.
   */
  open(view, legal, facts, tooBroad = {}) {
    this.view = view;
    this.facts = facts;
    this.tooBroad = new Map(Object.entries(tooBroad));
    this.warnedOf = null;
    const questions = legal.filter((move) => move.question);
    const isTooBroad = (move) => this.tooBroad.has(move.question);
    const useful = questions.filter((move) => !isTooBroad(move));
    this.usefulIds = new Set(useful.map((move) => move.question));
    this.allQuestions = [...useful, ...questions.filter(isTooBroad)];
    this.refusal = view.refused?.at(-1);
    this.field.value = this.notes.draft ?? this.refusal?.text ?? "";
    this.field.placeholder = say(view.may_say ? "box own words" : `box ${view.phase}`);
    this.offer(this.allQuestions);
    this.explainRefusal();
    if (this.field.value) this.latestLookUp = this.lookUp();
  }

  /** Say why the latest question was refused, for as long as it stands in the field. */
  explainRefusal() {
    const { refusal } = this;
    if (refusal?.text !== this.field.value) return;
    const reason = say(`because ${refusal.reason}`);
    this.warn(say("box refused", { reason }));
  }

  /** List what the typed text may mean. Only a move that means the same is selected for Enter. */
  async lookUp() {
    const text = this.field.value;
    const isOutdated = () => text !== this.field.value;
    this.select(NONE);
    if (!text.trim()) return this.offer(this.allQuestions);
    await sleep(TYPING_PAUSE_MILLISECONDS);
    if (isOutdated()) return;
    const found = await this.search(text);
    if (isOutdated()) return;
    this.showMatches(found);
    this.explainRefusal();
  }

  showMatches({ moves, certain, differences, remark, forbidden }) {
    if (forbidden) {
      this.offer([]);
      this.warn([h("b", {}, t("rule", forbidden)), " ", localized(forbidden.texts)]);
    } else if (moves.length === 0) {
      this.offer([]);
      this.warn(remark || say("box no match"));
    } else if (certain) {
      this.offer(moves, remark, differences);
      this.select(0);
    } else {
      this.offer(moves, remark || say("box pick one"), differences);
    }
  }

  /** List `moves` below a gentle `remark`. `differences` say how each differs from the text. */
  offer(moves, remark = "", differences = []) {
    this.listed = moves.slice(0, LONGEST_LIST);
    fill(this.remark, remark);
    this.remark.classList.add("gentle");
    fill(
      this.list,
      this.listed.map((move, index) => this.entry(move, index, differences[index])),
    );
    this.list.scrollTop = 0;
    this.select(NONE);
  }

  warn(remark) {
    fill(this.remark, remark);
    this.remark.classList.remove("gentle");
  }

  entry(move, index, { note, marked = [] } = {}) {
    const facts = this.factsOf(move);
    const attributes = {
      id: `match-${index}`,
      role: "option",
      class: classes("", { useless: move.question && !this.usefulIds.has(move.question) }),
      "data-question": move.question,
      onpointermove: (event) => event.pointerType === "mouse" && this.onPreview(facts),
      onclick: (event) => this.click(index, event),
    };
    const fitting = this.tooBroad.get(move.question);
    const text = h(
      "span",
      {},
      h("span", { class: "words" }, this.wordsFor(move, marked)),
      note && h("small", {}, note),
      fitting && h("small", {}, say("box too broad", { count: fitting })),
    );
    return h("li", attributes, text, facts && this.countBadge(facts));
  }

  /** A move in words. Those of them that are `marked` differ from what was typed. */
  wordsFor(move, marked) {
    if (move.move === "name") {
      // A typed number may be no position at all.
      const id = this.view.stones[move.position];
      return say("move name", {
        stone: id === undefined ? move.position : this.pieces.mention(id),
      });
    }
    const wordsAndGaps = this.pieces.question(move).split(/([\s?!.,;:]+)/);
    return wordsAndGaps.map((word) => (marked.includes(word) ? h("mark", {}, word) : word));
  }

  countBadge(facts) {
    const count = countYes(facts, this.view.remaining);
    return h("span", { class: "count", title: say("label applies", { count }) }, count);
  }

  factsOf(move) {
    return this.facts?.[move?.question];
  }

  select(index) {
    this.list.children[this.selected]?.removeAttribute("aria-selected");
    this.selected = index;
    this.list.children[index]?.setAttribute("aria-selected", "true");
    this.field.setAttribute("aria-activedescendant", index === NONE ? "" : `match-${index}`);
    this.onPreview(this.factsOf(this.listed[index]));
  }

  click(index, event) {
    // A finger cannot hover, so its first tap shows the facts and its second asks.
    if (this.facts && event.pointerType === "touch" && index !== this.selected) this.select(index);
    else this.choose(this.listed[index]);
  }

  async pressKey(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && this.listed.length > 0) {
      event.preventDefault();
      this.select(Math.max(0, Math.min(this.listed.length - 1, this.selected + step)));
      this.list.children[this.selected].scrollIntoView({ block: "nearest" });
    } else if (event.key === "Enter") {
      if (this.selected === NONE && this.field.value) await this.latestLookUp;
      if (this.selected !== NONE) this.choose(this.listed[this.selected]);
    }
  }

  async choose(move) {
    ignoreRepeatedPress();
    if (this.tooBroad.has(move.question) && this.warnedOf !== move.question) {
      this.warnedOf = move.question;
      this.warn(say("box give anyway"));
      return;
    }
    // Putting a phone's keyboard away uncovers the stones.
    if (hasScreenKeyboard()) this.field.blur();
    if (move.text) this.offer([move], say("box judging"));
    // The next position empties the field, so anything typed until then would be lost.
    this.field.readOnly = Boolean(move.text);
    await this.onChoose(move);
    this.field.readOnly = false;
  }
}
