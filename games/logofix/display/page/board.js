// LogoFix's board: the stones, and beside them the question box, a ballot or a ruling.
// screens/stage.js says what a board's methods are for.
import { fill, h } from "../../core/dom.js";
import { focusIsFree, leadFocus } from "../../core/keys.js";
import { resultLines } from "../../core/results.js";
import { scrolling } from "../../core/scrolling.js";
import { caption } from "./captions.js";
import { say } from "./phrases.js";
import { answerTag, isMatching, Pieces, verdictTag } from "./pieces.js";
import { QuestionBox } from "./question_box.js";
import { Ruling } from "./ruling.js";
import { Stones } from "./stones.js";

const REASONS_PER_PLAYER = 2; // In the introduction.
const PAUSE_MILLISECONDS = 800;
const READING_MILLISECONDS = 1900;

/**
 * @param {object} options What the stage gives every board.
 * @returns {Board}
 */
export function createBoard(options) {
  return new Board(options);
}

class Board {
  constructor({ materials, me, nameOf, bySeat, notes, play, search }) {
    const pieces = new Pieces(materials);
    const fields = {
      stones: (ids) => pieces.mentions(ids),
      question: (question) => pieces.quoted({ question }),
    };
    this.pieces = pieces;
    this.wording = { say, me, nameOf, bySeat, fields };
    this.play = play;
    this.stones = new Stones(pieces, (position) => this.clickStone(position));
    this.ruling = new Ruling({ notes, play, onChange: () => this.showMarks() });
    this.box = new QuestionBox({
      pieces,
      notes,
      search,
      onChoose: play,
      onPreview: (facts) => this.stones.preview(facts),
    });
    this.caption = scrolling(h("div", { class: "caption" }));
    const stonesArea = scrolling(h("div", { class: "stones-area" }, this.stones.element));
    this.main = h("div", { class: "spread" }, this.caption, stonesArea);
    this.asked = scrolling(h("section", { class: "asked", "aria-label": say("label asked") }));
    this.deciding = h("section", { class: "deciding" });
    this.side = [this.deciding, this.asked];
  }

  // What the stage calls.

  show(view, { legal, facts, cautions, events, marks }) {
    const takesFocus = legal.length > 0 && focusIsFree(this.main, this.deciding);
    this.view = view;
    this.stones.show(view, legal, marks);
    fill(this.caption, caption(view, events, this.pieces));
    const answered = (entry) => [this.pieces.question(entry), "\u00a0", answerTag(entry.answer)];
    fill(
      this.asked,
      view.asked.map((entry) => h("span", {}, answered(entry))),
    );

    const task = legal.length > 0 ? view.phase : "wait";
    if (task === "ask" || task === "reason") {
      this.box.open(view, legal, facts, cautions.too_broad);
      // Putting the box in anew would take the focus from it.
      if (!this.box.element.isConnected) fill(this.deciding, this.box.element);
    } else if (task === "judge" || task === "object") {
      this.ruling.open(view, legal);
      fill(this.deciding, this.ruling.element);
    } else {
      fill(this.deciding, task === "vote" && this.ballot(view));
    }
    if (takesFocus) {
      leadFocus(this.deciding.querySelector("input, button") ?? this.main.querySelector(".open"));
    }
  }

  prompt(view) {
    const { phase, remaining, seat } = view;
    if (phase === "ask" && remaining.length === 2) return say("do name");
    if (phase !== "pick" && phase !== "reason")
      return say(`do ${phase}`, { count: remaining.length });
    // The stone that the player's pick must go with.
    const partner = view.shown ?? view.kept[seat][0];
    if (partner === undefined) return say("do first pick");
    const mention = (position) => this.pieces.mention(view.stones[position]);
    if (phase === "pick") return say("do pick", { stone: mention(partner) });
    return say("do reason", { first: mention(partner), second: mention(view.picks[seat]) });
  }

  standing(view, seat) {
    return isMatching(view) ? this.keptStones(view, seat) : chipsAndRole(view, seat);
  }

  describe(move, outcome, view) {
    return [
      this.deed(move, outcome.stone ?? view.stones[move.position]),
      " ",
      "answer" in outcome && answerTag(outcome.answer),
      "accepted" in outcome && verdictTag(outcome.accepted),
      outcome.refused && say("refused", { reason: say(`because ${outcome.refused}`) }),
    ];
  }

  propose(move, view) {
    if (move.question || move.text) return this.pieces.quoted(move);
    if (move.move === "vote") return say(`move ${ballotWord(view, move.yes)}`);
    return say(`move ${move.move}`, { stone: this.pieces.mention(view.stones[move.position]) });
  }

  results({ outcome }) {
    return resultLines(outcome, this.wording);
  }

  /** The next stones are already dealt, so the old deal's last position is made up from `before`. */
  ending(before, { outcome, view }) {
    if (!outcome.found || view.phase === "over") return null;
    return {
      ...before,
      phase: "over",
      to_move: null,
      remaining: [before.stones.indexOf(outcome.found)],
      at_stake: [],
      spared: [],
      pending: null,
      red_chips: outcome.red_chips,
      chips: view.chips,
      points: view.points,
    };
  }

  summary({ variant, red_chips, points, players }) {
    if (variant === "solo") return say("solo result", { count: red_chips[0] });
    const count = points.reduce((sum, accepted) => sum + accepted);
    return say("intro result", { count, all: REASONS_PER_PLAYER * players });
  }

  refused(move) {
    if (move.text) this.box.lookUp();
  }

  pause(event) {
    const outcome = event?.outcome ?? {};
    const hasVerdict = ["answer", "accepted", "refused"].some((key) => key in outcome);
    return hasVerdict || outcome.results?.length > 0 ? READING_MILLISECONDS : PAUSE_MILLISECONDS;
  }

  // The board's own parts.

  clickStone(position) {
    const { phase, pending } = this.view;
    if (pending) this.ruling.toggle(position);
    else this.play({ move: phase === "ask" ? "name" : phase, position });
  }

  showMarks() {
    const markClass = this.view.phase === "judge" ? "ticked" : "doubtful";
    this.stones.offerMarks(this.ruling.choices, this.ruling.marked, markClass);
  }

  /** A move that was made. `stone` is the id of its stone, unless that is secret. */
  deed(move, stone) {
    switch (move.move) {
      case "ask":
      case "reason":
      case "say":
        return this.pieces.quoted(move);
      case "rule":
        return say("did rule", { count: move.yes.length });
      case "refuse":
        return ""; // The outcome says it.
      case "object": {
        const count = move.positions.length;
        return say(count > 0 ? "did object" : "did not object", { count });
      }
      case "vote":
        if (!("yes" in move)) return say("did secret vote");
        return say(move.yes ? "did vote yes" : "did vote no");
      default:
        if (stone === undefined) return say("did secret hide");
        return say(`did ${move.move}`, { stone: this.pieces.mention(stone) });
    }
  }

  keptStones(view, seat) {
    const token = (position, state) => this.pieces.token(view.stones[position], state);
    const count = view.points[seat];
    const pick = view.picks[seat];
    return [
      view.variant === "together" ? say("of goal", { count, goal: view.goal }) : `✓ ${count}`,
      view.kept[seat].filter((position) => position !== pick).map((position) => token(position)),
      pick !== null && token(pick, "held"),
    ];
  }

  ballot(view) {
    const reason = view.last_reason;
    const key = reason ? "ballot reason" : "ballot stones";
    const positions = reason ? reason.stones : view.at_stake;
    const voters = reason ? view.players - 1 : view.players; // Nobody votes on their own reason.
    const mention = (position) => this.pieces.mention(view.stones[position]);
    const button = (id, yes) => {
      const onclick = () => this.play({ move: "vote", yes });
      return h("button", { id, onclick }, say(`button ${ballotWord(view, yes)}`));
    };
    return h(
      "div",
      { class: "ballot" },
      h("h3", {}, say(key, { question: reason && this.pieces.quoted(reason) })),
      scrolling(h("p", {}, positions.map(mention))),
      h("div", { class: "buttons" }, button("vote-yes", true), button("vote-no", false)),
      voters % 2 === 0 && h("small", {}, say(`${key} tie`)),
    );
  }
}

/** What a vote for or against does, as the phrases' keys name it. */
function ballotWord(view, yes) {
  if (isMatching(view)) return yes ? "accept" : "reject";
  return yes ? "remove" : "spare";
}

function chipsAndRole(view, seat) {
  const role = ["hider", "asker"].find((name) => view[name] === seat);
  const showsRole = role && view.phase !== "over" && view.players > 1;
  return [
    view.variant === "main"
      ? tally("chip", "chips", view.chips[seat])
      : tally("chip red", "red chips", view.red_chips[seat]),
    view.variant === "duel" && tally("star", "points", view.points[seat]),
    showsRole && h("i", { class: "role" }, say(role)),
  ];
}

/** A sign with the CSS class `sign`, and a number. The phrase `key` says what it counts. */
function tally(sign, key, count) {
  const label = say(key, { count });
  const attributes = { class: "tally", role: "img", title: label, "aria-label": label };
  return h("span", attributes, h("span", { class: sign }), count);
}
