// Stones, questions and answers as they appear within lines of text.
import { h } from "../../core/dom.js";
import { localized } from "../../core/language.js";
import { say } from "./phrases.js";

/** The catalogue's stones and questions in the page's language, each found by its id. */
export class Pieces {
  /** @param {{stones: object[], questions: object[]}} materials What the server has sent. */
  constructor({ stones, questions }) {
    this.stones = new Map(stones.map((stone) => [stone.id, stone]));
    this.questions = new Map(questions.map((question) => [question.id, question]));
  }

  name(id) {
    return localized(this.stones.get(id));
  }

  /** @returns {?HTMLElement} A stone's picture, if it has one. */
  picture(id) {
    const { picture } = this.stones.get(id);
    return picture && h("img", { src: `pictures/logofix/${picture}`, alt: "", draggable: "false" });
  }

  /** @returns {HTMLElement} A stone's picture and name. */
  mention(id) {
    return h("span", { class: "mention" }, this.picture(id), this.name(id));
  }

  /** @returns {Array} Several stones' pictures and names, with commas between them. */
  mentions(ids) {
    return ids.map((id, index) => [index > 0 && ", ", this.mention(id)]);
  }

  /** @returns {HTMLElement} A small stone, with its picture or else its name. */
  token(id, state = "") {
    const name = this.name(id);
    const attributes = { class: `token ${state}`, role: "img", title: name, "aria-label": name };
    return h("span", attributes, this.picture(id) ?? name);
  }

  /** @returns {string} The question of a move or a view's entry: its `text`, or its `question`. */
  question({ text, question }) {
    return text ?? localized(this.questions.get(question));
  }

  /** @returns {HTMLElement} The same in quotation marks. */
  quoted(entry) {
    return h("q", {}, this.question(entry));
  }
}

/**
 * @param {boolean} isYes The answer to a question.
 * @returns {HTMLElement} A green or red tag.
 */
export function answerTag(isYes) {
  const key = isYes ? "yes" : "no";
  return h("span", { class: `tag answer ${key}` }, say(key));
}

/**
 * @param {boolean} isAccepted The verdict on a reason.
 * @returns {HTMLElement} A green or red tag.
 */
export function verdictTag(isAccepted) {
  return isAccepted
    ? h("span", { class: "tag yes" }, say("accepted"))
    : h("span", { class: "tag no" }, say("rejected"));
}

/**
 * @param {{variant: string}} options A view, or a config's options.
 * @returns {boolean} Whether it is of a children's game, in which stones are matched by reasons.
 */
export function isMatching({ variant }) {
  return variant === "together" || variant === "intro";
}
