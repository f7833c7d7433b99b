// The caption above the stones: the latest question or reason, and what came of it.
import { h } from "../../core/dom.js";
import { say } from "./phrases.js";
import { answerTag, isMatching } from "./pieces.js";

/**
 * @param {object} view
 * @param {object[]} events The moves that led to it, the oldest first.
 * @param {import("./pieces.js").Pieces} pieces
 * @returns {?Array} The caption's content, if there is anything to show.
 */
export function caption(view, events, pieces) {
  if (!isMatching(view)) return view.phase === "hide" ? null : latestQuestion(events, pieces);
  const showsStone = view.variant === "together" && view.phase !== "over";
  const shown = { class: "shown", title: say("label shown") };
  return [
    showsStone && h("span", shown, pieces.mention(view.stones[view.shown])),
    view.last_reason && latestReason(view, events, pieces),
  ];
}

function latestQuestion(events, pieces) {
  const latest = events.findLast(({ move }) => move.move !== "vote" && move.move !== "object");
  if (!latest || latest.move.move === "hide") return null;
  const { move, outcome } = latest;
  // The latest move may be the hider's ruling on a question that another seat has asked.
  const asking = events.findLast((event) => ["ask", "name", "say"].includes(event.move.move));
  const question =
    move.move === "name"
      ? [pieces.mention(outcome.stone), "?"]
      : pieces.question({ text: outcome.text, question: move.question });
  return [
    h("span", { class: `pawn seat-${(asking ?? latest).seat}` }),
    h("span", { class: "bubble" }, question),
    "answer" in outcome && answerTag(outcome.answer),
    outcome.refused && h("span", { class: "tag" }, say("rejected")),
  ];
}

function latestReason(view, events, pieces) {
  const reason = view.last_reason;
  return h(
    "span",
    { class: "reason" },
    h("span", { class: `pawn seat-${reason.seat}` }),
    reason.stones.map((position) => pieces.token(view.stones[position])),
    h("span", { class: "bubble" }, pieces.question(reason)),
    reason.accepted === true && h("span", { class: "tag yes" }, "✓"),
    reason.accepted === false && h("span", { class: "tag no" }, "✗", latestFlaw(events)),
  );
}

function latestFlaw(events) {
  const { flaw } = events.findLast(({ outcome }) => outcome.flaw).outcome;
  return h("span", { class: "flaw" }, " ", say(`flaw ${flaw}`));
}
