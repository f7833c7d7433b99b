"""A benchmark's results as tables, for the terminal and the report."""

from collections.abc import Iterator, Mapping
from typing import Any

from ..referee import FAULTS
from ..statistics import FEWEST_DEALS
from ..tables import DIFFERENCE_COLUMNS, Table, difference_cells, milliseconds, regret_tables
from . import suite

Result = Mapping[str, Any]


def headline(result: Result) -> str:
    text = f"Suite {result['suite_version']}, {result['deals']:,} deals a pairing"
    if result["deals"] != suite.DEALS:
        text += f" (the full suite has {suite.DEALS:,})"
    text += f", {result['time_limit']:g} s a move. In brackets: 95% intervals"
    return text + (", which are rough on so few deals." if result["deals"] < FEWEST_DEALS else ".")


def overview_tables(result: Result) -> Iterator[Table]:
    """What holds across configs. A table without rows is left out."""
    configs = result["configs"].items()
    tables = [_overview(name, result) for name in result["agents"]]
    tables += [
        Table(
            "Paired differences",
            ("config", "agent", "less", *DIFFERENCE_COLUMNS),
            [
                (config, e["agent"], _other(e), *difference_cells(e))
                for config, each in configs
                for e in each["differences"]
            ],
        ),
        *(_spread(method, result) for method in result["methods"]),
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
        return Table(f"{name}: score per game", ("agent", "score"), rows)
    title = f"{name}: against each opponent, parity {config['parity']:.3f}"
    scores = [(agent, *each["against"].values()) for agent, each in config["agents"].items()]
    return Table(title, ("agent", *config["references"]), scores)


def detail_tables(name: str, config: Result) -> Iterator[Table]:
    players = everyone(config)
    if config["parity"]:
        ranked = sorted(players.items(), key=lambda item: -item[1]["rating"].mean)
        rows = [(agent, f"{each['rating']:z.0f}") for agent, each in ranked]
        yield Table(f"{name}: ratings ({suite.ANCHOR} is 0)", ("agent", "rating"), rows)
    if config["parity"] and config["differences"]:
        yield Table(
            f"{name}: paired differences against each opponent",
            ("agent", "less", *config["references"]),
            [
                (e["agent"], e["other"], *(gap["difference"] for gap in e["against"].values()))
                for e in config["differences"]
            ],
        )
    yield from regret_of(name, config)


def regret_of(name: str, config: Result) -> Iterator[Table]:
    regret = {agent: each["regret"] for agent, each in everyone(config).items() if each["regret"]}
    return regret_tables(regret, name) if regret else iter(())


def everyone(config: Result) -> dict[str, Any]:
    """The agents, then the suite's own players."""
    return config["agents"] | {_reference(k): each for k, each in config["references"].items()}


def _reference(name: str) -> str:
    return f"{name} (suite)"


def _other(entry: Result) -> str:
    return _reference(entry["other"]) if entry["other_is_reference"] else entry["other"]


def _overview(agent: str, result: Result) -> Table:
    rows = []
    for name, config in result["configs"].items():
        if each := config["agents"].get(agent):
            rating = f"{each['rating']:z.0f}" if each["rating"] else ""
            regret = each["regret"]["regret"] if each["regret"] else ""
            counts = (f"{n:,}" for n in (each["games"], *map(each["forfeits"].get, FAULTS)))
            speed = milliseconds(each["ms_per_move"])
            rows.append((name, each["score"], rating, regret, *counts, speed))
    columns = ("config", "mean score", "rating", "regret", "games", *FAULTS, "ms a move")
    return Table(agent, columns, rows)


def _spread(method: list[str], result: Result) -> Table:
    rows = []
    for name, config in result["configs"].items():
        for group in config["spread"]:
            if set(group["agents"]) <= set(method):
                each = group["score"]
                figures = (f"{each[key]:.3f}" for key in ("deviation", "least", "most"))
                rows.append((name, each["runs"], each["mean"], *figures))
    columns = ("config", "runs", "mean score", "standard deviation", "least", "most")
    return Table(f"Spread across training seeds: {', '.join(method)}", columns, rows)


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
