"""How much Unikato's agents use the table, and how strong an untrained rule can be.

python benchmarks/unikato_play.py habits [--config unikato-points] [--agent baseline]
python benchmarks/unikato_play.py controls [--config unikato-points]

`habits` counts an agent's tiles and turns in self-play, and lets it play against itself with its
cells drawn at random. `controls` scores the rule "lay the highest row" for each aligned field.
"""

import argparse
import functools

import numpy as np
from logikato import make_agent
from logikato.agents import BatchAgent
from logikato.agents.controls import AlignedControl
from logikato.encoding import Game, load_game
from logikato.evaluation import (
    Record,
    estimate,
    evaluation_seeds,
    play_deals,
    replay,
    score_per_deal,
)
from logikato.games.unikato.agents.controls import lay_the_highest
from logikato.games.unikato.encodings.aligned import LAY_COLUMNS
from logikato.games.unikato.rules.packed import PLACEMENTS


class RandomCells(BatchAgent):
    """Chooses its tiles as `agent` does, but lays each in a random one of its legal cells."""

    def __init__(self, game: Game, agent: str) -> None:
        super().__init__(game, 0)
        self._agent = make_agent(agent, game)

    def _choose(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        actions = self._agent.act_batch({"observation": observations, "action_mask": masks})
        for row in np.flatnonzero(actions < PLACEMENTS * self.game.config.rack_size):
            first = actions[row] - actions[row] % PLACEMENTS
            cells = np.flatnonzero(masks[row, first : first + PLACEMENTS])
            actions[row] = first + self._random.choice(cells)
        return actions


def tiles_by_turn(record: Record) -> list[int]:
    """Return how many tiles each turn of a game laid."""
    tiles = []
    for position, _, move in replay(record):
        if position.view()["phase"] == "turn":
            tiles.append(0)
        if move and move["move"] == "place":
            tiles[-1] += 1
    return tiles


def print_habits(game: Game, agent: str, seeds: np.ndarray) -> None:
    lineup = [agent] * game.players
    records = list(play_deals(game, lineup, seeds).records(game, lineup))
    games = [tiles_by_turn(record) for record in records[:: game.players]]
    print("turns:", estimate([len(tiles) for tiles in games]))
    print("the most turns of a game:", max(map(len, games)))
    print("tiles before the last turn:", estimate([sum(tiles[:-1]) for tiles in games]))
    print("share of turns that lay:", estimate([np.mean(np.sign(tiles)) for tiles in games]))
    scores = score_per_deal(game, RandomCells(game, agent), agent, seeds)
    print("with random cells, against itself:", estimate(scores, game.score_bounds))


def print_controls(game: Game, seeds: np.ndarray) -> None:
    for column in LAY_COLUMNS:
        for pool_field in ("pool_gain", "pool_fits"):
            rule = functools.partial(lay_the_highest, f"lay_{column.name}", pool_field)
            scores = score_per_deal(game, AlignedControl(game, 0, rule), "greedy", seeds)
            print(f"lay_{column.name}, {pool_field}: {estimate(scores, game.score_bounds)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["habits", "controls"])
    parser.add_argument("--config", default="unikato-points")
    parser.add_argument("--agent", default="baseline")
    parser.add_argument("--deals", type=int, default=1000)
    options = parser.parse_args()
    game = load_game(options.config)
    seeds = evaluation_seeds(options.deals)
    if options.measure == "habits":
        print_habits(game, options.agent, seeds)
    else:
        print_controls(game, seeds)


if __name__ == "__main__":
    main()
