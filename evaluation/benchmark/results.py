"""What `benchmark` returns, which is also the layout of results.json."""

from typing import Any, TypedDict

from ..measures import Summary
from ..methods import Spread
from ..statistics import Difference, Estimate


class PlayerResult(TypedDict, total=False):
    """One player's figures in one config.

    The suite's opponents have only the keys from `score` to `exploitability`.

    Attributes:
        score: Its mean score over the rated opponents. None for an opponent that has rivals.
        against: Its score against copies of each opponent.
        rating: On the Elo scale, with the config's anchor at 0. None where there are no rivals.
        regret: Its distance from the optimum, where that is known.
        exploitability: What an opponent gains by knowing it, where that is known.
        normalised: Its score on a scale on which `random` has 0 and the strongest opponent 1.
            None if that opponent is not ahead on these deals.
        games: How many games it has played, without cross-play.
        moves: How many moves it has made in those.
        ms_per_move: Its thinking time.
        forfeits: How many games it has forfeited, by "illegal", "error" and "timeout".
        first_forfeits: The first cases of each kind, with their causes.
    """

    score: Estimate | None
    against: dict[str, Estimate]
    rating: Estimate | None
    regret: Summary | None
    exploitability: Summary | None
    normalised: Estimate | None
    games: int
    moves: int
    ms_per_move: float
    forfeits: dict[str, int]
    first_forfeits: list[dict[str, Any]]


class AgentDifference(Difference):
    """The `agent` less the `other`: in mean score, `against` each opponent, and in `regret`."""

    agent: str
    other: str
    other_is_reference: bool
    against: dict[str, Difference]
    regret: Estimate | None


class MethodSpread(TypedDict):
    """How the `agents` of a `method` differ: in mean `score`, and `against` each opponent."""

    method: str
    agents: list[str]
    score: Spread
    against: dict[str, Spread]


class MethodDifference(Difference):
    """The mean score of `method` less that of the `other`."""

    method: str
    other: str


class ConfigResult(TypedDict):
    """All figures of one config.

    Attributes:
        rules: The config's options.
        catalogue_fingerprint: A hash of the file that the rules use, if there is one.
        parity: The score of each of equal rivals, or None where there are no rivals.
        in_suite: False for a config of the user's own.
        saturated: Whether it stays out of the overall figure, as it takes no learning.
        rated: The opponents on which mean scores and ratings rest.
        anchor: The opponent that is rated 0.
        agents: The figures of each agent that could be made for this config.
        control: The same figures of the untrained control. None before suite 3.
        references: The opponents' own figures.
        differences: The first agent less each other one and less the control. Where there are
            no rivals, also less each opponent.
        cross_play: Each agent's score against copies of each other one.
        spread: The spread of each method that has several runs.
        method_differences: Each pair of methods.
    """

    rules: dict[str, Any]
    catalogue_fingerprint: str | None
    parity: float | None
    in_suite: bool
    saturated: bool
    rated: list[str]
    anchor: str
    agents: dict[str, PlayerResult]
    control: PlayerResult | None
    references: dict[str, PlayerResult]
    differences: list[AgentDifference]
    cross_play: dict[str, dict[str, Estimate]]
    spread: list[MethodSpread]
    method_differences: list[MethodDifference]


class Overall(TypedDict):
    """An agent's mean `normalised` score over the `configs` that count, and the `control`'s."""

    configs: list[str]
    normalised: Estimate
    control: Estimate | None


class AcrossConfigs(TypedDict):
    """The methods, compared over several configs.

    Attributes:
        configs: The columns of each method's matrix.
        counted: Those of them that the figures rest on.
        methods: By method, its "matrix" of normalised scores, with a row for each run, and "iqm".
        pairs: For each "method" and "other": "iqm_difference" and "probability_of_improvement".
    """

    configs: list[str]
    counted: list[str]
    methods: dict[str, dict[str, Any]]
    pairs: list[dict[str, Any]]


class Note(TypedDict):
    """A `note` on an `agent` in a `config`: a warning, or the reason why it was `skipped`."""

    agent: str
    config: str
    skipped: bool
    note: str


class BenchmarkResult(TypedDict):
    """The results of a benchmark.

    Attributes:
        format_version: The version of this layout.
        suite_version: The suite that was played. Cite it with any figure.
        logikato_version: The release that began the benchmark.
        agents: A hash of each agent's file, by name.
        deals: The number of deals in each pairing.
        time_limit: The seconds allowed for a move.
        methods: The lists of `method_agents`, without their names.
        method_agents: The agents of each method.
        configs: The figures of each config.
        overall: Each agent's overall figure. Compare only agents that played the same configs.
        across_configs: The comparison of the methods, or None if there are none.
        replies: By language model, its `Tally` over all configs.
        notes: Skipped configs, repeated runs and the agents' warnings.
        folder: Where the results are stored.
    """

    format_version: int
    suite_version: int
    logikato_version: str
    agents: dict[str, str]
    deals: int
    time_limit: float
    methods: list[list[str]]
    method_agents: dict[str, list[str]]
    configs: dict[str, ConfigResult]
    overall: dict[str, Overall]
    across_configs: AcrossConfigs | None
    replies: dict[str, dict[str, int | str]]
    notes: list[Note]
    folder: str
