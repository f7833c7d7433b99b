"""How well does the question box find the catalogue's question for an everyday one?

    python benchmarks/catalogue/question_box.py [--misses]

The questions in everyday_questions.csv are model-written and model-labelled, and the box was not
tuned on them. A row's `equal` is the catalogue's question with the same meaning, and its `opposite`
the one that it negates. The box is "certain" if it would ask its first suggestion right away.
"""

import argparse
import csv
from collections import Counter, defaultdict
from pathlib import Path

from logikato.cli.options import print_table
from logikato.encoding import Position, load_game
from logikato.play.hosts import Typed, host_of

QUESTIONS = Path(__file__).with_name("everyday_questions.csv")


def findings(row: dict[str, str], reply: Typed) -> dict[str, bool]:
    """Return which of the things that are counted hold for the box's `reply` to `row`."""
    suggested = [] if reply.refusal else [move.get("question") for move in reply.moves]
    is_first = row["equal"] in suggested[:1]
    return {
        "questions": True,
        "with an equal": bool(row["equal"]),
        "equal comes first": is_first,
        "equal is certain": is_first and reply.certain,
        "certain with another meaning": reply.certain and not is_first,
        "with an opposite": bool(row["opposite"]),
        "opposite comes first": row["opposite"] in suggested[:1],
        "missed": not is_first and (reply.certain or bool(row["equal"])),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--misses", action="store_true", help="list them")
    options = parser.parse_args()
    game = load_game("logofix-solo")
    host = host_of(game)
    view = Position(game, 0).view()
    counts = defaultdict(Counter)
    for row in csv.DictReader(QUESTIONS.read_text(encoding="utf-8-sig").splitlines()):
        found = findings(row, host.typed_moves(row["text"], view, row["language"]))
        for name, holds in found.items():
            counts[name][row["language"]] += holds
        if found["missed"] and options.misses:
            print("missed:", *row.values(), sep=" | ")
    rows = [(name, count["en"], count["de"], count.total()) for name, count in counts.items()]
    print_table("The question box", ("", "en", "de", "all"), rows)


if __name__ == "__main__":
    main()
