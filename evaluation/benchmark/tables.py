"""A benchmark's results as tables, for the terminal and the report."""

from collections.abc import Iterator, Mapping
from typing import Any

from ...agents.team import FAULTS
from ..report.tables import (
    DIFFERENCE_COLUMNS,
    Table,
    difference_cells,
    exploitability_table,
    milliseconds,
    regret_tables,
)
from ..statistics import FEWEST_DEALS
from . import suite

Result = Mapping[str, Any]

_SCALE = "random is 0, and the strongest opponent 1"


def headline(result: Result) -> str:
    text = f"Suite {result['suite_version']}, {result['deals']:,} deals a pairing"
    if result["deals"] != suite.DEALS:
        text += f" (the full suite has {suite.DEALS:,})"
    text += f", {result['time_limit']:g} s a move. In brackets: 95% intervals"
    return text + (", which are rough on so few deals." if result["deals"] < FEWEST_DEALS else ".")


def overview_tables(result: Result) -> Iterator[Table]:
    """What holds across configs. A table without rows is left out."""
    configs = result["configs"].items()
    overall = sorted(result["overall"].items(), key=lambda item: -item[1]["normalised"].mean)
    tables = [_overview(name, result) for name in result["agents"]]
    tables += [
        Table(
            f"Overall: {_SCALE}; without saturated configs and those outside the suite",
            ("agent", "mean normalised score", "configs"),
            [(agent, each["normalised"], len(each["configs"])) for agent, each in overall],
        ),
        Table(
            "Paired differences",
            ("config", "agent", "less", *DIFFERENCE_COLUMNS),
            [
                (config, e["agent"], other_of(e), *difference_cells(e))
                for config, each in configs
                for e in each["differences"]
            ],
        ),
        *(_spread(method, result) for method in result["method_agents"]),
        Table(
            "Method against method, over seeds and deals",
            ("config", "method", "less", *DIFFERENCE_COLUMNS[:2]),
            [
                (config, e["method"], e["other"], e["difference"], e["verdict"])
                for config, each in configs
                for e in each["method_differences"]
            ],
        ),
        *_across_configs(result["across_configs"]),
        Table(
            "First forfeits",
            ("agent", "config", "kind", "seed", "cause"),
            list(_first_forfeits(result)),
        ),
        Table("Notes", ("agent", "config", "note"), list(_notes(result))),
    ]
    return (table.without_empty_columns() for table in tables if table.rows)


def score_table(name: str, config: Result) -> Table:
    """Each agent against each opponent; without rivals, beside each yardstick."""
    if not config["parity"]:
        rows = [(agent, each["score"]) for agent, each in everyone(config).items()]
        return Table(f"{marked(name, config)}: score per game", ("agent", "score"), rows)
    title = f"{marked(name, config)}: against each opponent, parity {config['parity']:.3f}"
    if config["rated"] != list(config["references"]):
        title += f"; only {' and '.join(config['rated'])} count for the mean score and the rating"
    scores = [(agent, *each["against"].values()) for agent, each in config["agents"].items()]
    return Table(title, ("agent", *config["references"]), scores)


def marked(name: str, config: Result) -> str:
    return (
        name
        + " (saturated)" * config["saturated"]
        + " (outside the suite)" * (not config["in_suite"])
    )


def cross_play_of(name: str, config: Result) -> Iterator[Table]:
    if table := config["cross_play"]:
        agents = list(config["agents"])
        rows = [
            (f"{number} {agent}", *(table[agent].get(other, "-") for other in agents))
            for number, agent in enumerate(agents, 1)
        ]
        title = f"{name}: cross-play, each row against copies of each column's agent"
        yield Table(title, ("agent", *map(str, range(1, len(agents) + 1))), rows)


def detail_tables(name: str, config: Result) -> Iterator[Table]:
    players = everyone(config)
    if config["parity"]:
        ranked = sorted(players.items(), key=lambda item: -item[1]["rating"].mean)
        rows = [(agent, f"{each['rating']:z.0f}") for agent, each in ranked]
        yield Table(f"{name}: ratings ({config['anchor']} is 0)", ("agent", "rating"), rows)
    if config["parity"] and config["differences"]:
        yield Table(
            f"{name}: paired differences against each opponent",
            ("agent", "less", *config["references"]),
            [
                (e["agent"], e["other"], *(gap["difference"] for gap in e["against"].values()))
                for e in config["differences"]
            ],
        )
    yield from cross_play_of(name, config)
    yield from regret_of(name, config)


def regret_of(name: str, config: Result) -> Iterator[Table]:
    """And exploitability."""
    regret, exploitability = (
        {agent: each[key] for agent, each in everyone(config).items() if each[key]}
        for key in ("regret", "exploitability")
    )
    if regret:
        yield from regret_tables(regret, name)
    if exploitability:
        yield exploitability_table(exploitability, name)


def everyone(config: Result) -> dict[str, Any]:
    """The agents, then the suite's own players."""
    return config["agents"] | {_reference(k): each for k, each in config["references"].items()}


def _reference(name: str) -> str:
    return f"{name} (suite)"


def other_of(entry: Result) -> str:
    return _reference(entry["other"]) if entry["other_is_reference"] else entry["other"]


def _overview(agent: str, result: Result) -> Table:
    rows = []
    for name, config in result["configs"].items():
        if each := config["agents"].get(agent):
            normalised = f"{each['normalised'].mean:z.2f}" if each["normalised"] else ""
            rating = f"{each['rating']:z.0f}" if each["rating"] else ""
            exploited = each["exploitability"]
            gain = f"{exploited['total'].mean:z.2f}" if exploited else ""
            regret = each["regret"]["regret"] if each["regret"] else ""
            counts = (f"{n:,}" for n in (each["games"], *map(each["forfeits"].get, FAULTS)))
            figures = each["score"], normalised, rating, gain, regret
            rows.append(
                (marked(name, config), *figures, *counts, milliseconds(each["ms_per_move"]))
            )
    columns = ("config", "mean score", "normalised", "rating", "exploitability", "regret", "games")
    return Table(agent, (*columns, *FAULTS, "ms a move"), rows)


def _spread(method: str, result: Result) -> Table:
    rows = []
    for name, config in result["configs"].items():
        for each in (group["score"] for group in config["spread"] if group["method"] == method):
            figures = (f"{each[key]:.3f}" for key in ("deviation", "least", "most"))
            rows.append((name, each["runs"], each["mean"], *figures))
    columns = ("config", "runs", "mean score", "standard deviation", "least", "most")
    return Table(f"Spread across training seeds: {method}", columns, rows)


def _across_configs(across: Result | None) -> Iterator[Table]:
    if across is None:
        return
    yield Table(
        f"Normalised scores, runs by configs: {_SCALE}",
        ("method", *across["configs"]),
        [
            (method, *("" if score is None else f"{score:z.3f}" for score in row))
            for method, each in across["methods"].items()
            for row in each["matrix"]
        ],
    )
    rows = [(method, each["iqm"]) for method, each in across["methods"].items() if each["iqm"]]
    title = f"Over the seeds, on {', '.join(across['counted'])}"
    yield Table(title, ("method", "interquartile mean [95%]"), rows)
    keys = ("method", "other", "iqm_difference", "probability_of_improvement")
    yield Table(
        "Method against method, across those configs",
        ("method", "less", "in interquartile mean [95%]", "probability of improvement [95%]"),
        [[pair[key] for key in keys] for pair in across["pairs"]],
    )


def _first_forfeits(result: Result) -> Iterator[tuple[object, ...]]:
    """One for each agent and cause."""
    listed = set()
    for name, config in result["configs"].items():
        for agent, each in config["agents"].items():
            for case in each["first_forfeits"]:
                if (key := (agent, case["kind"], case["message"][:16])) not in listed:
                    listed.add(key)
                    yield agent, name, case["kind"], case["seed"], case["message"]


def _notes(result: Result) -> Iterator[tuple[object, ...]]:
    """Warnings one by one, and an agent's skipped configs together, with the first one's cause."""
    for agent in result["agents"]:
        notes = [note for note in result["notes"] if note["agent"] == agent]
        yield from ((agent, note["config"], note["note"]) for note in notes if not note["skipped"])
        if skipped := [note for note in notes if note["skipped"]]:
            first, *others = skipped
            also = f"; likewise skipped: {', '.join(note['config'] for note in others)}"
            yield agent, first["config"], f"skipped: {first['note']}{also if others else ''}"
