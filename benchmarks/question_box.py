"""How well the question box understands everyday questions, and how fast it is.

python benchmarks/question_box.py [--misses]

Both sets of questions are model-written and model-labelled; the second was written once the box was
finished, without sight of its wordings or replies. `equal` is the catalogue's question with the
same meaning, and `opposite` the one that a row negates.
"""

import argparse
import csv
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np
from logikato import load_catalogue
from logikato.encoding import Position, load_game
from logikato.games.logofix.catalogue.files import save_catalogue
from logikato.games.logofix.catalogue.model import MAX_QUESTIONS, Catalogue
from logikato.play.hosts import host_of
from logikato.play.limits import MAX_TYPED_LENGTH

SETS = [Path(__file__).with_name(f"everyday_questions{end}.csv") for end in ("", "_2")]
FRAMES = (
    *("Is it heavier than a {en}?", "Is it older than a {en}?", "Would it fit into a {en}?"),
    *("Can you find it near a {en}?", "Does it smell like a {en}?", "Is it as loud as a {en}?"),
    *("Does it cost more than a {en}?", "Can you carry it with a {en}?"),
    *("Ist es schwerer als {de}?", "Ist es älter als {de}?", "Passt es in {de}?"),
    *("Findet man es bei {de}?", "Riecht es wie {de}?", "Ist es so laut wie {de}?"),
    *("Kostet es mehr als {de}?", "Kann man es mit {de} tragen?"),
)


def read_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def understanding(rows):
    """Counts by language, and the rows that were missed or wrongly certain."""
    game = load_game("logofix-solo")
    host, view, counts, misses = host_of(game), Position(game, 0).view(), Counter(), []
    for row in rows:
        typed = host.typed_moves(row["text"], view, row["language"])
        found = [] if typed.refusal else [move.get("question") for move in typed.moves]
        is_first = found[:1] == [row["equal"]]
        facts = {
            "questions": True,
            "with an equal": row["equal"],
            "equal comes first": is_first,
            "equal among the first three": row["equal"] in found[:3],
            "equal is certain": is_first and typed.certain,
            "certain with another meaning": typed.certain and not is_first,
            "with an opposite": row["opposite"],
            "opposite comes first": found[:1] == [row["opposite"]],
        }
        for key, holds in facts.items():
            counts[key, row["language"]] += bool(holds)
        if (row["equal"] or typed.certain) and not is_first:
            misses.append((row["text"], row["equal"], found[:3], typed.certain))
    return counts, misses


def largest_catalogue():
    """The built-in questions, and many more that share most of their words."""
    built_in = load_catalogue()
    names = [built_in.stone_names[stone] for stone in built_in.stones]
    texts = [built_in.question_text(id) for id in built_in.questions]
    texts += [frame.format(**name) for name in names for frame in FRAMES]
    agreement = np.random.default_rng(0).integers(2, size=(len(names), MAX_QUESTIONS))
    return Catalogue(built_in.stones, tuple(texts[:MAX_QUESTIONS]), agreement)


def reply_times(rows):
    """CPU time for each beginning of each text that ends a word, and for the longest texts."""
    with tempfile.TemporaryDirectory() as folder:
        save_catalogue(largest_catalogue(), path := Path(folder, "large.csv"))
        game = load_game("logofix-solo", catalogue=path)
    assert len(game.catalogue.questions) == MAX_QUESTIONS
    started = time.process_time()
    host, view = host_of(game), Position(game, 0).view()
    print(f"indexing {MAX_QUESTIONS:,} questions, once: {time.process_time() - started:.1f} s")
    words = [row["text"].split() for row in rows]
    texts = [" ".join(each[:count]) for each in words for count in range(1, len(each) + 1)]
    many = game.catalogue.questions
    longest = [" and ".join(many[n::97])[:MAX_TYPED_LENGTH] for n in range(20)]
    for name, group in (("everyday texts", texts), (f"{MAX_TYPED_LENGTH} characters", longest)):
        times = []
        for text in group:
            started = time.process_time()
            host.typed_moves(text, view, "en")
            times.append(1000 * (time.process_time() - started))
        print(f"{name}, {len(times)}: median {np.median(times):.1f} ms, most {max(times):.1f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--misses", action="store_true", help="list them")
    listing = parser.parse_args().misses
    for path in SETS:
        counts, misses = understanding(read_rows(path))
        print(f"{path.name:30}{'en':>5}{'de':>5}{'all':>5}")
        for key in dict.fromkeys(key for key, _ in counts):
            english, german = counts[key, "en"], counts[key, "de"]
            print(f"{key:30}{english:5}{german:5}{english + german:5}")
        for miss in misses if listing else ():
            print(*miss, sep=" | ")
    reply_times([row for path in SETS for row in read_rows(path)])


if __name__ == "__main__":
    main()
