"""The catalogue format that holds two languages and emoji, as in the built-in `catalogue.yaml`."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import yaml

from ....errors import LogikatoError, unknown
from ....languages import LANGUAGES
from .model import MAX_QUESTIONS, MAX_STONES, Catalogue, clean_name

BUILT_IN = Path(__file__).with_name("catalogue.yaml")

_MAX_DEPTH = 5


@dataclass(frozen=True)
class _Node:
    """A YAML value with its line. Scalars stay text, so a stone may be called `no` or `007`."""

    line: int
    value: "str | list[_Node] | dict[str, _Node]"

    def error(self, message: object) -> LogikatoError:
        return LogikatoError(f"line {self.line}: {message}")

    def text(self) -> str:
        if not isinstance(self.value, str) or not self.value:
            raise self.error("expected a text")
        try:
            return clean_name(self.value)
        except LogikatoError as cause:
            raise self.error(cause) from None

    def ids(self) -> list[str]:
        if isinstance(self.value, dict):
            raise self.error("expected stone ids, separated by spaces")
        if isinstance(self.value, list):
            return [item.text() for item in self.value]
        return self.value.replace(",", " ").split()

    def entries(self, allowed: tuple[str, ...] | None = None) -> "dict[str, _Node]":
        if self.value == "":
            return {}
        if not isinstance(self.value, dict):
            raise self.error("expected entries of the form `key: value`")
        for key, node in self.value.items():
            if allowed and key not in allowed:
                raise node.error(unknown("key", key, allowed))
        return self.value


@cache
def built_in_catalogue() -> Catalogue:
    return parse_yaml(BUILT_IN.read_text(encoding="utf-8"))


def parse_yaml(text: str) -> Catalogue:
    sections = _document(text).entries(("stones", "questions"))
    stones = _section(sections, "stones", MAX_STONES, (*LANGUAGES, "emoji"))
    questions = _section(sections, "questions", MAX_QUESTIONS, (*LANGUAGES, "agreement"))
    rows = {stone: row for row, stone in enumerate(stones)}
    agreement = np.zeros((len(stones), len(questions)))
    for column, (question, keys) in enumerate(questions.items()):
        if "agreement" not in keys:
            raise LogikatoError(f"the question {question!r} has no `agreement`")
        shares = _shares(keys["agreement"], rows)
        agreement[list(shares), column] = list(shares.values())
    return Catalogue(
        tuple(stones),
        tuple(questions),
        agreement,
        stone_names={stone: _by_language(keys) for stone, keys in stones.items()},
        question_texts={question: _by_language(keys) for question, keys in questions.items()},
        emojis={stone: keys["emoji"].text() for stone, keys in stones.items() if "emoji" in keys},
    )


def yaml_text(catalogue: Catalogue) -> str:
    if catalogue is built_in_catalogue():
        return BUILT_IN.read_text(encoding="utf-8")  # With the comments on how to edit it.
    stones = {stone: dict(catalogue.stone_names.get(stone, {})) for stone in catalogue.stones}
    for stone in stones.keys() & catalogue.emojis.keys():
        stones[stone]["emoji"] = catalogue.emojis[stone]
    questions = {
        question: {
            **catalogue.question_texts.get(question, {}),
            "agreement": _stones_by_share(catalogue.stones, shares.tolist()),
        }
        for question, shares in zip(catalogue.questions, catalogue.agreement.T, strict=True)
    }
    return yaml.safe_dump(
        {"stones": stones, "questions": questions},
        allow_unicode=True,
        default_flow_style=None,
        sort_keys=False,
        width=100,
    )


def _stones_by_share(stones: tuple[str, ...], shares: list[float]) -> dict[float, list[str]]:
    listed: dict[float, list[str]] = {share: [] for share in sorted(set(shares), reverse=True)}
    for stone, share in zip(stones, shares, strict=True):
        listed[share].append(stone)
    listed.pop(0, None)
    return listed


def _section(
    sections: dict[str, _Node], name: str, limit: int, allowed: tuple[str, ...]
) -> dict[str, dict[str, _Node]]:
    if name not in sections:
        raise LogikatoError(f"the section `{name}` is missing")
    entries = sections[name].entries()
    if len(entries) > limit:
        raise LogikatoError(f"{len(entries):,} {name} are too many: the limit is {limit:,}")
    return {id: node.entries(allowed) for id, node in entries.items()}


def _by_language(keys: dict[str, _Node]) -> dict[str, str]:
    return {language: keys[language].text() for language in LANGUAGES if language in keys}


def _shares(agreement: _Node, rows: dict[str, int]) -> dict[int, float]:
    """One question's share for each row that it lists."""
    shares: dict[int, float] = {}
    for written, stones in agreement.entries().items():
        try:
            share = float(written.replace(",", "."))
        except ValueError:
            share = math.nan
        if not 0 <= share <= 1:
            raise stones.error(f"{written!r} is not a share from 0 to 1")
        for stone in stones.ids():
            if stone not in rows:
                raise stones.error(unknown("stone", stone, rows))
            if rows[stone] in shares:
                raise stones.error(f"the stone {stone!r} is listed twice for this question")
            shares[rows[stone]] = share
    return shares


def _document(text: str) -> _Node:
    # From events, since `yaml.load` drops repeated keys silently and forgets line numbers.
    events = yaml.parse(text, Loader=getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    try:
        documents = [
            _node(next(events), events, 0)
            for event in events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise LogikatoError(f"line {line}: not valid YAML: {error.problem}") from None
    except yaml.YAMLError as error:
        raise LogikatoError(f"not valid YAML: {str(error).splitlines()[0]}") from None
    if len(documents) != 1:
        raise LogikatoError(f"expected one YAML document, found {len(documents)}")
    return documents[0]


def _node(start: yaml.Event, events: Iterator[yaml.Event], depth: int) -> _Node:
    line = start.start_mark.line + 1 if start.start_mark else 1
    if isinstance(start, yaml.ScalarEvent):
        return _Node(line, start.value)
    if isinstance(start, yaml.AliasEvent):
        raise LogikatoError(f"line {line}: aliases are not supported; write the value out")
    if depth == _MAX_DEPTH:
        raise LogikatoError(f"line {line}: nested deeper than any catalogue")
    items = []
    while not isinstance(event := next(events), yaml.CollectionEndEvent):
        items.append(_node(event, events, depth + 1))
    if isinstance(start, yaml.SequenceStartEvent):
        return _Node(line, items)
    entries: dict[str, _Node] = {}
    for key, item in zip(items[::2], items[1::2], strict=True):
        name = key.text()
        if name in entries:
            raise key.error(f"{name!r} appears twice")
        entries[name] = item
    return _Node(line, entries)
