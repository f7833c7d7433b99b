"""Results as tables of text, for the terminal and for HTML reports."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

_LISTED_QUESTIONS = 10
_CORRECTED = "luck-corrected [95%]"
DIFFERENCE_COLUMNS = ("in score [95%]", "verdict", "in regret [95%]")


class Table(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]

    def without_empty_columns(self) -> "Table":
        used = [i for i in range(len(self.columns)) if any(row[i] != "" for row in self.rows)]
        rows = [[row[index] for index in used] for row in self.rows]
        return Table(self.title, [self.columns[index] for index in used], rows)


def evaluation_tables(result: Mapping[str, Any]) -> Iterator[Table]:
    """The tables for what `evaluate` returns."""
    title = f"{result['config']['name']}: {result['deals']:,} deals"
    if result["parity"]:
        title += f" from every seat, parity {result['parity']:.3f}"
    rows = []
    for match in result["matches"]:
        names = list(match["scores"])
        for name in names if len(names) > 2 else names[:1]:
            rivals = [", ".join(other for other in names if other != name)] if names[1:] else []
            speed = milliseconds(match["ms_per_move"][name])
            scores = match["scores"][name], (match.get("luck_corrected") or {}).get(name, "")
            rows.append((name, *rivals, *scores, f"{match['games']:,}", speed))
    against = ["against"] if result["parity"] else []
    if result.get("value_function"):
        title += f"; luck by {result['value_function']}"
    columns = ("agent", *against, "score [95%]", _CORRECTED, "games", "ms a move")
    yield Table(title, columns, rows).without_empty_columns()
    if result["differences"]:
        yield Table(
            "Paired differences",
            ("agent", "less", *DIFFERENCE_COLUMNS, _CORRECTED),
            [
                (e["agent"], e["other"], *difference_cells(e), e.get("luck_corrected") or "")
                for e in result["differences"]
            ],
        ).without_empty_columns()
    if result["regret"]:
        yield from regret_tables(result["regret"], result["config"]["name"])
    if result.get("exploitability"):
        yield exploitability_table(result["exploitability"], result["config"]["name"])
    if result.get("own_words"):
        yield own_words_table(result["own_words"])
    if replies := result.get("replies"):
        columns = ("agent", "replies", "unusable", "decisions", "left to chance", "failed calls")
        yield Table(
            "Models' replies", columns, [(name, *replies[name].values()) for name in replies]
        )


def own_words_table(agents: Mapping[str, Mapping[str, Any]]) -> Table:
    rows = []
    for name, each in agents.items():
        bars = (f"{each[key]:.3f}" if key in each else "" for key in ("optimum", "floor"))
        counts = (each[key] for key in ("deals", "own_questions", "refused"))
        rows.append((name, each.get("noes", ""), *bars, *counts))
    columns = ("agent", "noes per deal [95%]", "catalogue's optimum", "floor", "deals")
    table = Table("Open questions", (*columns, "in own words", "refused"), rows)
    return table.without_empty_columns()


def difference_cells(entry: Mapping[str, Any]) -> tuple[object, ...]:
    return entry["difference"], entry["verdict"], entry["regret"] or ""


def regret_tables(regret: Mapping[str, Mapping[str, Any]], config: str) -> Iterator[Table]:
    """`regret` has a summary per agent."""
    title = f"{config}: noes per deal, over all hiding places"
    if not all(each.get("exact", True) for each in regret.values()):
        title += ' ("a to b" are bounds: the solver reached its work limit)'
    columns = ("agent", "noes [95%]", "optimum", "above", "worst place", "regret [95%]")
    yield Table(title, columns, [(name, *_noes_cells(each)) for name, each in regret.items()])
    count = min(_LISTED_QUESTIONS, max(len(each["by_question"]) for each in regret.values()))
    rows = []
    for name, each in regret.items():
        cells = [f"{question['regret']:.3f}" for question in each["by_question"]] + [""] * count
        rows.append((name, f"{each['regret_per_question']:.3f}", *cells[:count]))
    numbers = [str(number + 1) for number in range(count)]
    yield Table(f"{config}: mean regret of each question", ("agent", "all", *numbers), rows)


def exploitability_table(agents: Mapping[str, Mapping[str, Any]], config: str) -> Table:
    rows = []
    for name, each in agents.items():
        how = f"{' and '.join(each['sampled'])} sampled" if each["sampled"] else "bounds"
        means = (f"{each[key].mean:z.3f}" for key in ("minimax_value", "asking", "hiding"))
        rows.append((name, *means, each["total"], "exact" if each["exact"] else how, each["deals"]))
    return Table(
        f"{config}: exploitability, the noes per deal that an opponent gains by knowing the agent",
        ("agent", "minimax value", "from its asking", "its hiding", "total [95%]", "how", "deals"),
        rows,
    )


def _noes_cells(summary: Mapping[str, Any]) -> tuple[object, ...]:
    optimum, above = f"{summary['optimum'].mean:.3f}", f"{summary['above_optimum']:z.1%}"
    worst = f"{summary['worst_hiding_place'].mean:.2f}"
    return summary["noes"], optimum, above, worst, summary["regret"]


def milliseconds(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.2f}" if value >= 0.1 else f"{value:.3f}"
