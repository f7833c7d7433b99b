"""How often does each 95% interval that logikato prints hold a true value that is known?

    python benchmarks/interval_coverage.py [--simulations 500] [--table deals|seeds|participants]

A cell counts the simulations in which an interval was given, and says in how many that was, unless
it was in all. For real games, the truth is the mean of a pool of deals, from which each simulation
draws. Training runs and people are simulated.
"""

import argparse
import functools
import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from logikato.agents import make_team
from logikato.encoding import load_game
from logikato.evaluation import Workers, estimate, evaluation_seeds, play_deals, score_per_deal
from logikato.evaluation.benchmark.summary import normalised
from logikato.evaluation.measures import measure_regret
from logikato.evaluation.methods import improvement, interquartile_mean, method_difference, spread
from logikato.evaluation.ratings import Outcome, fit_ratings
from logikato.evaluation.scores import Scores
from logikato.evaluation.statistics import Bounds, Estimate, NoInterval
from logikato.play.study.analysis.planning import play_pool, simulate
from logikato.play.study.analysis.statistics import if_enough_groups, study_estimate
from logikato.play.study.schedule import Schedule
from scipy import special, stats

POOL = evaluation_seeds(2_000, deal_set=1)
SHARE = (0.0, 1.0)
MANY = 400_000  # Simulated games or runs, whose mean stands for the truth.
random = np.random.default_rng(0)


class Case(NamedTuple):
    """`draw(size)` simulates the `figure` once. A `slow` case gets a quarter of the simulations."""

    figure: str
    name: str
    truth: float
    draw: Callable[[int], Estimate]
    slow: bool = False


# Figures over deals


def from_pool(figure: str, name: str, pool: np.ndarray, bounds: Bounds | None = None) -> Case:
    return Case(
        figure, name, pool.mean(), lambda deals: estimate(random.choice(pool, deals), bounds)
    )


def score_cases() -> Iterator[Case]:
    def played(config: str, agent: str, opponent: str = "") -> np.ndarray:
        return score_per_deal(config, agent, opponent, POOL)

    duel = played("logofix-duel", "halving", "greedy")
    unikato = played("unikato", "hoarder", "greedy")
    solo = played("logofix-solo", "greedy")
    yield from_pool("score", "duel, `halving` against `greedy`", duel, SHARE)
    yield from_pool("score", "`logofix`, the same", played("logofix", "halving", "greedy"), SHARE)
    yield from_pool("score", "`unikato`, `hoarder` against `greedy`", unikato, SHARE)
    yield from_pool("score", "`logofix-solo`, `greedy`", solo)
    yield from_pool("score", "`unikato-solo`, `greedy`", played("unikato-solo", "greedy"))
    opponents = [played("unikato", "hoarder", name) for name in ("random", "greedy", "baseline-1")]
    yield from_pool("mean score", "`unikato`, `hoarder`", np.mean(opponents, axis=0), SHARE)
    duel_gap = played("logofix-duel", "optimal", "greedy") - duel
    solo_gap = played("logofix-solo", "optimal") - solo
    yield from_pool("difference", "duel, `optimal` less `halving`", duel_gap, (-1, 1))
    yield from_pool("difference", "`logofix-solo`, `optimal` less `greedy`", solo_gap)

    for agent, top in (("halving", "optimal"), ("greedy", "optimal")):
        pools = np.array(
            [played("logofix-duel", name, "greedy") for name in (agent, "random", top)]
        )

        def draw(deals: int, pools: np.ndarray = pools) -> Estimate:
            scores = normalised(*random.choice(pools, deals, axis=1))
            return NoInterval(0, "no scale") if scores is None else estimate(scores)

        yield Case("normalised", f"duel, `{agent}`", normalised(*pools).mean(), draw)


def regret_cases() -> Iterator[Case]:
    solo = load_game("logofix-solo")
    agents = {name: name for name in ("greedy", "baseline-1", "halving")}
    arrays = measure_regret(solo, agents, POOL, Workers())
    regret = {name: solo.regret.regret_per_deal(arrays[name]) for name in agents}
    yield from_pool("regret", "`halving`", regret["halving"])
    yield from_pool("regret", "`baseline-1`, mostly 0", regret["baseline-1"])
    yield from_pool("regret", "`greedy` less `baseline-1`", regret["greedy"] - regret["baseline-1"])
    yield from_pool("worst place", "`greedy`", arrays["greedy"]["noes"].max(axis=1))

    duel = load_game("logofix-duel")
    team = make_team("greedy", duel, 0)
    measured = duel.spec.exploitability(duel).measure(duel, team, "greedy", POOL[:500])
    gains = measured["worst_place"] - measured["known_hiding"]
    yield from_pool("exploitability", "`greedy`", gains[:, 0])


def luck_cases() -> Iterator[Case]:
    for config, lineup in (
        ("logofix-duel", ["greedy", "halving"]),
        ("logofix-duel", ["greedy", "random"]),
        ("unikato", ["hoarder", "greedy"]),
        ("logofix-solo", ["halving"]),
    ):
        game = load_game(config)
        played = play_deals(game, lineup, POOL[:1000], keep_actions=False, luck=True)
        scores = played.scores(game)[:, 0]
        luck = played.luck[..., 0].mean(axis=1)
        # Luck has the mean 0 over all deals, so it is given that mean in the pool.
        pool = np.array([scores, luck - luck.mean()])

        def draw(
            deals: int, pool: np.ndarray = pool, bounds: Bounds = game.score_bounds
        ) -> Estimate:
            values, luck = random.choice(pool, deals, axis=1)
            return Scores(values, np.arange(deals), bounds, luck).luck_corrected().estimate()

        players = " against ".join(f"`{name}`" for name in lineup)
        yield Case("luck-corrected", f"`{config}`, {players}", scores.mean(), draw)


def rating_cases() -> Iterator[Case]:
    def draw(rating: float, deals: int) -> Estimate:
        ratings = {"anchor": 0, "third": 100, "agent": rating}
        outcomes = []
        for first, second in itertools.combinations(ratings, 2):
            chance = 1 / (1 + 10 ** ((ratings[second] - ratings[first]) / 400))
            # Each deal has a chance of its own, which its two games share.
            wins = random.binomial(2, random.beta(4 * chance, 4 * (1 - chance), deals))
            outcomes += [
                Outcome(deal, (first, second), (won, 2 - won)) for deal, won in enumerate(wins)
            ]
        return fit_ratings(outcomes, "anchor")["agent"]

    for name, rating in (("simulated, close", 200), ("simulated, nearly unbeaten", 650)):
        yield Case("rating", name, rating, functools.partial(draw, rating), slow=True)


# Figures over training runs


class Method(NamedTuple):
    """A run's chance to win a game, on the probit scale, is `level` plus normal shifts."""

    level: float
    by_seed: float  # The standard deviation between seeds.
    by_deal: float = 0.5  # That between deals, whose luck all runs share.
    failures: float = 0.0  # The share of seeds that learn nothing.

    def strengths(self, runs: int) -> np.ndarray:
        learned = self.level + self.by_seed * random.normal(size=runs)
        return np.where(random.random(runs) < self.failures, -1.0, learned)

    def true_scores(self) -> np.ndarray:
        return special.ndtr(self.strengths(MANY) / np.hypot(1, self.by_deal))

    def play(self, runs: int, deal_luck: np.ndarray) -> np.ndarray:
        """The scores by run and deal, from two games a deal."""
        chances = special.ndtr(self.strengths(runs)[:, None] + self.by_deal * deal_luck)
        return random.binomial(2, chances) / 2

    def estimates(self, runs: int, deal_luck: np.ndarray) -> list[Estimate]:
        return [estimate(scores, SHARE) for scores in self.play(runs, deal_luck)]


METHODS = {
    "seeds differ": Method(0.5, 0.3),
    "seeds are alike, deals decide": Method(0.5, 0.0, by_deal=3),
    "nearly always wins": Method(2.3, 0.4),
    "one seed in five learns nothing": Method(1.0, 0.1, failures=0.2),
}
RIVAL = Method(0.2, 0.05)
# The methods that are compared, each with a level in every config.
ACROSS_CONFIGS = {
    "1 config": [Method(0.5, 0.2)],
    "1 config, nearly always wins": [Method(2.3, 0.4)],
    "2 unlike configs": [Method(-0.5, 0.05), Method(1.0, 0.5)],
    "5 configs": [Method(level, 0.2) for level in (-1, -0.3, 0.2, 0.5, 1.5)],
}


def mean_of_runs(method: Method, deals: int, runs: int) -> Estimate:
    return spread(method.estimates(runs, random.normal(size=deals)), SHARE)["mean"]


def less_the_rival(method: Method, runs: int) -> Estimate:
    luck = random.normal(size=1000)
    return method_difference(method.play(runs, luck), RIVAL.play(runs, luck), SHARE)["difference"]


def method_cases() -> Iterator[Case]:
    for name, method in METHODS.items():
        draw = functools.partial(mean_of_runs, method, 500)
        yield Case("method's mean (benchmark, sweep)", name, method.true_scores().mean(), draw)
    for name, method in list(METHODS.items())[:3]:
        draw = functools.partial(mean_of_runs, method, 120)
        yield Case("curve's band", name, method.true_scores().mean(), draw)
    for name, method in METHODS.items():
        truth = method.true_scores().mean() - RIVAL.true_scores().mean()
        yield Case("method difference", name, truth, functools.partial(less_the_rival, method))


def across_config_cases(name: str, first: list[Method]) -> Iterator[Case]:
    second = [Method(method.level - 0.2, method.by_seed / 3) for method in first]
    true_first, true_second = ([m.true_scores() for m in side] for side in (first, second))
    true_iqms = [stats.trim_mean(np.ravel(side), 0.25) for side in (true_first, true_second)]

    def play(methods: list[Method], runs: int, luck: np.ndarray) -> dict[str, dict[str, Estimate]]:
        return {
            str(config): {
                f"{config} {run}": score
                for run, score in enumerate(method.estimates(runs, luck[config]))
            }
            for config, method in enumerate(methods)
        }

    def iqm(runs: int) -> Estimate:
        return interquartile_mean(play(first, runs, random.normal(size=(len(first), 500))))

    def compared(figure: str, runs: int) -> Estimate:
        luck = random.normal(size=(len(first), 500))
        return improvement(play(first, runs, luck), play(second, runs, luck))[figure]

    slow = len(first) > 2
    gap = functools.partial(compared, "iqm_difference")
    chance = functools.partial(compared, "probability_of_improvement")
    yield Case("interquartile mean", name, true_iqms[0], iqm, slow)
    yield Case("its difference", name, true_iqms[0] - true_iqms[1], gap, slow)
    yield Case(
        "probability of improvement", name, np.greater(true_first, true_second).mean(), chance, slow
    )


# Figures over a study's participants


class Study(NamedTuple):
    """A seat wins with a chance in proportion to exp(strength + what the deal gives it)."""

    lead: float = 0.5  # The agent's strength. People's is 0 on average.
    by_person: float = 1.0  # The standard deviation of people's strengths.
    by_deal: float = 0.7
    seats: int = 2
    leaving: float = 0.0  # The chance that a participant stops after a game.

    @property
    def bounds(self) -> Bounds:
        return 0.0, 1 / (self.seats - 1)

    def agent_scores(self, people: np.ndarray, edges: np.ndarray, seats: np.ndarray) -> np.ndarray:
        """A game for each of `people`. `edges` has what its deal gives to each seat."""
        games = np.arange(len(seats))
        strengths = edges + self.lead
        strengths[games, seats] += people - self.lead
        person_wins = random.random(len(seats)) < special.softmax(strengths, axis=1)[games, seats]
        return ~person_wins * self.bounds[1]

    def true_score(self) -> float:
        people = random.normal(0, self.by_person, MANY)
        edges = random.normal(0, self.by_deal, (MANY, self.seats))
        return self.agent_scores(people, edges, np.zeros(MANY, int)).mean()

    def play(self, people: np.ndarray, agent: int = 0) -> Scores:
        """One of two agents, in a study of four games each that follows the real schedule."""
        schedule = Schedule(agents=2, seats=self.seats)
        last_game = random.geometric(self.leaving or 1e-9, len(people))
        fixtures = [
            (slot, index, fixture.deal[0], fixture.seat)
            for slot in range(len(people))
            for index in range(min(last_game[slot], 4))
            if (fixture := schedule.fixture(slot, index)).agent == agent
        ]
        slots, indices, blocks, seats = np.transpose(fixtures)
        edges = random.normal(0, self.by_deal, (len(people), 4, self.seats))
        scores = self.agent_scores(people[slots], edges[blocks, indices], seats)
        return Scores(scores, schedule.mirror_group(slots), self.bounds)

    def score(self, participants: int) -> Estimate:
        return study_estimate(self.play(random.normal(0, self.by_person, participants)))

    def less(self, other: "Study", participants: int) -> Estimate:
        people = random.normal(0, self.by_person, participants)
        return study_estimate(self.play(people) - other.play(people, agent=1))

    def rating(self, participants: int) -> Estimate:
        scores = self.play(random.normal(0, self.by_person, participants))
        games = zip(scores.groups, scores.values, strict=True)
        outcomes = [Outcome(group, ("agent", "person"), (won, 1 - won)) for group, won in games]
        return if_enough_groups(fit_ratings(outcomes, "person")["agent"], scores)


STUDIES = {
    "an even match": Study(),
    "people differ widely": Study(by_person=2.5),
    "a far stronger agent": Study(lead=3.0),
    "four seats": Study(seats=4),
    "a third leave early": Study(leaving=0.13),
}


def study_cases() -> Iterator[Case]:
    for name, study in STUDIES.items():
        yield Case("score", name, study.true_score(), study.score)
    strong = STUDIES["a far stronger agent"]
    for name, other in (("unlike agents", Study()), ("two strong agents", Study(lead=4.0))):
        truth = strong.true_score() - other.true_score()
        yield Case("difference", name, truth, functools.partial(strong.less, other))
    for name in ("an even match", "a far stronger agent"):
        truth = 400 * special.logit(STUDIES[name].true_score()) / np.log(10)
        yield Case("rating", name, truth, STUDIES[name].rating, slow=True)

    def regret(participants: int) -> Estimate:
        skills = random.lognormal(-0.18, 0.6, participants).repeat(4)  # Their mean is 1.
        people = np.arange(participants).repeat(4)
        return study_estimate(Scores(random.gamma(2, skills / 2), people))

    yield Case("regret", "a few people ask far worse", 1.0, regret)

    pool = play_pool(load_game("logofix-duel"), "greedy", ["random", "halving"], POOL[:500])
    pool = pool._replace(luck=pool.luck - pool.luck.mean())
    studies = functools.cache(lambda size: simulate(pool, Schedule(1, 2), 4, size))

    def corrected(participants: int) -> Estimate:
        return study_estimate(next(studies(participants)).luck_corrected())

    yield Case("luck-corrected", "duel, against scripted stand-ins", pool.scores.mean(), corrected)


def coverage(case: Case, size: int, simulations: int) -> str:
    """Return the table's cell for `case` at one `size`."""
    if case.slow:
        simulations //= 4
    estimates = [case.draw(size) for _ in range(simulations)]
    held = [
        figure.low <= case.truth <= figure.high for figure in estimates if figure.low is not None
    ]
    if not held:
        return "none"
    given = len(held) / simulations
    return f"{np.mean(held):.1%}" + (f" (of {given:.0%})" if given < 0.995 else "")


def print_table(unit: str, sizes: Sequence[int], cases: Iterator[Case], simulations: int) -> None:
    headings = " | ".join(f"{size:,}" for size in sizes)
    print(f"\n| figure | case | true value | {unit}: {headings} |")
    print("|---" * (3 + len(sizes)) + "|")
    for case in cases:
        cells = " | ".join(coverage(case, size, simulations) for size in sizes)
        print(f"| {case.figure} | {case.name} | {case.truth:.3g} | {cells} |", flush=True)


def main() -> None:
    over_deals = itertools.chain(score_cases(), regret_cases(), luck_cases(), rating_cases())
    across = (across_config_cases(name, methods) for name, methods in ACROSS_CONFIGS.items())
    tables = {
        "deals": ((1, 8, 30, 1000), over_deals),
        "seeds": ((2, 3, 5), itertools.chain(method_cases(), *across)),
        "participants": ((16, 32, 64), study_cases()),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--simulations", type=int, default=500)
    parser.add_argument("--table", choices=tables, help="only this one")
    options = parser.parse_args()
    for unit in [options.table] if options.table else tables:
        print_table(unit, *tables[unit], options.simulations)


if __name__ == "__main__":
    main()
