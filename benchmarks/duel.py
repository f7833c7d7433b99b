"""How well the duel is solved, whether suite 2 ranks it truly, and how near the baseline comes.

python benchmarks/duel.py [proof] [hider] [ranking] [baseline] [--deals N]
"""

import argparse
import tempfile
import time

import numpy as np
from logikato import make_agent
from logikato.agents import make_team
from logikato.cli.options import print_parts
from logikato.encoding import Position, load_game
from logikato.evaluation import evaluate, evaluation_seeds
from logikato.evaluation.benchmark import benchmark, report
from logikato.evaluation.matches import in_blocks
from logikato.evaluation.report.tables import exploitability_table
from logikato.games.logofix.measures import exploitability

DUEL = "logofix-duel"


class HidesWellAsksBadly:
    """Hides as `hider`, and asks as `halving`."""

    def __init__(self, config, seed):
        self._phase = load_game(config).layout["phase"].start
        self._by_phase = [make_agent(name, config, seed) for name in ("hider", "halving")]

    def act(self, observation):
        return self._by_phase[observation["observation"][self._phase]].act(observation)

    def probabilities(self, observation):
        return self._by_phase[observation["observation"][self._phase]].probabilities(observation)


def proof(deals=1000):
    """Work both of `minimax`'s guarantees out anew from its `probabilities`, and time it."""
    game = load_game(DUEL)
    seeds = evaluation_seeds(deals)
    agent = make_agent("minimax", game, 0)
    agent.act(Position(game, 0).observe(0))  # The first move loads machine code.
    times = []
    for seed in seeds:
        observation = Position(game, seed).observe(0)
        started = time.process_time()
        agent.act(observation)
        times.append(1000 * (time.process_time() - started))
    team = make_team("minimax", game, 0)
    blocks = [exploitability.measure(game, team, "minimax", block) for block in in_blocks(seeds)]
    worst = np.concatenate([block["worst_place"][:, 1] for block in blocks])
    guarantee = np.concatenate([block["known_hiding"][:, 0] for block in blocks])
    print(f"minimax value on {deals:,} deals: {guarantee.mean():.3f}")
    print(f"worst place above the hider's guarantee: at most {(worst / guarantee - 1).max():.1e}")
    print(f"a deal's first move: median {np.median(times):.1f} ms of CPU, most {max(times):.0f} ms")


def hider(deals=300):
    """Show that knowing `minimax` gains a hider nothing."""
    informed = "hider,asker=minimax"
    result = evaluate(DUEL, [informed, "minimax"], deals, exploitability=False)
    print(f"hider, told that it faces minimax: {result['matches'][0]['scores'][informed]}")


def ranking(deals=100):
    """Show that the benchmark sees through an agent that beats only predictable askers."""
    with tempfile.TemporaryDirectory() as folder:
        agents = [HidesWellAsksBadly, "baseline", "minimax"]
        result = benchmark(agents, folder, configs=[DUEL], deals=deals, suite=2)
    print_parts(report.config_sections(result))


def baseline(deals=1000):
    """Compare the two generations of the trained policy."""
    result = evaluate(DUEL, ["baseline-2", "baseline-1"], deals)
    print(f"baseline-2 against baseline-1: {result['matches'][0]['scores']['baseline-2']}")
    print_parts([exploitability_table(DUEL, result["exploitability"])])


def main():
    checks = {check.__name__: check for check in (proof, hider, ranking, baseline)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checks", nargs="*", help=f"some of {', '.join(checks)}; by default all")
    parser.add_argument("--deals", type=int)
    options = parser.parse_args()
    for name in options.checks or checks:
        keywords = {"deals": options.deals} if options.deals else {}
        checks[name](**keywords)


if __name__ == "__main__":
    main()
