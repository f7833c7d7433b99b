"""OpenSpiel's IS-MCTS bot against the scripted agents. Needs the extra `openspiel`.

Unlike `logikato evaluate`, it leaves out the duel's regret, which takes many more moves.
"""

import argparse
import time

from logikato.agents import roster
from logikato.encoding import load_game
from logikato.evaluation.matches import evaluation_seeds, score_per_deal
from logikato.evaluation.statistics import estimate


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config")
    parser.add_argument("opponents", nargs="*", help="by default all scripted agents")
    parser.add_argument("--deals", type=int, default=10)
    parser.add_argument("--simulations", type=int, default=100)
    args = parser.parse_args()
    game = load_game(args.config)
    seeds = evaluation_seeds(args.deals)
    scripted = [name for name, entry in roster(game).items() if entry.scripted]
    bot = f"logikato.wrappers.openspiel:ismcts,simulations={args.simulations}"
    print(f"{args.config}, {args.deals} deals from every seat, parity {1 / game.players:.2f}")
    for name in args.opponents or scripted:
        started = time.process_time()
        score = estimate(score_per_deal(game, bot, name, seeds), game.score_bounds)
        print(f"against {name}: {score} ({time.process_time() - started:.0f} CPU s)", flush=True)


if __name__ == "__main__":
    main()
