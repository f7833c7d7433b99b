"""The catalogue format that holds two languages and emoji, as in the built-in `catalogue.yaml`."""

import itertools
import math
from functools import cache
from pathlib import Path

import numpy as np
import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from ....configs.yaml_text import yaml_nodes
from ....errors import LogikatoError, unknown
from ....languages import LANGUAGES
from .model import (
    MAX_QUESTIONS,
    MAX_STONES,
    MAX_WORDINGS,
    WORDING_KINDS,
    Catalogue,
    clean_name,
    written_out,
)

BUILT_IN = Path(__file__).with_name("catalogue.yaml")


@cache
def built_in_catalogue() -> Catalogue:
    return catalogue_from_yaml(BUILT_IN.read_text(encoding="utf-8"))


def catalogue_from_yaml(text: str) -> Catalogue:
    document = yaml_nodes(text)
    sections = _entries(document, ("stones", "questions")) if document else {}
    stones = _section(sections, "stones", MAX_STONES, (*LANGUAGES, "emoji", "origin"))
    allowed = (*LANGUAGES, *WORDING_KINDS, "origin", "agreement")
    questions = _section(sections, "questions", MAX_QUESTIONS, allowed)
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
        emojis=_texts_under("emoji", stones),
        other_wordings={
            question: {kind: _wordings(keys[kind]) for kind in WORDING_KINDS if kind in keys}
            for question, keys in questions.items()
        },
        stone_origins=_texts_under("origin", stones),
        question_origins=_texts_under("origin", questions),
    )


def yaml_text(catalogue: Catalogue) -> str:
    if catalogue is built_in_catalogue():
        return BUILT_IN.read_text(encoding="utf-8")  # With the comments on how to edit it.
    stones = {stone: dict(catalogue.stone_names.get(stone, {})) for stone in catalogue.stones}
    for key, texts in (("emoji", catalogue.emojis), ("origin", catalogue.stone_origins)):
        for stone in stones.keys() & texts.keys():
            stones[stone][key] = texts[stone]
    origins = {id: {"origin": text} for id, text in catalogue.question_origins.items()}
    questions = {
        question: {
            **catalogue.question_texts.get(question, {}),
            **{key: list(each) for key, each in catalogue.other_wordings.get(question, {}).items()},
            **origins.get(question, {}),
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
    sections: dict[str, Node], name: str, limit: int, allowed: tuple[str, ...]
) -> dict[str, dict[str, Node]]:
    if name not in sections:
        raise LogikatoError(f"the section `{name}` is missing")
    entries = _entries(sections[name])
    if len(entries) > limit:
        raise LogikatoError(f"{len(entries):,} {name} are too many: the limit is {limit:,}")
    return {id: _entries(node, allowed) for id, node in entries.items()}


def _by_language(keys: dict[str, Node]) -> dict[str, str]:
    return {language: _text(keys[language]) for language in LANGUAGES if language in keys}


def _texts_under(key: str, entries: dict[str, dict[str, Node]]) -> dict[str, str]:
    return {id: _text(keys[key]) for id, keys in entries.items() if key in keys}


def _wordings(node: Node) -> tuple[str, ...]:
    """A list, or one text with semicolons."""
    if isinstance(node, MappingNode):
        raise _error(node, "expected wordings, separated by semicolons")
    if not isinstance(node, SequenceNode):
        parts = filter(str.strip, node.value.split(";"))
        node = SequenceNode(
            "", [ScalarNode("", p, node.start_mark) for p in parts], node.start_mark
        )
    wordings = tuple(map(_text, node.value))
    every = itertools.chain.from_iterable(map(written_out, wordings))
    if list(itertools.islice(every, MAX_WORDINGS, MAX_WORDINGS + 1)):
        raise _error(node, f"these are more than {MAX_WORDINGS} wordings, with each a/b counted")
    return wordings


def _shares(agreement: Node, rows: dict[str, int]) -> dict[int, float]:
    """One question's share for each row that it lists."""
    shares: dict[int, float] = {}
    for written, stones in _entries(agreement).items():
        try:
            share = float(written.replace(",", "."))
        except ValueError:
            share = math.nan
        if not 0 <= share <= 1:
            raise _error(stones, f"{written!r} is not a share from 0 to 1")
        for stone in _ids(stones):
            if stone not in rows:
                raise _error(stones, unknown("stone", stone, rows))
            if rows[stone] in shares:
                raise _error(stones, f"the stone {stone!r} is listed twice for this question")
            shares[rows[stone]] = share
    return shares


def _entries(node: Node, allowed: tuple[str, ...] = ()) -> dict[str, Node]:
    if node.value != "" and not isinstance(node, MappingNode):
        raise _error(node, "expected entries of the form `key: value`")
    entries: dict[str, Node] = {}
    for key, value in node.value:
        name = _text(key)
        if allowed and name not in allowed:
            raise _error(key, unknown("key", name, allowed))
        if entries.setdefault(name, value) is not value:  # Spelled differently before trimming.
            raise _error(key, f"{name!r} is given twice")
    return entries


def _ids(node: Node) -> list[str]:
    if isinstance(node, MappingNode):
        raise _error(node, "expected stone ids, separated by spaces")
    if isinstance(node, SequenceNode):
        return [_text(item) for item in node.value]
    return node.value.replace(",", " ").split()


def _text(node: Node) -> str:
    if not isinstance(node.value, str) or not node.value:
        raise _error(node, "expected a text")
    try:
        return clean_name(node.value)
    except LogikatoError as cause:
        raise _error(node, cause) from None


def _error(node: Node, message: object) -> LogikatoError:
    return LogikatoError(f"line {node.start_mark.line + 1}: {message}")
