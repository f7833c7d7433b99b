"""The manual's reference tables come from the code. Run this file to bring them up to date."""

import re
from pathlib import Path

from logikato import config_names, env_id, load_config
from logikato.configs import Training
from logikato.encoding import load_game
from logikato.encoding.loading import load_encoding

DOCS = Path(__file__).parent.parent / "docs"
_MARKED = re.compile(r"(<!-- table: (\w+) ?(\S*) -->\n).*?(<!-- end -->)", re.DOTALL)


def observation(config):
    yield "slice", "size", "range", "meaning"
    for part in load_game(config).layout.parts:
        yield f"`{part.name}`", part.size, f"{part.low} to {part.high}", part.meaning


def own_observation(config):
    shared = set(observation("logofix-vote"))
    return [row for row in observation(config) if row not in shared or row[0] == "slice"]


def _fields(encoding, config, **options):
    for name, shape, meaning, low, high, *_ in load_encoding(
        load_game(config, **options), encoding
    ).fields:
        yield f"`{name}`", " x ".join(map(str, shape)), f"{low:g} to {high:g}", meaning


def tokens(config):
    return [("field", "shape", "range", "meaning"), *_fields("tokens", config)]


def aligned(config):
    """In LogoFix, the fields that come before the rows."""
    fields = [row for row in _fields("aligned", config) if not _is_row(row)]
    return [("field", "size", "range", "meaning"), *fields]


def aligned_rows(facts):
    yield "games", "field", "size", "range", "meaning"
    for games, config in (("asking", "logofix"), ("children's", "logofix-together")):
        rows = filter(_is_row, _fields("aligned", config, facts=facts))
        yield from ((games, *row) for row in rows)


def _is_row(row):
    return row[0].startswith(("`stone_", "`question_"))


def options(config):
    yield "option", "default", "values"
    fields = (type(load_config(config)) if config else Training).model_fields
    for name, field in fields.items():
        if field.description:
            default = "" if field.default is None else f"`{field.default}`"
            yield f"`{name}`", default, field.description


def configs(game):
    yield "config", "env id", "differs in"
    usual = load_config(game).rules()
    for name in sorted(name for name in config_names() if name.startswith(game)):
        changed = [f"`{k}: {v}`" for k, v in load_config(name).rules().items() if v != usual.get(k)]
        yield f"`{name}`", f"`{env_id(name)}`", ", ".join(changed)


def refreshed(page):
    def table(match):
        header, *rows = globals()[match[2]](match[3])
        lines = [header, ["---"] * len(header), *rows]
        return match[1] + "".join(f"| {' | '.join(map(str, x))} |\n" for x in lines) + match[4]

    return _MARKED.sub(table, page)


if __name__ == "__main__":
    for path in DOCS.glob("*.md"):
        if (text := refreshed(path.read_text())) != path.read_text():
            path.write_text(text)
