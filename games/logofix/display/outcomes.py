"""What came of a move of LogoFix, worked out from one seat's views before and after it.

Besides the `results` that `play.hosts.Outcome` describes, an outcome may have:

    stone        the id of the stone that the move names, since a new deal moves it
    answer       the answer to a question, or to the naming of a stone
    text         a question in own words, also for the move that rules on it
    refused      why that question was refused
    accepted     whether a reason was accepted without a vote
    flaw         why a reason was rejected: "untrue", "too broad" or "outvoted"
    found        the id of the stone under which the chip was found
    red_chips    with `found`, each seat's red chips before a new round takes them back
"""

from ....encoding import Move, View
from ....play.hosts import Outcome, Sentence, sentence
from ..game import LogoFix
from ..rules.facts import MIDDLE


def outcome_of(game: LogoFix, move: Move, before: View, after: View) -> Outcome:
    """Return what came of `move`, given one seat's views before and after it."""
    if game.is_matching:
        outcome = _matching_outcome(game, move["move"], after)
    else:
        outcome = _asking_outcome(move, before, after)
    if "position" in move:
        outcome["stone"] = before["stones"][move["position"]]
    return outcome


def too_broad(game: LogoFix, view: View) -> dict[str, int]:
    """Return the questions that are true of too many stones to be a reason (L12), with how many."""
    catalogue = game.catalogue
    rows = [catalogue.stones.index(stone) for stone in view["stones"]]
    counts = zip(catalogue.questions, catalogue.ruling[rows].sum(axis=0).tolist(), strict=True)
    return {question: count for question, count in counts if 2 * count > MIDDLE}


def _matching_outcome(game: LogoFix, kind: str, after: View) -> Outcome:
    if kind == "pick" or after["phase"] == "vote":
        return {}
    question = after["last_reason"]["question"]
    accepted = after["last_reason"]["accepted"]
    outcome: Outcome = {} if kind == "vote" else {"accepted": accepted}
    results = []
    if kind == "vote" and accepted:
        results.append([sentence("reason voted for", question=question)])
    elif not accepted:
        outcome["flaw"], explanation = _flaw(game, kind, after)
        results.append([explanation | {"question": question}])
    if after["winners"] and max(after["points"]) < after["goal"]:
        results.append([sentence("ran out")])
    return outcome | {"results": results}


def _flaw(game: LogoFix, kind: str, view: View) -> tuple[str, Sentence]:
    """Why the view's last reason was rejected: the outcome's `flaw`, and the sentence for it."""
    if kind == "vote":
        return "outvoted", sentence("reason voted against")
    catalogue = game.catalogue
    reason = view["last_reason"]
    # Where a vote settles disputes, only a clear no makes a reason untrue.
    noes = catalogue.clear_no if game.config.disputes == "vote" else ~catalogue.ruling
    is_no = noes[:, catalogue.questions.index(reason["question"])]
    pair = [view["stones"][position] for position in reason["stones"]]
    untrue = [stone for stone in pair if is_no[catalogue.stones.index(stone)]]
    if untrue:
        return "untrue", sentence("reason untrue", stones=untrue)
    return "too broad", sentence(
        "reason too broad", count=too_broad(game, view)[reason["question"]]
    )


def _asking_outcome(move: Move, before: View, after: View) -> Outcome:
    kind = move["move"]
    is_found = after["phase"] in ("hide", "over")
    outcome: Outcome = {}
    results = []
    if kind in ("ask", "name"):
        outcome = {"answer": after["last_answer"]}
    elif kind in ("say", "rule", "refuse"):
        outcome = _own_words_outcome(move, before, after)
    elif kind == "vote" and after["phase"] != "vote":
        were_removed = is_found or after["remaining"] != before["remaining"]
        stones = [before["stones"][position] for position in before["at_stake"]]
        phrase = "stones removed" if were_removed else "stones spared"
        results.append([sentence(phrase, stones=stones)])
    if is_found:
        finder = before["asker"]
        # In solo the stone still lies there. Otherwise the view remembers it over the new deal.
        last_found = after["last_found"]
        stone = last_found["stone"] if last_found else after["stones"][after["remaining"][0]]
        red_chips = list(before["red_chips"])
        red_chips[finder] += not after["last_answer"]
        outcome |= {"found": stone, "red_chips": red_chips}
        line = [sentence("in round", round=before["round"] + 1)] if after["rounds"] > 1 else []
        results.append([*line, sentence("chip found", player=finder, stones=[stone])])
        results += _standings(before, after, red_chips)
    return outcome | {"results": results}


def _own_words_outcome(move: Move, before: View, after: View) -> Outcome:
    pending = after["pending"]
    if pending:
        return {key: pending[key] for key in ("text", "answer") if key in pending}
    text = move.get("text") or before["pending"]["text"]
    if after["refused"]:
        return {"text": text, "refused": after["refused"][-1]["reason"]}
    return {"text": text, "answer": after["last_answer"]}


def _standings(before: View, after: View, red_chips: list[int]) -> list[list[Sentence]]:
    """After a chip was found, the lines on a duel's round and on the match, if either is over."""
    is_over = after["phase"] == "over"
    is_match = after["rounds"] > 1
    if after["variant"] == "main" and is_over and is_match:
        return [[sentence("chips of match", chips_by_seat=after["chips"])]]
    if after["variant"] != "duel" or (after["round"] == before["round"] and not is_over):
        return []
    scorers = [seat for seat in (0, 1) if after["points"][seat] > before["points"][seat]]
    result = sentence("round won", player=scorers[0]) if scorers else sentence("round tied")
    lines = [[result, sentence("red chips of round", chips_by_seat=red_chips)]]
    if is_match:
        phrase = "points of match" if is_over else "points so far"
        lines.append([sentence(phrase, points_by_seat=after["points"])])
    return lines
