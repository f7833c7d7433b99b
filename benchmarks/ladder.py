"""The ladder: every shipped agent against copies of the quick scripted ones, as Markdown tables.

The last column is the paired difference from the strongest scripted opponent playing itself.
"""

import argparse

import logikato
from logikato.agents.entries import newest_generations
from logikato.agents.lookup import quick_scripted_agents, roster
from logikato.encoding import load_game
from logikato.evaluation.matches import evaluation_seeds, score_per_deal
from logikato.evaluation.statistics import estimate


def ladder(config: str, names: list[str], deals: int, slow_deals: int) -> None:
    game, entries = load_game(config), roster(config)
    scripted = quick_scripted_agents(game)
    opponents = scripted[1:] if game.competitive else scripted[-1:]
    seeds, top = evaluation_seeds(deals), opponents[-1]
    level = score_per_deal(game, top, top, seeds)
    columns = [f"against `{name}`" for name in opponents] if game.competitive else ["score"]
    print(f"\n| `{config}` | deals | {' | '.join(columns)} | minus `{top}` |")
    print("|---" * (3 + len(columns)) + "|", flush=True)
    # The newest generations play under their plain names. LogoFix's `best` is one of the others.
    twins = {f"{name}-{number}" for name, number in newest_generations(entries).items()}
    twins |= {"best", "best-1"} if game.config.game == "logofix" else set()
    own = [name for name in entries if name not in twins]
    for name in [name for name in own if name in (names or own)]:
        is_slow = entries[name].slow and not entries[name].scripted
        count, met = (min(slow_deals, deals), [top]) if is_slow else (deals, opponents)
        scores = [score_per_deal(game, name, other, seeds[:count]) for other in met]
        cells = [""] * (len(opponents) - len(met))
        cells += [str(estimate(each, game.score_bounds)) for each in scores]
        gain = "" if name == top else estimate(scores[-1] - level[:count])
        print(f"| `{name}` | {count} | {' | '.join(cells)} | {gain} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("configs", nargs="*", default=logikato.config_names())
    parser.add_argument("--agent", action="append", default=[], help="only these agents")
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--slow-deals", type=int, default=100, help="for the slow agents")
    options = parser.parse_args()
    for config in options.configs:
        ladder(config, options.agent, options.deals, options.slow_deals)


if __name__ == "__main__":
    main()
