"""The report of a benchmark: what holds across configs, and a section for each config."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from ..entrants import CONTROL
from ..report import Heading, IntervalPlot, LinePlot, Part, Row, Table
from ..report.tables import (
    SPEED_COLUMN,
    difference_table,
    exploitability_table,
    regret_tables,
    replies_table,
)
from ..report.tidy import tidy_rows
from ..runs import run_at
from . import suite
from .results import AcrossConfigs, AgentDifference, BenchmarkResult, ConfigResult, PlayerResult

_SCALE = "random is 0, and the strongest opponent 1"
_HOW_TO_READ = (
    "A win counts 1, and a win shared by k counts 1/k. Parity is the score of equal agents. Each "
    "deal is played from every seat, and intervals resample deals. The mean score is over a "
    "config's rated opponents. Without rivals it is the game's return: tiles laid, minus the noes, "
    "or the share of accepted reasons. Ratings are a Bradley-Terry fit on the Elo scale. Regret is "
    "the expected noes per deal above the optimum, and exploitability the noes per deal that an "
    "opponent gains by knowing the agent. The control is a rule that has learned nothing, and in a "
    "saturated config such a rule is about as good as a trained agent. A game with an illegal "
    "move, an error or a timeout is forfeited. An interval over a few seeds cannot allow for a "
    "failure that none of them had."
)


def report_title(result: BenchmarkResult) -> str:
    """Return a title that names the methods, and the agents that are in none."""
    grouped = {agent for agents in result["methods"] for agent in agents}
    subjects = [
        *result["method_agents"],
        *(name for name in result["agents"] if name not in grouped),
    ]
    return f"logikato benchmark: {', '.join(subjects)}"


def benchmark_report(result: BenchmarkResult) -> list[Part]:
    """Return the whole report."""
    return [headline(result), _HOW_TO_READ, *overview(result), *config_sections(result)]


def headline(result: BenchmarkResult) -> str:
    """Return a sentence that says what was played."""
    text = f"Suite {result['suite_version']}, {result['deals']:,} deals a pairing"
    if result["deals"] != suite.DEALS:
        text += f" (the full suite has {suite.DEALS:,})"
    return (
        f"{text}, {result['time_limit']:g} s a move, logikato {result['logikato_version']}. "
        "In brackets: the 95% interval, or why there is none."
    )


def csv_rows(result: BenchmarkResult, report: list[Part]) -> list[Row]:
    """Return the figures of `report`, with all that `result` says of their agent and config."""
    about_agent = {
        agent: {"seed": getattr(run_at(agent), "seed", None)} for agent in result["agents"]
    }
    for method, agents in result["method_agents"].items():
        for agent in agents:
            about_agent[agent]["method"] = method
    about_config = {
        name: {"in_suite": config["in_suite"], "saturated": config["saturated"]}
        for name, config in result["configs"].items()
    }
    return [
        {
            **row,
            **about_agent.get(row.get("agent", ""), {}),
            **about_config.get(row.get("config", ""), {}),
        }
        for row in tidy_rows(report)
    ]


def overview(result: BenchmarkResult) -> Iterator[Part]:
    """Yield the parts that look across the configs."""
    configs = result["configs"]
    # Where there are methods, they are what is compared, so they come before the single runs.
    yield from _method_tables(configs)
    if result["across_configs"]:
        yield from _across_configs(result["across_configs"])
    for agent in result["agents"]:
        yield _agent_table(agent, configs)
    ranked = sorted(result["overall"].items(), key=lambda item: -item[1]["normalised"].mean)
    yield Table(
        f"Overall: {_SCALE}; without saturated configs and those outside the suite",
        [
            {
                "agent": agent,
                "overall": entry["normalised"],
                "overall_control": entry["control"],
                "count": len(entry["configs"]),
            }
            for agent, entry in ranked
        ],
        {
            "agent": "{agent}",
            "mean normalised score [95%]": "{overall}",
            "the control's [95%]": "{overall_control}",
            "configs": "{count}",
        },
    )
    yield difference_table(
        {**entry, "config": name, "other": _other_of(entry)}
        for name, config in configs.items()
        for entry in config["differences"]
    )
    yield replies_table(result["replies"])
    headings = ("agent", "config", "kind", "seed", "cause")
    yield Table.plain("First forfeits", headings, _first_forfeits(configs))
    yield Table.plain("Notes", ("agent", "config", "note"), _notes(result))


def _agent_table(agent: str, configs: Mapping[str, ConfigResult]) -> Table:
    rows = [
        {
            **_player_row(name, agent, config["agents"][agent]),
            "marked": _marked(name, config),
            "control": config["control"] and config["control"]["normalised"],
        }
        for name, config in configs.items()
        if agent in config["agents"]
    ]
    columns = {
        "config": "{marked}",
        "mean score": "{mean_score}",
        "normalised": "{normalised.mean:z.2f}",
        "the control's": "{control.mean:z.2f}",
        "rating": "{rating:z.0f}",
        "exploitability": "{exploitability[total].mean:z.2f}",
        "regret": "{regret[regret]}",
        "games": "{games:,}",
        "illegal": "{forfeited[illegal]:,}",
        "error": "{forfeited[error]:,}",
        "timeout": "{forfeited[timeout]:,}",
        **SPEED_COLUMN,
    }
    return Table(agent, rows, columns)


def _player_row(config: str, name: str, player: PlayerResult) -> Row:
    row: dict[str, Any] = {"config": config, "agent": name, **player}
    row["mean_score"] = row.pop("score")
    if "forfeits" in player:
        row["forfeited"] = player["forfeits"]
        row["forfeits"] = sum(player["forfeits"].values())
    return row


def _method_tables(configs: Mapping[str, ConfigResult]) -> Iterator[Table]:
    yield Table(
        "Spread across training seeds",
        [
            {
                "config": name,
                "method": entry["method"],
                "method_score": entry["score"]["mean"],
                **entry["score"],
            }
            for name, config in configs.items()
            for entry in config["spread"]
        ],
        {
            "config": "{config}",
            "method": "{method}",
            "runs": "{runs}",
            "mean score [95%]": "{method_score}",
            "standard deviation": "{deviation:.3f}",
            "least": "{least:.3f}",
            "most": "{most:.3f}",
        },
    )
    yield Table(
        "Method against method, over seeds and deals",
        [
            {"config": name, "method_difference": entry["difference"], **entry}
            for name, config in configs.items()
            for entry in config["method_differences"]
        ],
        {
            "config": "{config}",
            "method": "{method}",
            "minus": "{other}",
            "in score [95%]": "{difference}",
            "verdict": "{verdict}",
        },
    )


def _across_configs(across: AcrossConfigs) -> Iterator[Part]:
    methods = across["methods"]
    yield Table.plain(
        f"Normalised scores, runs by configs: {_SCALE}",
        ("method", *across["configs"]),
        [
            (method, *("" if score is None else f"{score:z.3f}" for score in run))
            for method in methods
            for run in methods[method]["matrix"]
        ],
    )
    means = Table(
        f"Over seeds and deals, on {', '.join(across['counted'])}",
        [{"method": method, **methods[method]} for method in methods],
        {"method": "{method}", "interquartile mean [95%]": "{iqm}"},
    )
    yield means
    axis = "interquartile mean of the normalised scores"
    yield IntervalPlot(f"Each method's {axis}", axis, {"": means.column("iqm", by="method")})
    yield Table(
        "Method against method, across those configs",
        across["pairs"],
        {
            "method": "{method}",
            "minus": "{other}",
            "in interquartile mean [95%]": "{iqm_difference}",
            "probability of improvement [95%]": "{probability_of_improvement}",
        },
    )


def _first_forfeits(configs: Mapping[str, ConfigResult]) -> list[tuple[object, ...]]:
    """One row for each agent and cause. Messages that begin alike have the same cause."""
    rows: dict[object, tuple[object, ...]] = {}
    for name, config in configs.items():
        for agent, player in config["agents"].items():
            for case in player["first_forfeits"]:
                row = (agent, name, case["kind"], case["seed"], case["message"])
                rows.setdefault((agent, case["kind"], case["message"][:16]), row)
    return list(rows.values())


def _notes(result: BenchmarkResult) -> Iterator[tuple[str, str, str]]:
    """A row for each warning, and one for all the configs that an agent has skipped."""
    skips = defaultdict(list)
    for note in result["notes"]:
        if note["skipped"]:
            skips[note["agent"]].append(note)
        else:
            yield note["agent"], note["config"], note["note"]
    for agent, (first, *others) in skips.items():
        text = f"skipped: {first['note']}"
        if others:
            text += f"; likewise skipped: {', '.join(note['config'] for note in others)}"
        yield agent, first["config"], text


def config_sections(result: BenchmarkResult) -> Iterator[Part]:
    """Yield a heading and the tables and plots of each config."""
    for name, config in result["configs"].items():
        yield Heading(_marked(name, config))
        contenders = dict(config["agents"])
        if config["control"]:
            contenders[_of_the_suite(CONTROL)] = config["control"]
        references = {_of_the_suite(key): player for key, player in config["references"].items()}
        players = contenders | references
        if config["parity"]:
            yield from _scores_against(name, config, contenders)
            yield Table("The opponents among themselves", _score_rows(name, references))
            yield from _ranking(
                f"{name}: ratings ({config['anchor']} is 0)", name, players, "rating"
            )
            yield from _agent_against_agent(name, config)
        else:
            yield from _ranking(f"{_marked(name, config)}: score per game", name, players, "score")
        yield from _regret_and_exploitability(name, players)


def _score_rows(config: str, players: Mapping[str, PlayerResult]) -> list[Row]:
    return [
        {"config": config, "agent": name, "other": opponent, "score": score}
        for name, player in players.items()
        for opponent, score in player["against"].items()
    ]


def _scores_against(
    name: str, config: ConfigResult, players: Mapping[str, PlayerResult]
) -> Iterator[Part]:
    title = f"{_marked(name, config)}: against each opponent, parity {config['parity']:.3f}"
    if config["rated"] != list(config["references"]):
        title += f"; only {' and '.join(config['rated'])} count for the mean score and the rating"
    columns = {"agent": "{agent}", "score": "{score}"}
    yield Table(title, _score_rows(name, players), columns, across="other")
    series = {agent: player["against"] for agent, player in players.items()}
    axis = "score against each opponent (dotted: parity)"
    yield IntervalPlot(f"The scores in {name}", axis, series, config["parity"])


def _ranking(
    title: str, config: str, players: Mapping[str, PlayerResult], figure: str
) -> Iterator[Part]:
    """The players in the order of their "rating" or "score"."""
    key, spec = ("rating", "z.0f") if figure == "rating" else ("mean_score", "z.3f")
    rows = [_player_row(config, name, player) for name, player in players.items()]
    rows.sort(key=lambda row: -row[key].mean)
    table = Table(title, rows, {"agent": "{agent}", f"{figure} [95%]": f"{{{key}:{spec}}}"})
    yield table
    yield IntervalPlot(title, figure, {"": table.column(key, by="agent")})


def _agent_against_agent(name: str, config: ConfigResult) -> Iterator[Table]:
    yield Table(
        f"{name}: paired differences against each opponent",
        [
            {"agent": entry["agent"], "other": _other_of(entry), "opponent": opponent, **gap}
            for entry in config["differences"]
            for opponent, gap in entry["against"].items()
        ],
        {"agent": "{agent}", "minus": "{other}", "difference": "{difference}"},
        across="opponent",
    )
    numbers = {agent: number for number, agent in enumerate(config["agents"], start=1)}
    yield Table(
        f"{name}: cross-play, each row against copies of each column's agent",
        [
            {
                "config": name,
                "agent": agent,
                "other": other,
                "row": numbers[agent],
                "column": numbers[other],
                "cross_play": scores.get(other, "-"),
            }
            for agent, scores in config["cross_play"].items()
            for other in numbers
        ],
        {"agent": "{row} {agent}", "score": "{cross_play}"},
        across="column",
    )


def _regret_and_exploitability(config: str, players: Mapping[str, PlayerResult]) -> Iterator[Part]:
    regrets = {name: player["regret"] for name, player in players.items() if player["regret"]}
    yield from regret_tables(config, regrets)
    if regrets:
        series = {
            name: {
                entry["question"]: entry["regret"]
                for entry in regret["by_question"]
                if entry["share_asked"] >= 0.05  # A rarer question has too noisy a mean to draw.
            }
            for name, regret in regrets.items()
        }
        yield LinePlot(
            f"Each question's mean regret in {config}", "question", "mean regret", series
        )
    exploited = {name: summary for name in players if (summary := players[name]["exploitability"])}
    yield exploitability_table(config, exploited)


def _marked(name: str, config: ConfigResult) -> str:
    if not config["in_suite"]:
        return f"{name} (outside the suite)"
    return f"{name} (saturated)" if config["saturated"] else name


def _of_the_suite(name: str) -> str:
    """An agent of the user's may have the same name as one of the suite's own players."""
    return f"{name} (suite)"


def _other_of(entry: AgentDifference) -> str:
    return _of_the_suite(entry["other"]) if entry["other_is_reference"] else entry["other"]
