"""What came of a move of LogoFix, worked out from one seat's views, and that in words."""

from typing import Any

from ....encoding import Move, View
from ....languages import printable
from ....play.hosts import by_seat
from ....rendering.words import Phrases, joined, player_name
from ..game import LogoFix
from ..open_questions.words import OPEN_MOVES
from ..open_questions.words import say as open_say
from ..rules.facts import MIDDLE
from .commentary import say as word_for

Outcome = dict[str, Any]

_say = Phrases(
    {
        "removed": (
            "The vote: a majority takes away {stones}.",
            "Abstimmung: Eine Mehrheit nimmt weg: {stones}.",
        ),
        "spared": (
            "The vote spares {stones}: there was no majority for taking away, and a tie spares.",
            "Die Abstimmung verschont {stones}: Es gab keine Mehrheit fürs Wegnehmen, und "
            "Gleichstand verschont.",
        ),
        "found": ("{player} finds the chip: {stone}", "{player} findet den Chip: {stone}"),
        "round won": ("Round {round} goes to {player}.", "Runde {round} geht an {player}."),
        "round tied": (
            "Round {round} is a tie: no point.",
            "Runde {round} endet gleich: kein Punkt.",
        ),
        "tally": ("Red chips: {red}. Points: {points}", "Rote Chips: {red}. Punkte: {points}"),
        "voted for": (
            "The vote: a majority accepts the reason.",
            "Abstimmung: Eine Mehrheit erkennt die Begründung an.",
        ),
        "voted against": (
            "The vote: no majority accepts the reason, and a tie rejects it.",
            "Abstimmung: Keine Mehrheit erkennt die Begründung an, und Gleichstand lehnt ab.",
        ),
        "untrue": ("The reason is not true of: {stones}.", "Das trifft nicht zu auf: {stones}."),
        "too broad": (
            "The reason fits too many stones: {count} of the 50, and at most 25 may fit.",
            "Das passt auf zu viele Steine: auf {count} der 50, und höchstens 25 sind erlaubt.",
        ),
        "ran out": (
            "The stones have run out, so the most stones win.",
            "Die Steine sind ausgegangen, also gewinnen die meisten Steine.",
        ),
    }
)


def outcome_of(game: LogoFix, move: Move, before: View, after: View) -> Outcome:
    # A later deal puts another stone at that position.
    named = {"stone": before["stones"][move["position"]]} if "position" in move else {}
    if game.is_matching:
        return named | _matching_outcome(game, move["move"], after)
    return named | _asking_outcome(move, before, after)


def too_broad(game: LogoFix, view: View) -> dict[str, int]:
    """L12: the questions that are true of more than half of the stones, and of how many."""
    catalogue = game.catalogue
    counts = catalogue.ruling[[catalogue.stones.index(id) for id in view["stones"]]].sum(axis=0)
    pairs = zip(catalogue.questions, counts.tolist(), strict=True)
    return {question: count for question, count in pairs if 2 * count > MIDDLE}


def _matching_outcome(game: LogoFix, kind: str, after: View) -> Outcome:
    if kind == "pick" or after["phase"] == "vote":
        return {}
    reason = after["last_reason"]
    outcome = {"accepted": reason["accepted"], "question": reason["question"]}
    if kind == "vote":
        outcome["by_vote"] = True
    elif not reason["accepted"]:
        outcome |= _flaw(game, after, reason)
    if after["winners"] and max(after["points"]) < after["goal"]:
        outcome["ran_out"] = True
    return outcome


def _flaw(game: LogoFix, view: View, reason: dict[str, Any]) -> Outcome:
    catalogue, question = game.catalogue, reason["question"]
    noes = catalogue.clear_no if game.config.disputes == "vote" else ~catalogue.ruling
    column = noes[:, catalogue.questions.index(question)]
    pair = [view["stones"][position] for position in reason["stones"]]
    if untrue := [id for id in pair if column[catalogue.stones.index(id)]]:
        return {"untrue": untrue}
    return {"too_broad": too_broad(game, view)[question]}


def _asking_outcome(move: Move, before: View, after: View) -> Outcome:
    kind, outcome = move["move"], Outcome()
    is_found = after["phase"] in ("hide", "over")
    if kind in OPEN_MOVES:
        outcome |= _open_outcome(move, before, after)
    if kind in ("ask", "name"):
        outcome["answer"] = after["last_answer"]
    if kind == "vote" and after["phase"] != "vote":
        outcome["removed"] = is_found or after["remaining"] != before["remaining"]
        outcome["at_stake"] = [before["stones"][position] for position in before["at_stake"]]
    return outcome | (_finding(before, after) if is_found else {})


def _open_outcome(move: Move, before: View, after: View) -> Outcome:
    text, pending = move.get("text") or before["pending"]["text"], after["pending"]
    if move["move"] == "object":  # the answer came with the ruling
        return {}
    if pending:
        return {key: pending[key] for key in ("text", "answer") if key in pending}
    if after["refused"]:
        return {"text": text, "refused": after["refused"][-1]["reason"]}
    return {"text": text, "answer": after["last_answer"]}


def _finding(before: View, after: View) -> Outcome:
    last = after["stones"][after["remaining"][0]]
    found = after["last_found"] or {"seat": after["asker"], "stone": last}
    if after["variant"] != "duel":
        return {"found": found}
    red_chips = list(before["red_chips"])  # a new round has already taken them back
    red_chips[found["seat"]] += not after["last_answer"]
    outcome = {"found": found, "red_chips": red_chips}
    if after["round"] != before["round"] or after["phase"] == "over":
        gains = (seat for seat, old in enumerate(before["points"]) if after["points"][seat] > old)
        winner = next(gains, None)
        outcome["ended"] = {"round": before["round"], "winner": winner, "points": after["points"]}
    return outcome


def movers_words(outcome: Outcome, language: str) -> str:
    parts = []
    if "answer" in outcome:
        parts.append(word_for("yes" if outcome["answer"] else "no", language))
    if outcome.get("refused") == "split":  # any other reason is part of the move
        parts.append(open_say("refused", language, reason=open_say("split", language)))
    if "accepted" in outcome and "by_vote" not in outcome:
        parts.append(word_for("accepted" if outcome["accepted"] else "rejected", language))
    return joined(*parts)


def table_lines(game: LogoFix, outcome: Outcome, language: str) -> list[str]:
    lines = []

    def add(key: str, **fields: object) -> None:
        lines.append(_say(key, language, **fields))

    def names(*ids: str) -> str:
        return joined(*(printable(game.catalogue.stone_name(id, language)) for id in ids))

    if "removed" in outcome:
        add("removed" if outcome["removed"] else "spared", stones=names(*outcome["at_stake"]))
    if found := outcome.get("found"):
        add("found", player=player_name(found["seat"], language), stone=names(found["stone"]))
    if ended := outcome.get("ended"):
        if ended["winner"] is None:
            add("round tied", round=ended["round"] + 1)
        else:
            add(
                "round won", round=ended["round"] + 1, player=player_name(ended["winner"], language)
            )
        red, points = by_seat(outcome["red_chips"], language), by_seat(ended["points"], language)
        add("tally", red=red, points=points)
    if "by_vote" in outcome:
        add("voted for" if outcome["accepted"] else "voted against")
    if "untrue" in outcome:
        add("untrue", stones=names(*outcome["untrue"]))
    if "too_broad" in outcome:
        add("too broad", count=outcome["too_broad"])
    if "ran_out" in outcome:
        add("ran out")
    return lines
