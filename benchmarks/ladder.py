"""The ladder: each shipped agent against the quick scripted ones and the control, in Markdown.

    python benchmarks/ladder.py [CONFIG ...] [--agent NAME] [--deals 1000] [--slow-deals 100]

The last column is the paired difference from what the strongest scripted agent scores against
itself. Slow agents meet only that opponent. Where there are no rivals, each agent plays alone.
"""

import argparse

import logikato
from logikato.agents.entries import newest_generations
from logikato.agents.lookup import quick_scripted_agents, roster
from logikato.encoding import load_game
from logikato.evaluation import difference, estimate, evaluation_seeds, score_per_deal
from logikato.evaluation.entrants import CONTROL


def distinct_agents(config: str) -> list[str]:
    """The config's agents, without those that are another one under a second name."""
    entries = roster(config)
    aliases = {f"{name}-{number}" for name, number in newest_generations(entries).items()}
    if logikato.load_config(config).game == "logofix":
        aliases |= {"best", "best-1"}
    return [name for name in entries if name not in aliases]


def print_ladder(config: str, agents: list[str], deals: int, slow_deals: int) -> None:
    game = load_game(config)
    entries = roster(game)
    _, *scripted = quick_scripted_agents(game)  # The first is `random`.
    strongest = scripted[-1] if scripted else "random"
    seeds = evaluation_seeds(deals)
    level = score_per_deal(game, strongest, strongest, seeds)
    opponents = [strongest]
    headings = ["score"]
    if game.competitive:
        opponents = [name for name in (CONTROL, *scripted) if name in entries]
        headings = [f"against `{name}`" for name in opponents]
    print(f"\n| `{config}` | deals | {' | '.join(headings)} | minus `{strongest}` |")
    print("|---" * (3 + len(headings)) + "|", flush=True)

    for agent in agents:
        is_slow = entries[agent].slow and not entries[agent].scripted
        count = min(slow_deals, deals) if is_slow else deals
        met = [strongest] if is_slow else opponents
        scores = {name: score_per_deal(game, agent, name, seeds[:count]) for name in met}
        cells = [
            str(estimate(scores[name], game.score_bounds)) if name in met else ""
            for name in opponents
        ]
        gain = difference(scores[strongest], level[:count], game.score_bounds)["difference"]
        cells.append("" if agent == strongest else str(gain))
        print(f"| `{agent}` | {count} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("configs", nargs="*", default=logikato.config_names())
    parser.add_argument("--agent", action="append", default=[], help="only these agents")
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--slow-deals", type=int, default=100, help="for the slow agents")
    options = parser.parse_args()
    for config in options.configs:
        agents = [
            name for name in distinct_agents(config) if name in options.agent or not options.agent
        ]
        print_ladder(config, agents, options.deals, options.slow_deals)


if __name__ == "__main__":
    main()
