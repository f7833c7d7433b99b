"""How strong are the shipped agents? Each plays the control and the quick scripted agents.

    python benchmarks/ladder.py [CONFIG ...] [--agent NAME] [--deals 1000] [--slow-deals 100]

The tables are Markdown. The last column is the paired difference from what the strongest scripted
agent scores against itself. Slow agents meet only that opponent. Where there are no rivals, each
agent plays alone.
"""

import argparse

import logikato
from logikato.agents.entries import newest_generations
from logikato.agents.lookup import quick_scripted_agents, roster
from logikato.encoding import Game, load_game
from logikato.evaluation import difference, estimate, evaluation_seeds, score_per_deal
from logikato.evaluation.entrants import CONTROL


def distinct_agents(game: Game) -> list[str]:
    """Return the agents of `game`, without those that are another one under a second name."""
    entries = roster(game)
    aliases = {f"{name}-{number}" for name, number in newest_generations(entries).items()}
    if game.config.game == "logofix":  # There, `best` is always one of the other agents.
        aliases |= {"best", "best-1"}
    return [name for name in entries if name not in aliases]


def print_ladder(game: Game, agents: list[str], deals: int, slow_deals: int) -> None:
    """Print a table with a row for each of `agents`."""
    entries = roster(game)
    scripted = quick_scripted_agents(game)  # From `random` to the strongest.
    strongest = scripted[-1]
    seeds = evaluation_seeds(deals)
    strongest_scores = score_per_deal(game, strongest, strongest, seeds)
    headings = {strongest: "score"}  # By opponent.
    if game.competitive:
        headings = {name: f"against `{name}`" for name in (CONTROL, *scripted[1:])}
    columns = [f"`{game.config.name}`", "deals", *headings.values(), f"minus `{strongest}`"]
    print(f"\n| {' | '.join(columns)} |")
    print("|---" * len(columns) + "|", flush=True)

    for agent in agents:
        is_slow = entries[agent].slow and not entries[agent].scripted
        count = min(slow_deals, deals) if is_slow else deals
        opponents = [strongest] if is_slow else headings
        scores = {name: score_per_deal(game, agent, name, seeds[:count]) for name in opponents}
        cells = [
            str(estimate(scores[name], game.score_bounds)) if name in scores else ""
            for name in headings
        ]
        gain = difference(scores[strongest], strongest_scores[:count], game.score_bounds)
        cells.append("" if agent == strongest else str(gain["difference"]))
        print(f"| `{agent}` | {count} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("configs", nargs="*", default=logikato.config_names())
    parser.add_argument("--agent", action="append", help="only this agent; may be repeated")
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--slow-deals", type=int, default=100, help="for the slow agents")
    options = parser.parse_args()
    games = [load_game(config) for config in options.configs]
    known = {name for game in games for name in roster(game)}
    if not known.issuperset(options.agent or ()):
        parser.error(f"--agent must be one of {', '.join(sorted(known))}")
    for game in games:
        wanted = options.agent or distinct_agents(game)
        agents = [name for name in wanted if name in roster(game)]
        print_ladder(game, agents, options.deals, options.slow_deals)


if __name__ == "__main__":
    main()
