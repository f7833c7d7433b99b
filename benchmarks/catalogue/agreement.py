"""Compare the built-in catalogue with people's ratings in Intel-218.

    python benchmarks/catalogue/agreement.py intel218.csv [--differences]

The ratings, from 1 (no) to 5 (yes), were collected by Dean Pomerleau on Mechanical Turk.
A cell counts if it is clear on both sides. In Intel-218, that is any rating but 3.
"""

import argparse
import sys
from dataclasses import dataclass, replace

import numpy as np
from logikato.errors import LogikatoError
from logikato.games.logofix.catalogue.files import load_catalogue
from logikato.games.logofix.catalogue.model import Catalogue

REQUIRED_AGREEMENT = 0.93
REQUIRED_CELLS = 1_500

# Only questions of the same meaning. Stones are matched by their English name.
SAME_QUESTIONS = {
    "animal": "IS IT AN ANIMAL?",
    "mammal": "IS IT A MAMMAL?",
    "insect": "IS IT AN INSECT?",
    "fruit": "IS IT A FRUIT?",
    "vehicle": "IS IT A VEHICLE?",
    "wear": "DO YOU WEAR IT?",
    "furniture": "IS IT FURNITURE?",
    "tool": "IS IT A TOOL?",
    "building": "IS IT A BUILDING?",
    "alive": "IS IT ALIVE?",
    "grows": "DOES IT GROW?",
    "man_made": "IS IT MANMADE?",
    "legs": "DOES IT HAVE LEGS?",
    "wings": "DOES IT HAVE WINGS?",
    "tail": "DOES IT HAVE A TAIL?",
    "face": "DOES IT HAVE A FACE?",
    "lays_eggs": "DOES IT LAY EGGS?",
    "hunts": "IS IT A PREDATOR?",
    "flies": "CAN IT FLY?",
    "swims": "CAN IT SWIM?",
    "jumps": "CAN IT JUMP?",
    "fast": "IS IT FAST?",
    "leaves": "DOES IT HAVE LEAVES?",
    "seeds": "DOES IT HAVE SEEDS?",
    "groups": "DOES IT LIVE IN GROUPS?",
    "bigger_than_car": "IS IT BIGGER THAN A CAR?",
    "taller_than_person": "IS IT TALLER THAN A PERSON?",
    "fits_in_hand": "CAN YOU HOLD IT IN ONE HAND?",
    "soft": "IS IT SOFT?",
    "round": "IS IT ROUND?",
    "flat": "IS IT FLAT?",
    "hollow": "IS IT HOLLOW?",
    "pointed": "IS IT POINTED / SHARP?",
    "shiny": "IS IT SHINY?",
    "corners": "DOES IT HAVE CORNERS?",
    "see_through": "CAN YOU SEE THROUGH IT?",
    "fragile": "IS IT FRAGILE?",
    "hot": "IS IT HOT?",
    "cold": "IS IT COLD?",
    "metal": "IS IT MADE OF METAL?",
    "wood": "IS IT MADE OF WOOD?",
    "plastic": "IS IT MADE OF PLASTIC?",
    "glass": "IS PART OF IT MADE OF GLASS?",
    "wheels": "DOES IT HAVE WHEELS?",
    "electricity": "DOES IT USE ELECTRICITY?",
    "opens": "DOES IT OPEN?",
    "household": "WOULD YOU FIND IT IN A HOUSE?",
    "school": "WOULD YOU FIND IT IN A SCHOOL?",
    "outdoors": "IS IT USUALLY OUTSIDE?",
    "farm": "WOULD YOU FIND IT ON A FARM?",
    "zoo": "WOULD YOU FIND IT IN A ZOO?",
    "forest": "WOULD YOU FIND IT IN THE FOREST?",
    "sky": "WOULD YOU FIND IT IN THE SKY?",
    "play": "CAN YOU PLAY WITH IT?",
    "sport": "IS IT USED IN SPORTS?",
    "eat": "CAN YOU EAT IT?",
    "ride": "CAN YOU RIDE ON/IN IT?",
    "go_inside": "COULD YOU FIT INSIDE IT?",
    "sound": "DOES IT MAKE A SOUND?",
    "dangerous": "IS IT DANGEROUS?",
    "smell": "DOES IT SMELL GOOD?",
    "writing": "DOES IT HAVE WRITING ON IT?",
}


@dataclass(frozen=True)
class Comparison:
    """How many stones both catalogues have, and what they say in the cells that count."""

    stones: int
    cells: int
    yes_from_people: int
    differences: list[tuple[str, str, bool]]  # Stone, question and our ruling.

    @property
    def agreement(self) -> float:
        """The share of those cells in which the two agree."""
        return 1 - len(self.differences) / self.cells


def compare(ours: Catalogue, people: Catalogue) -> Comparison:
    """Compare the rulings of `ours` with those of `people`, where both are clear."""
    their_rows = {name.casefold(): row for row, name in enumerate(people.stones)}
    shared = [row for row, stone in enumerate(ours.stones) if ours.stone_name(stone) in their_rows]
    ours = replace(
        ours, stones=tuple(ours.stones[row] for row in shared), agreement=ours.agreement[shared]
    )
    missing = set(SAME_QUESTIONS.values()) - set(people.questions)
    if missing:
        raise LogikatoError(f"this is not Intel-218: it lacks the question {min(missing)!r}")
    questions = list(SAME_QUESTIONS)
    our_cells = np.s_[:, [ours.questions.index(question) for question in questions]]
    their_cells = np.ix_(
        [their_rows[ours.stone_name(stone)] for stone in ours.stones],
        [people.questions.index(question) for question in SAME_QUESTIONS.values()],
    )
    clear = ~ours.disputed[our_cells] & ~people.disputed[their_cells]
    our_yes = ours.ruling[our_cells]
    their_yes = people.ruling[their_cells]
    differences = [
        (ours.stones[row], questions[column], bool(our_yes[row, column]))
        for column, row in np.argwhere((clear & (our_yes != their_yes)).T)
    ]
    return Comparison(
        len(ours.stones), int(clear.sum()), int((clear & their_yes).sum()), differences
    )


def main() -> int:
    parser = argparse.ArgumentParser(description="Compare the catalogue with Intel-218.")
    parser.add_argument("ratings", help="Intel-218 as a table: a row for each noun")
    parser.add_argument("--differences", action="store_true", help="list the cells that differ")
    arguments = parser.parse_args()
    try:
        result = compare(load_catalogue(), load_catalogue(arguments.ratings, scale="1-5"))
    except LogikatoError as error:
        parser.error(str(error))
    if arguments.differences:
        for stone, question, ruling in result.differences:
            print(f"{question}, {stone}: the catalogue says {'yes' if ruling else 'no'}")
    missed = sum(not ruling for _, _, ruling in result.differences)
    print(f"{result.stones} shared stones, {len(SAME_QUESTIONS)} shared questions")
    print(f"agreement: {result.agreement:.2%} on {result.cells:,} cells that are clear in both")
    print(f"always answering no would score {1 - result.yes_from_people / result.cells:.2%}")
    print(
        f"of people's {result.yes_from_people:,} yeses, "
        f"the catalogue shares {1 - missed / result.yes_from_people:.2%}"
    )
    return int(result.agreement < REQUIRED_AGREEMENT or result.cells < REQUIRED_CELLS)


if __name__ == "__main__":
    sys.exit(main())
