// LogoFix's board: stones, question box and votes. screens/stage.js says what its methods are for.
import { fill, h } from "../../core/dom.js";
import { focusIsFree, leadFocus } from "../../core/keys.js";
import { ruleText } from "../../core/language.js";
import { QuestionBox } from "./question_box.js";
import { flawOf, resultLines } from "./results.js";
import { Ruling } from "./ruling.js";
import { Stones } from "./stones.js";
import { say } from "./words.js";

const REASONS_EACH = 2; // in the introduction

export function createBoard(options) {
  return new Board(options);
}

class Board {
  constructor({ materials, me, nameOf, bySeat, play, search }) {
    this.play = play;
    this.stones = new Stones(materials.stones, (position) => {
      const { phase } = this.view;
      if (this.view.pending) this.ruling.toggle(position);
      else play({ move: phase === "ask" ? "name" : phase, position });
    });
    this.reasonText = (key) => ruleText(materials.rules, `refused ${key}`);
    this.ruling = new Ruling({ play, reasonText: this.reasonText, onChange: () => this.showMarks() });
    this.box = new QuestionBox({
      questions: materials.questions,
      search,
      wordsFor: ({ text, position }) => text ?? say("guess", { stone: this.guess(position) }),
      onChoose: play,
      onPreview: (digits) => this.stones.preview(digits),
    });
    this.naming = { me, nameOf, bySeat, mention: (id) => this.stones.mention(id), questions: this.box.texts };
    this.caption = h("div", { class: "caption" });
    this.main = h("div", { class: "spread" }, this.caption, h("div", { class: "stones-area" }, this.stones.element));
    this.asked = h("section", { class: "asked", "aria-label": say("asked so far") });
    this.deciding = h("section", { class: "deciding" });
    this.side = [this.asked, this.deciding];
  }

  show(view, { legal, facts, cautions, events, marks }) {
    const takesFocus = legal.length > 0 && focusIsFree(this.main, this.deciding);
    this.view = view;
    this.stones.show(view, legal, marks);
    fill(this.caption, view.kept ? this.matchingCaption(view, events) : this.askingCaption(view, events));
    fill(this.asked, view.asked.map(({ question, text, answer }) =>
      h("span", {}, text ?? this.box.texts.get(question), "\u00a0", verdict(answer, "yes", "no"))));
    const phase = legal.length > 0 ? view.phase : "waiting";
    if (phase === "ask" || phase === "reason") {
      const refused = view.refused?.at(-1);
      const remark = refused && say("was refused", { reason: this.reasonText(refused.reason) });
      this.box.open(view, legal, { facts, tooBroad: cautions.too_broad, remark });
      if (!this.box.element.isConnected) fill(this.deciding, this.box.element);
    } else if (phase === "judge" || phase === "object") {
      this.ruling.open(view, legal, events.at(-1).step);
      fill(this.deciding, this.ruling.element);
      this.showMarks();
    } else {
      fill(this.deciding, phase === "vote" && this.ballot(view));
    }
    if (takesFocus) leadFocus(this.deciding.querySelector("input, button") ?? this.main.querySelector(".open"));
  }

  showMarks() {
    this.stones.offerMarks(this.ruling.choices, this.ruling.marked, this.view.phase === "judge" ? "ticked" : "doubtful");
  }

  prompt(view) {
    const { phase, remaining, seat } = view;
    if (phase === "ask") return remaining.length === 2 ? say("do name") : say("do ask", { count: remaining.length });
    if (["hide", "vote", "judge", "object"].includes(phase)) return say(`do ${phase}`);
    const partner = partnerOf(view, seat);
    if (partner === undefined) return say("do first pick");
    const mention = (position) => this.stones.mention(view.stones[position]);
    if (phase === "pick") return say("do pick", { stone: mention(partner) });
    return say("do reason", { first: mention(partner), second: mention(view.picks[seat]) });
  }

  standing(view, seat) {
    const tally = (kind, key, count) =>
      h("span", { class: "tally", role: "img", title: say(key, { count }), "aria-label": say(key, { count }) },
        h("span", { class: kind }), count);
    if (view.kept) {
      const token = (position, marks) => this.stones.token(view.stones[position], marks);
      const pick = view.picks[seat];
      return [
        view.variant === "together" ? say("of goal", { count: view.points[seat], goal: view.goal }) : `✓ ${view.points[seat]}`,
        view.kept[seat].filter((position) => position !== pick).map((position) => token(position)),
        pick !== null && token(pick, "held"),
      ];
    }
    const role = (seat === view.hider && "hides") || (seat === view.asker && "asks");
    return [
      view.variant === "main" ? tally("chip", "chips", view.chips[seat]) : tally("chip red", "red chips", view.red_chips[seat]),
      view.variant === "duel" && tally("star", "points", view.points[seat]),
      role && view.phase !== "over" && view.players > 1 && h("i", { class: "role" }, say(role)),
    ];
  }

  describe(move, outcome, view) {
    const id = outcome.stone ?? view.stones[move.position];
    const stone = id !== undefined && this.stones.mention(id);
    let deed;
    if (move.question) deed = h("q", {}, this.box.texts.get(move.question));
    else if (move.text) deed = h("q", {}, move.text);
    else if (move.move === "rule") deed = say("ruled", { count: move.yes.length });
    else if (move.move === "refuse") deed = "";
    else if (move.move === "object") deed = say(move.positions.length > 0 ? "objected" : "no objection", { count: move.positions.length });
    else if (move.move === "vote") deed = say("yes" in move ? `vote ${move.yes ? "yes" : "no"}` : "secret vote");
    else deed = stone ? say(move.move, { stone }) : say("secret hide");
    return [
      deed, " ",
      "answer" in outcome && verdict(outcome.answer, "yes", "no"),
      outcome.refused && say("refused", { reason: this.reasonText(outcome.refused) }),
      "accepted" in outcome && !outcome.by_vote && verdict(outcome.accepted, "accepted", "rejected"),
    ];
  }

  results(event) {
    return resultLines(event, this.naming);
  }

  ending(before, { outcome: { found, red_chips = before.red_chips }, view }) {
    if (!found || view.phase === "over") return null;
    const remaining = [before.stones.indexOf(found.stone)];
    const last = { ...before, phase: "over", to_move: null, remaining, at_stake: [], spared: [], pending: null, red_chips };
    return { ...last, chips: view.chips, points: view.points };
  }

  summary({ variant, red_chips, points, players }) {
    if (variant === "solo") return say("solo over", { count: red_chips[0] });
    return say("intro over", { count: points.reduce((a, b) => a + b), all: REASONS_EACH * players });
  }

  pause(event) {
    const { answer, accepted, refused, removed } = event?.outcome ?? {};
    return (answer ?? accepted ?? refused ?? removed) === undefined ? 800 : 1900;
  }

  refused(move) {
    if (move.text) this.box.lookUp();
  }

  guess(position) {
    const id = this.view.stones[position];
    return id === undefined ? position : this.stones.mention(id);
  }

  askingCaption(view, events) {
    const latest = events.findLast(({ move }) => move.move !== "vote" && move.move !== "object");
    if (!latest || !("answer" in latest.outcome || latest.outcome.text) || view.phase === "hide") return null;
    const { move, outcome } = latest;
    const { seat } = events.findLast((event) => ["ask", "name", "say"].includes(event.move.move)) ?? latest;
    const question = outcome.text ?? (move.question ? this.box.texts.get(move.question) : [this.stones.mention(outcome.stone), "?"]);
    return [
      h("span", { class: `pawn seat-${seat}` }), h("span", { class: "bubble" }, question),
      "answer" in outcome && verdict(outcome.answer, "yes", "no"),
      outcome.refused && h("span", { class: "tag" }, say("rejected")),
    ];
  }

  matchingCaption(view, events) {
    const token = (position) => this.stones.token(view.stones[position]);
    const reason = view.last_reason;
    const judged = events.findLast(({ outcome }) => "accepted" in outcome)?.outcome;
    const partner = view.phase !== "over" && view.variant === "together" ? view.shown : null;
    return [
      partner !== null && h("span", { class: "shown", title: say("shown") }, this.stones.mention(view.stones[partner])),
      reason && h("span", { class: "reason" },
        h("span", { class: `pawn seat-${reason.seat}` }), reason.stones.map(token),
        h("span", { class: "bubble" }, this.box.texts.get(reason.question)),
        reason.accepted && h("span", { class: "tag yes" }, "✓"),
        reason.accepted === false && h("span", { class: "tag no" }, "✗", h("span", { class: "flaw" }, " ", flawOf(judged)))),
    ];
  }

  ballot(view) {
    const [question, yes, no] = view.kept ? ["vote reason", "accept", "reject"] : ["vote stones", "remove", "spare"];
    const button = (key, ballot) =>
      h("button", { id: `vote-${ballot ? "yes" : "no"}`, onclick: () => this.play({ move: "vote", yes: ballot }) }, say(key));
    const positions = view.kept ? view.last_reason.stones : view.at_stake;
    return h("div", { class: "ballot" },
      h("h3", {}, say(question)),
      h("p", {}, positions.map((position) => this.stones.mention(view.stones[position]))),
      h("div", { class: "buttons" }, button(yes, true), button(no, false)),
      h("small", {}, say(`${question} tie`)));
  }
}

function verdict(isYes, yes, no) {
  return h("span", { class: `tag ${isYes ? "yes" : "no"}` }, say(isYes ? yes : no));
}

/** The stone that a seat's pick must go with; undefined for the introduction's first pick. */
function partnerOf(view, seat) {
  return view.shown ?? view.kept[seat][0];
}
