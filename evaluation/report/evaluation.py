"""The report of `evaluate`."""

from ..comparison import Evaluation, MatchResult
from .parts import Part, Row, Table
from .tables import (
    SPEED_COLUMN,
    difference_table,
    exploitability_table,
    own_words_table,
    regret_tables,
    replies_table,
)


def evaluation_report(result: Evaluation) -> list[Part]:
    """Return the tables for what `evaluate` has returned. Those without rows are not shown."""
    config = result["config"]["name"]
    return [
        *_score_tables(result),
        difference_table({"config": config, **entry} for entry in result["differences"]),
        *regret_tables(config, result["regret"]),
        exploitability_table(config, result["exploitability"]),
        own_words_table(result["own_words"]),
        replies_table(result["replies"], config=config),
    ]


def _score_tables(result: Evaluation) -> list[Table]:
    config = result["config"]["name"]
    title = f"{config}: {result['deals']:,} deals"
    if result["parity"]:
        title += f" from every seat, parity {result['parity']:.3f}"
    if result["value_function"]:
        title += f"; luck by {result['value_function']}"
    shown, implied = [], []
    for match in result["matches"]:
        rows = [_score_row(config, match, agent) for agent in match["scores"]]
        if len(rows) == 2:  # The second agent's score follows from the first's.
            implied.append(rows.pop())
        shown += rows
    columns = {
        "agent": "{agent}",
        "against": "{other}",
        "score [95%]": "{score}",
        "luck-corrected [95%]": "{luck_corrected}",
        "games": "{match[games]:,}",
        **SPEED_COLUMN,
    }
    return [Table(title, shown, columns), Table(title, implied)]


def _score_row(config: str, match: MatchResult, agent: str) -> Row:
    return {
        "config": config,
        "agent": agent,
        "other": ", ".join(other for other in match["scores"] if other != agent),
        "score": match["scores"][agent],
        "luck_corrected": (match["luck_corrected"] or {}).get(agent),
        "ms_per_move": match["ms_per_move"][agent],
        "match": match,
    }
