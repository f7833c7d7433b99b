"""A benchmark's results as one HTML page."""

from collections.abc import Iterator

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ..report.html import (
    COLOURS,
    Html,
    heading,
    interval_plot,
    page,
    paragraph,
    picture,
    plot_label,
    table,
)
from . import suite
from .tables import Result, detail_tables, everyone, headline, marked, overview_tables, score_table

_READING = (
    "A win counts 1, and a win shared by k counts 1/k. Each deal is played from every seat, and "
    "intervals resample deals. The mean score is over a config's rated opponents; in solo it is "
    "minus the noes, and in intro the share of accepted reasons. Ratings are a Bradley-Terry fit "
    f"on the Elo scale, with {suite.ANCHOR} at 0. Regret is the expected noes per deal above the "
    "optimum, and exploitability the noes per deal that an opponent gains by knowing the agent. "
    "In a saturated config, simple play is nearly perfect. A game with an illegal move, an error "
    "or a timeout is forfeited."
)


def report_page(result: Result) -> str:
    parts = [
        paragraph(f"{headline(result)} logikato {result['logikato_version']}."),
        paragraph(_READING),
        *(table(*each) for each in overview_tables(result)),
    ]
    if across := result["across_configs"]:
        means = {name: each["iqm"] for name, each in across["methods"].items() if each["iqm"]}
        figure = interval_plot({"": means}, "interquartile mean of the normalised scores")
        parts.append(picture(figure, "Each method's interquartile mean, as in the table above"))
    for name, config in result["configs"].items():
        parts += [
            heading(marked(name, config)),
            table(*score_table(name, config)),
            *_plots(name, config),
        ]
        parts += [table(*each) for each in detail_tables(name, config)]
    return page(f"logikato benchmark: {', '.join(_subjects(result))}", parts)


def _subjects(result: Result) -> list[str]:
    """The methods, and the agents that are in none."""
    grouped = {agent for agents in result["methods"] for agent in agents}
    return [*result["method_agents"], *(name for name in result["agents"] if name not in grouped)]


def _plots(name: str, config: Result) -> Iterator[Html]:
    players = everyone(config)
    if config["parity"]:
        scores = {
            agent: {f"against {other}": score for other, score in each["against"].items()}
            for agent, each in config["agents"].items()
        }
        figure = interval_plot(scores, "score (dotted: parity)", config["parity"])
        figure.axes[0].set_xlim(-0.02, 1.02)
        yield picture(figure, f"Scores in {name}, as in the table above")
    key = "rating" if config["parity"] else "score"
    ranked = sorted(((each[key], agent) for agent, each in players.items()), reverse=True)
    ladder = interval_plot({key: {agent: value for value, agent in ranked}}, key)
    yield picture(ladder, f"The agents of {name} in the order of their {key}")
    if any(each["regret"] for each in players.values()):
        yield picture(_regret_plot(config), f"The mean regret of each question in {name}")


def _regret_plot(config: Result) -> Figure:
    figure = Figure(figsize=(8, 2.8), layout="constrained")
    axes = figure.subplots()
    players, lines = everyone(config), []
    for index, (agent, each) in enumerate(players.items()):
        # A question that few games reach has too noisy a mean to draw.
        usual = [entry for entry in each["regret"]["by_question"] if entry["share_asked"] >= 0.05]
        lines += axes.plot(
            [entry["question"] for entry in usual],
            [entry["regret"] for entry in usual],
            "o-" if agent in config["agents"] else ".:",
            color=COLOURS[index % len(COLOURS)],
            markersize=4,
        )
    axes.set(xlabel="question", ylabel="mean regret")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.grid(alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
    labels = [plot_label(agent) for agent in players]
    figure.legend(lines, labels, loc="outside right upper", frameon=False)
    return figure
