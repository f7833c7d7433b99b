"""The catalogue format that holds two languages and emoji, as in the built-in `catalogue.yaml`."""

import itertools
from collections.abc import Mapping
from typing import Annotated, Any

import numpy as np
import yaml
from pydantic import AfterValidator, BeforeValidator, Field

from ....configs.yaml_text import yaml_content
from ....errors import LogikatoError, naming, unknown
from ....languages import LANGUAGES
from ....validation import Options, check_value, validate
from .model import (
    MAX_QUESTIONS,
    MAX_STONES,
    MAX_WORDINGS,
    WORDING_KINDS,
    Catalogue,
    clean_name,
    written_out,
)


def _split_wordings(wordings: object) -> object:
    if isinstance(wordings, str):
        return [wording for wording in wordings.split(";") if wording.strip()]
    return wordings


def _within_limit(wordings: tuple[str, ...]) -> tuple[str, ...]:
    if len(list(itertools.islice(written_out(wordings), MAX_WORDINGS + 1))) > MAX_WORDINGS:
        raise ValueError(f"these are more than {MAX_WORDINGS} wordings, with each a/b counted")
    return wordings


def _split_ids(ids: object) -> object:
    return ids.replace(",", " ").split() if isinstance(ids, str) else ids or []


_Name = Annotated[str, AfterValidator(clean_name)]
_Wordings = Annotated[
    tuple[_Name, ...], BeforeValidator(_split_wordings), AfterValidator(_within_limit)
]
_Share = Annotated[float, Field(ge=0, le=1)]


class _Entry(Options):
    en: _Name | None = None
    de: _Name | None = None
    origin: _Name | None = None


class _Stone(_Entry):
    emoji: _Name | None = None


class _Question(_Entry):
    same: _Wordings | None = None
    opposite: _Wordings | None = None
    near: _Wordings | None = None
    # Under each share, the stones that have it.
    agreement: dict[str, Annotated[list[str], BeforeValidator(_split_ids)]] | None


class _Document(Options):
    stones: dict[str, _Stone | None] = Field(max_length=MAX_STONES)
    questions: dict[str, _Question] = Field(max_length=MAX_QUESTIONS)


def catalogue_from_yaml(text: str) -> Catalogue:
    """Return the catalogue that `text` describes, with all its questions, forbidden or not."""
    document = validate(_Document, yaml_content(text) or {})
    # Tuples, so that two ids that differ only in spacing reach `Catalogue`, which refuses them.
    stone_ids = tuple(map(clean_name, document.stones))
    question_ids = tuple(map(clean_name, document.questions))
    stones = dict(zip(stone_ids, document.stones.values(), strict=True))
    questions = dict(zip(question_ids, document.questions.values(), strict=True))

    row_of_stone = {stone: row for row, stone in enumerate(stone_ids)}
    agreement = np.zeros((len(stone_ids), len(question_ids)))
    for column, (question, entry) in enumerate(questions.items()):
        with naming(f"question {question!r}"):
            shares = _shares_by_row(entry.agreement or {}, row_of_stone)
        agreement[list(shares), column] = list(shares.values())
    return Catalogue(
        stone_ids,
        question_ids,
        agreement,
        stone_names=_keys_by_id(stones, LANGUAGES),
        question_texts=_keys_by_id(questions, LANGUAGES),
        emojis=_key_by_id(stones, "emoji"),
        other_wordings=_keys_by_id(questions, WORDING_KINDS),
        stone_origins=_key_by_id(stones, "origin"),
        question_origins=_key_by_id(questions, "origin"),
    )


def yaml_text(catalogue: Catalogue) -> str:
    """Return the text from which `catalogue_from_yaml` makes this catalogue."""
    stones = {
        stone: _without_gaps(
            **catalogue.stone_names.get(stone, {}),
            emoji=catalogue.emojis.get(stone),
            origin=catalogue.stone_origins.get(stone),
        )
        for stone in catalogue.stones
    }
    questions = {}
    for question, shares in zip(catalogue.questions, catalogue.agreement.T, strict=True):
        wordings = catalogue.other_wordings.get(question, {})
        questions[question] = _without_gaps(
            **catalogue.question_texts.get(question, {}),
            **{kind: list(wordings[kind]) for kind in wordings},
            origin=catalogue.question_origins.get(question),
            agreement=_stones_by_share(catalogue.stones, shares.tolist()),
        )
    return yaml.safe_dump(
        {"stones": stones, "questions": questions},
        allow_unicode=True,
        default_flow_style=None,
        sort_keys=False,
        width=100,
    )


def _shares_by_row(agreement: dict[str, list[str]], rows: dict[str, int]) -> dict[int, float]:
    shares = {}
    for written, stones in agreement.items():
        share = check_value("share", written.replace(",", "."), _Share)
        for stone in stones:
            if stone not in rows:
                raise unknown("stone", stone, rows)
            if rows[stone] in shares:
                raise LogikatoError(f"the stone {stone!r} is listed twice")
            shares[rows[stone]] = share
    return shares


def _stones_by_share(stones: tuple[str, ...], shares: list[float]) -> dict[float, list[str]]:
    listed: dict[float, list[str]] = {share: [] for share in sorted(set(shares), reverse=True)}
    for stone, share in zip(stones, shares, strict=True):
        listed[share].append(stone)
    listed.pop(0, None)  # A stone that is not listed has the share 0.
    return listed


def _key_by_id(entries: Mapping[str, _Entry | None], key: str) -> dict[str, Any]:
    return _without_gaps(**{id: getattr(entry, key, None) for id, entry in entries.items()})


def _keys_by_id(entries: Mapping[str, _Entry | None], keys: tuple[str, ...]) -> dict[str, Any]:
    return {
        id: _without_gaps(**{key: getattr(entry, key, None) for key in keys})
        for id, entry in entries.items()
    }


def _without_gaps(**values: object) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None}
