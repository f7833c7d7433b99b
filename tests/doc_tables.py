"""The manual's reference tables come from the code. Run this file to bring them up to date."""

import csv
import importlib
import inspect
import io
import re
from pathlib import Path

from logikato import config_names, env_id, load_config
from logikato.configs import Training
from logikato.encoding import load_encoding, load_game

DOCS = Path(__file__).parent.parent / "docs"
_MARKED = re.compile(r"(<!-- table: (\w+) ?(\S*) -->\n).*?(<!-- end -->)", re.DOTALL)

# The modules of the API page. Where no names are given, they are those of `__all__`.
PUBLIC = {
    "logikato": [],
    "logikato.agents": [],
    "logikato.training": [],
    "logikato.training.sweep": [],
    "logikato.evaluation": [],
    "logikato.evaluation.benchmark": [],
    "logikato.envs": [],
    "logikato.wrappers": [],
    "logikato.engine": [],
    "logikato.encoding": [],
    "logikato.configs": [],
    "logikato.rendering": [],
    "logikato.wrappers.text": ["TextGame", "UnusableReplyError"],
    "logikato.wrappers.text_env": ["TextEnv"],
    "logikato.wrappers.text_agent": ["Tally", "TextAgent", "model_agent", "text_factory"],
    "logikato.games.logofix.regret": [],
    "logikato.agents.weight_files": ["read_weights"],
    "logikato.errors": ["IllegalPositionError"],
    "logikato.phrases": ["Phrasebook"],
}
# These have no docstring of their own.
ALIASES = {
    "AgentLike": "The type of whatever `make_agent` takes.",
    "OpponentLike": "The type of an env's `opponent`.",
    "ConfigLike": "The type of whatever `load_config` takes.",
    "GameLike": "The type of whatever `load_game` takes.",
    "Move": "The type of an action in readable form.",
    "Observation": "The type of the dict that an agent gets.",
    "View": "The type of an observation in readable form.",
    "LANGUAGES": "The codes of the languages on offer.",
}


def markdown_table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def options(config):
    """The options of a game, or without one those of training."""
    model = type(load_config(config)) if config else Training
    rows = [
        [f"`{name}`", "" if field.default is None else f"`{field.default}`", field.description]
        for name, field in model.model_fields.items()
        if field.description
    ]
    return markdown_table(["option", "default", "meaning"], rows)


def configs(game):
    defaults = load_config(game).rules()
    rows = []
    for name in sorted(name for name in config_names() if name.startswith(game)):
        rules = load_config(name).rules()
        changed = [
            f"`{key}: {value}`" for key, value in rules.items() if value != defaults.get(key)
        ]
        rows.append([f"`{name}`", f"`{env_id(name)}`", ", ".join(changed)])
    return markdown_table(["config", "env id", "differs in"], rows)


def summary(name, value):
    """The first paragraph of a docstring, as one line."""
    if name in ALIASES:
        return ALIASES[name]
    assert value.__doc__, f"{name} has no docstring"
    return " ".join(inspect.cleandoc(value.__doc__).partition("\n\n")[0].split())


def api(_):
    """A name that two modules export is listed under the first only."""
    listed = set()
    sections = []
    for module_name, names in PUBLIC.items():
        module = importlib.import_module(module_name)
        rows = []
        for name in names or module.__all__:
            value = getattr(module, name)
            if (name, id(value)) not in listed:
                listed.add((name, id(value)))
                rows.append([f"`{name}`", summary(name, value)])
        sections.append(f"## `{module_name}`\n\n" + markdown_table(["name", "summary"], rows))
    return "\n".join(sections)


def refreshed(page):
    """Return the text of a page with its marked tables written anew."""
    tables = {"options": options, "configs": configs, "api": api}
    return _MARKED.sub(lambda mark: mark[1] + tables[mark[2]](mark[3]) + mark[4], page)


def fields(config, encoding):
    game = load_game(config)
    if encoding == "packed":
        for part in game.layout.parts:
            yield part.name, part.size, part.low, part.high, part.meaning
    else:
        for field in load_encoding(game, encoding).fields:
            shape = " x ".join(map(str, field.shape))
            yield field.name, shape, f"{field.low:g}", f"{field.high:g}", field.meaning


def fields_csv():
    """Every field of every encoding. Configs whose fields are the same share their rows."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["encoding", "field", "shape", "low", "high", "meaning", "configs"])
    for encoding in ("packed", "aligned", "tokens"):
        configs_by_fields = {}
        for config in sorted(config_names()):
            configs_by_fields.setdefault(tuple(fields(config, encoding)), []).append(config)
        for rows, names in configs_by_fields.items():
            writer.writerows([encoding, *row, " ".join(names)] for row in rows)
    return text.getvalue()


if __name__ == "__main__":
    for path in DOCS.glob("*.md"):
        path.write_text(refreshed(path.read_text()))
    (DOCS / "fields.csv").write_text(fields_csv())
