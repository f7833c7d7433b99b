"""Results as tables of text, for the terminal and for HTML reports."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

_LISTED_QUESTIONS = 12


class Table(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]


def evaluation_tables(result: Mapping[str, Any]) -> Iterator[Table]:
    """The tables for what `evaluate` returns."""
    title = f"{result['config']['name']}: {result['deals']:,} deals"
    if result["parity"]:
        title += f", each from every seat; parity is {result['parity']:.3f}"
    rows = []
    for match in result["matches"]:
        names = list(match["scores"])
        for name in names if len(names) > 2 else names[:1]:
            rivals = [", ".join(other for other in names if other != name)] if names[1:] else []
            speed = milliseconds(match["ms_per_move"][name])
            rows.append((name, *rivals, match["scores"][name], f"{match['games']:,}", speed))
    against = ["against"] if result["parity"] else []
    yield Table(title, ("agent", *against, "score [95%]", "games", "ms a move"), rows)
    if result["differences"]:
        yield Table(
            "Paired differences",
            ("agent", "less", "difference [95%]", "verdict"),
            [
                (e["agent"], e["other"], e["difference"], e["verdict"])
                for e in result["differences"]
            ],
        )
    if result["regret"]:
        yield from regret_tables(result["regret"])


def regret_tables(regret: Mapping[str, Mapping[str, Any]], prefix: str = "") -> Iterator[Table]:
    """`regret` has a summary per agent."""
    yield Table(
        f"{prefix}Noes per deal, over all hiding places",
        ("agent", "noes [95%]", "optimum", "above", "worst place", "regret [95%]"),
        [
            (
                name, each["noes"], f"{each['optimum'].mean:.3f}", f"{each['above_optimum']:z.1%}",
                f"{each['worst_hiding_place'].mean:.2f}", each["regret"],
            )
            for name, each in regret.items()
        ],
    )  # fmt: skip
    count = min(_LISTED_QUESTIONS, max(len(each["by_question"]) for each in regret.values()))
    rows = []
    for name, each in regret.items():
        cells = [f"{question['regret']:.3f}" for question in each["by_question"]] + [""] * count
        rows.append((name, f"{each['regret_per_question']:.3f}", *cells[:count]))
    numbers = [str(number + 1) for number in range(count)]
    yield Table(f"{prefix}Mean regret of each question", ("agent", "all", *numbers), rows)


def milliseconds(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.2f}" if value >= 0.1 else f"{value:.3f}"
