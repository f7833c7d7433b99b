"""The tables that several commands show."""

from collections.abc import Iterable, Mapping

from .parts import Row, Table

_LISTED_QUESTIONS = 10

SPEED_COLUMN = {"ms a move": "{ms_per_move:,.3f}"}


def difference_table(differences: Iterable[Row]) -> Table:
    """Return the table of a result's "differences" between agents, each with its config."""
    rows = [
        {
            "config": entry["config"],
            "agent": entry["agent"],
            "other": entry["other"],
            "score_difference": entry["difference"],
            "verdict": entry["verdict"],
            "regret_difference": entry["regret"],
            "luck_corrected_difference": entry.get("luck_corrected"),
        }
        for entry in differences
    ]
    columns = {
        "config": "{config}",
        "agent": "{agent}",
        "minus": "{other}",
        "in score [95%]": "{score_difference}",
        "verdict": "{verdict}",
        "in regret [95%]": "{regret_difference}",
        "luck-corrected [95%]": "{luck_corrected_difference}",
    }
    return Table("Paired differences", rows, columns)


def regret_tables(config: str, summaries: Mapping[str, Row]) -> list[Table]:
    """Return the tables of each agent's regret in `config`: per deal, and question by question."""
    title = f"{config}: noes per deal, over all hiding places"
    if not all(summary["exact"] for summary in summaries.values()):
        title += ' ("a to b" are bounds: the solver reached its work limit)'
    per_deal = Table(
        title,
        [{"config": config, "agent": agent, **summary} for agent, summary in summaries.items()],
        {
            "agent": "{agent}",
            "noes [95%]": "{noes}",
            "optimum": "{optimum.mean:.3f}",
            "above": "{above_optimum:z.1%}",
            "worst place": "{worst_hiding_place.mean:.2f}",
            "regret [95%]": "{regret}",
        },
    )
    by_question = Table(
        f"{config}: mean regret of each question",
        [
            {
                "agent": agent,
                "all": summary["regret_per_question"],
                "entry": entry,
                "number": number,
            }
            for agent, summary in summaries.items()
            for number, entry in enumerate(summary["by_question"][:_LISTED_QUESTIONS], start=1)
        ],
        {"agent": "{agent}", "all": "{all:.3f}", "regret": "{entry[regret]:.3f}"},
        across="number",
    )
    return [per_deal, by_question]


def exploitability_table(config: str, summaries: Mapping[str, Row]) -> Table:
    """Return the table of each agent's exploitability in `config`."""
    rows = [
        {
            "config": config,
            "agent": agent,
            "exploitability": summary["total"],
            "exploitability_asking": summary["asking"],
            "exploitability_hiding": summary["hiding"],
            "how": _how_measured(summary),
            **summary,
        }
        for agent, summary in summaries.items()
    ]
    columns = {
        "agent": "{agent}",
        "minimax value": "{minimax_value.mean:z.3f}",
        "from its asking": "{asking.mean:z.3f}",
        "its hiding": "{hiding.mean:z.3f}",
        "total [95%]": "{total}",
        "how": "{how}",
        "deals": "{deals}",
    }
    title = (
        f"{config}: exploitability, the noes per deal that an opponent gains by knowing the agent"
    )
    return Table(title, rows, columns)


def _how_measured(summary: Row) -> str:
    if summary["sampled"]:
        return f"{' and '.join(summary['sampled'])} sampled"
    return "exact" if summary["exact"] else "bounds"


def own_words_table(summaries: Mapping[str, Row]) -> Table:
    """Return the table of what each agent achieved with questions in its own words."""
    columns = {
        "agent": "{agent}",
        "noes per deal [95%]": "{summary[noes]}",
        "catalogue's optimum": "{summary[optimum]:.3f}",
        "floor": "{summary[floor]:.3f}",
        "deals": "{summary[deals]}",
        "in own words": "{summary[own_questions]}",
        "refused": "{summary[refused]}",
    }
    rows = [{"agent": agent, "summary": summary} for agent, summary in summaries.items()]
    return Table("Open questions", rows, columns)


def replies_table(tallies: Mapping[str, Row], **labels: str) -> Table:
    """Return the table of each language model's tally. The CSV's rows get these `labels` too."""
    rows = [{**labels, "agent": agent, **tally} for agent, tally in tallies.items()]
    columns = {
        "agent": "{agent}",
        "served as": "{served}",
        "replies": "{replies}",
        "unusable": "{unusable}",
        "decisions": "{decisions}",
        "left to chance": "{random_moves}",
        "failed calls": "{failed}",
    }
    return Table("Models' replies", rows, columns)
