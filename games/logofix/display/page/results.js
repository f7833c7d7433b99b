// What a move has settled for the whole table, a line for each thing.
import { h } from "../../core/dom.js";
import { say } from "./words.js";

/** `mention(id)` shows a stone, `questions` has the questions' texts by id. */
export function resultLines({ outcome }, { me, nameOf, bySeat, mention, questions }) {
  const list = (ids) => ids.map((id, index) => [index > 0 && ", ", mention(id)]);
  const { found, ended } = outcome;
  const reason = outcome.question && h("q", {}, questions.get(outcome.question));
  return [
    "removed" in outcome && say(outcome.removed ? "were removed" : "were spared", { stones: list(outcome.at_stake) }),
    found && say(found.seat === me ? "you found" : "found", { name: nameOf(found.seat), stone: mention(found.stone) }),
    ended && [
      ended.winner === null ? say("round tied", { round: ended.round + 1 }) : say("round won", { round: ended.round + 1, name: nameOf(ended.winner) }),
      " ", say("tally", { red: bySeat(outcome.red_chips), points: bySeat(ended.points) }),
    ],
    outcome.by_vote && say(outcome.accepted ? "voted for" : "voted against", { reason }),
    outcome.untrue && say("untrue", { reason, stones: list(outcome.untrue) }),
    outcome.too_broad && say("too broad", { reason, count: outcome.too_broad }),
    outcome.ran_out && say("ran out"),
  ].filter(Boolean);
}

/** Why a reason was rejected, in a few words. */
export function flawOf(outcome) {
  return say((outcome.untrue && "flaw untrue") || (outcome.too_broad && "flaw too broad") || "flaw outvoted");
}
