"""Find the order in which LogoFix's `control` asks the built-in questions when facts are hidden.

python benchmarks/fit_control_questions.py games/logofix/agents/control_questions.yaml

The control asks the first question of its list that splits the remaining stones. Simulated
annealing looks for the list with the fewest noes on training deals, over all hiding places. It
makes one list for all stones, and one for the configs that keep some stones unseen.
"""

import argparse
from pathlib import Path

import numba
import numpy as np
import yaml
from logikato.encoding import load_game
from logikato.engine import Engine
from logikato.games.logofix.agents.control import greedy_question_list
from logikato.games.logofix.rules.facts import ALL_STONES, GRID
from logikato.games.logofix.solvers.splits import PLACES, splits_on
from logikato.rules.machine import count_bits

HEADER = "# Written by benchmarks/fit_control_questions.py. Released lists never change.\n"
FIRST_TEMPERATURE = 0.003  # In noes per game.
BORROWED_SHARE = 0.04  # Of the rulings; see `with_noise`.


@numba.njit
def total_noes(splits: np.ndarray, order: np.ndarray, start: int, stones: int) -> int:
    """Return the noes over all hiding places in `stones`, asking from `order[start]` on."""
    if count_bits(stones) <= 2:
        return count_bits(stones) - 1
    for place in range(start, len(order)):
        yes = splits[order[place]] & stones
        no = stones & ~yes
        if yes and no:
            after_yes = total_noes(splits, order, place + 1, yes)
            return after_yes + count_bits(no) + total_noes(splits, order, place + 1, no)
    raise ValueError("no question splits these stones")


@numba.njit
def mean_noes(deals: np.ndarray, order: np.ndarray) -> float:
    """Return the noes per game. `deals` has each question's yes-set for each deal."""
    total = 0
    for splits in deals:
        total += total_noes(splits, order, 0, ALL_STONES)
    return total / (GRID * len(deals))


def anneal(deals: np.ndarray, order: np.ndarray, steps: int) -> np.ndarray:
    """Improve `order` by moving one question at a time to another place."""
    random = np.random.default_rng(0)
    noes = mean_noes(deals, order)
    for temperature in np.geomspace(FIRST_TEMPERATURE, FIRST_TEMPERATURE / 300, steps):
        source, target = random.integers(len(order), size=2)
        candidate = np.insert(np.delete(order, source), target, order[source])
        candidate_noes = mean_noes(deals, candidate)
        if candidate_noes < noes + temperature * random.exponential():
            order = candidate
            noes = candidate_noes
    return order


def with_noise(rulings: np.ndarray, grids: np.ndarray) -> np.ndarray:
    """Return the splits of `grids`, with a few of their rulings taken from other dealt stones.

    A list that is fitted to the exact training stones does badly on unseen ones.
    """
    random = np.random.default_rng(0)
    borrowed = rulings[random.choice(np.unique(grids), grids.shape)]
    tables = np.where(random.random(borrowed.shape) < BORROWED_SHARE, borrowed, rulings[grids])
    is_separable = [len(np.unique(table, axis=0)) == GRID for table in tables]
    return (1 << PLACES).astype(np.int32) @ tables[is_separable]


def fit(stones: str, deal_count: int, steps: int) -> list[str]:
    """Return the best list of question ids that was found for the option `stones`."""
    game = load_game("logofix-hidden", stones=stones)
    grids = Engine.dealt(game, np.arange(2 * deal_count)).states["stones"][:, :GRID]
    deals, held_out = np.split(splits_on(game.catalogue, grids), 2)
    if stones == "training":
        deals = with_noise(game.catalogue.ruling, grids[:deal_count])
    yeses = game.catalogue.ruling[grids].sum(axis=(0, 1))
    order = anneal(deals, np.argsort(-yeses, kind="stable"), steps)
    greedy = greedy_question_list(game.catalogue.ruling[np.unique(grids)])
    print(
        f"{stones} stones, on other deals: {mean_noes(held_out, greedy):.3f} noes with the "
        f"greedy list, {mean_noes(held_out, order):.3f} after annealing"
    )
    return [game.catalogue.questions[column] for column in order]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the YAML file to write")
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--steps", type=int, default=30_000)
    options = parser.parse_args()
    lists = {stones: fit(stones, options.deals, options.steps) for stones in ("all", "training")}
    document = {"catalogue": load_game("logofix-hidden").fingerprint, **lists}
    text = yaml.safe_dump(document, default_flow_style=None, sort_keys=False, width=96)
    options.out.write_text(HEADER + text, encoding="utf-8")


if __name__ == "__main__":
    main()
