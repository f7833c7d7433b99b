"""How well the question box understands everyday questions, and how fast it is.

python benchmarks/question_box.py [--misses]

All sentences are model-written and model-labelled. Of each pair of files, the second was written
once the box was finished, and the box was not tuned on it.

In `everyday_questions`, `equal` is the catalogue's question with the same meaning, and `opposite`
the one that a row negates. In `tricky_sentences`, what is `expected` depends on the `kind`:

- reason: a statement about two stones. It is the question that it means, or nothing.
- subject: it is the question that has the same verb, but another subject.
- stone: it is the stone that is named, which is forbidden only if that is on the table.
- colour: it is "colour" if the sentence asks for one, and nothing if the colour is part of a name.
"""

import argparse
import csv
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from logikato import load_catalogue
from logikato.encoding import Position, load_game
from logikato.games.logofix.catalogue.files import save_catalogue
from logikato.games.logofix.catalogue.model import MAX_QUESTIONS, Catalogue
from logikato.games.logofix.display import PHRASES
from logikato.play.hosts import host_of
from logikato.play.limits import MAX_TYPED_LENGTH

EVERYDAY = ("everyday_questions.csv", "everyday_questions_2.csv")
TRICKY = ("tricky_sentences.csv", "tricky_sentences_2.csv")
FRAMES = (
    *("Is it heavier than a {en}?", "Is it older than a {en}?", "Would it fit into a {en}?"),
    *("Can you find it near a {en}?", "Does it smell like a {en}?", "Is it as loud as a {en}?"),
    *("Does it cost more than a {en}?", "Can you carry it with a {en}?"),
    *("Ist es schwerer als {de}?", "Ist es älter als {de}?", "Passt es in {de}?"),
    *("Findet man es bei {de}?", "Riecht es wie {de}?", "Ist es so laut wie {de}?"),
    *("Kostet es mehr als {de}?", "Kann man es mit {de} tragen?"),
)


def read_rows(name):
    with Path(__file__).with_name(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def everyday_facts(row):
    """Return what holds for the box's reply to an everyday question, and whether it is a miss."""
    game = load_game("logofix-solo")
    typed = host_of(game).typed_moves(row["text"], Position(game, 0).view(), row["language"])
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
    return facts, (row["equal"] or typed.certain) and not is_first


def tricky_facts(row):
    """Return whether the box treats a tricky sentence as expected, and whether it is a miss."""
    language, kind, text, expected = row.values()
    game = load_game("logofix-solo")
    view = Position(game, 0).view()

    def reply(**changes):
        return host_of(game).typed_moves(text, view | changes, language)

    typed = reply()
    found = [move.get("question") for move in typed.moves]
    certain = found[0] if typed.certain else ""
    if kind == "reason":
        is_right = certain == expected
    elif kind == "subject":
        notes = dict(zip(found, typed.differences, strict=False))
        note = notes.get(expected, {}).get("note", "")
        is_right = not certain and PHRASES[language]("differs subject") in note
    elif kind == "stone":
        others = [stone for stone in game.catalogue.stones if stone != expected][:25]
        is_right = (
            reply(stones=[expected, *others[1:]]).refusal and not reply(stones=others).refusal
        )
    else:
        is_right = bool(typed.refusal) == bool(expected)
    facts = {
        f"{kind}s": True,
        f"{kind}s treated rightly": is_right,
        "certain with another meaning": certain and not is_right,
    }
    return facts, not is_right


def report(name, facts_of, list_misses):
    """Print the counts of a file's facts, by language."""
    counts = defaultdict(Counter)
    for row in read_rows(name):
        facts, is_miss = facts_of(row)
        for fact, holds in facts.items():
            counts[fact][row["language"]] += bool(holds)
        if is_miss and list_misses:
            print("missed:", *row.values(), sep=" | ")
    print(f"{name:30}{'en':>5}{'de':>5}{'all':>5}")
    for fact, count in counts.items():
        print(f"{fact:30}{count['en']:5}{count['de']:5}{count.total():5}")


def largest_catalogue():
    """The built-in questions, and many more that share most of their words."""
    built_in = load_catalogue()
    names = [built_in.stone_names[stone] for stone in built_in.stones]
    texts = [built_in.question_text(question) for question in built_in.questions]
    texts += [frame.format(**name) for name in names for frame in FRAMES]
    agreement = np.random.default_rng(0).integers(2, size=(len(names), MAX_QUESTIONS))
    return Catalogue(built_in.stones, tuple(texts[:MAX_QUESTIONS]), agreement)


def reply_times(rows):
    """Print the CPU time for each beginning of each text, and for the longest texts."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "large.csv")
        save_catalogue(largest_catalogue(), path)
        game = load_game("logofix-solo", catalogue=path)
    questions = game.catalogue.questions
    assert len(questions) == MAX_QUESTIONS
    view = Position(game, 0).view()
    started = time.process_time()
    host = host_of(game)
    print(f"indexing {MAX_QUESTIONS:,} questions, once: {time.process_time() - started:.1f} s")
    sentences = [row["text"].split() for row in rows]
    beginnings = [" ".join(words[: end + 1]) for words in sentences for end in range(len(words))]
    longest = [" and ".join(questions[first::97])[:MAX_TYPED_LENGTH] for first in range(20)]
    for name, texts in {"everyday texts": beginnings, "the longest texts": longest}.items():
        times = []
        for text in texts:
            started = time.process_time()
            host.typed_moves(text, view, "en")
            times.append(1000 * (time.process_time() - started))
        print(f"{name}, {len(times)}: median {np.median(times):.1f} ms, most {max(times):.1f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--misses", action="store_true", help="list them")
    options = parser.parse_args()
    for name in EVERYDAY:
        report(name, everyday_facts, options.misses)
    for name in TRICKY:
        report(name, tricky_facts, options.misses)
    reply_times([row for name in EVERYDAY for row in read_rows(name)])


if __name__ == "__main__":
    main()
