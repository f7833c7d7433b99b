"""The catalogue that ships with logikato, and what users' catalogues borrow from it."""

import functools
from collections.abc import Mapping
from pathlib import Path

from .model import Catalogue, written_out
from .yaml_format import catalogue_from_yaml

BUILT_IN_FILE = Path(__file__).with_name("catalogue.yaml")


@functools.cache
def built_in_catalogue() -> Catalogue:
    """The same object at every call."""
    return catalogue_from_yaml(BUILT_IN_FILE.read_text(encoding="utf-8"))


def emoji_of(catalogue: Catalogue, stone: str) -> str | None:
    """The emoji of the stone with this id, or else that of a built-in stone of the same name."""
    emoji = catalogue.emojis.get(stone)
    for name in catalogue.names[stone].values():
        emoji = emoji or _emojis_by_name().get(name.casefold())
    return emoji


def wordings_of(catalogue: Catalogue, question: str) -> dict[str, list[str]]:
    """Other wordings of the question with this id, by kind and with each a/b written out.

    A question that has none borrows those of a built-in question with the same text.
    """
    by_kind = catalogue.other_wordings.get(question, {})
    for text in catalogue.texts[question].values():
        by_kind = by_kind or _wordings_by_text().get(text.casefold(), {})
    return {kind: list(written_out(wordings)) for kind, wordings in by_kind.items()}


@functools.cache
def _emojis_by_name() -> dict[str, str]:
    built_in = built_in_catalogue()
    return {
        name.casefold(): emoji
        for stone, emoji in built_in.emojis.items()
        for name in (stone, *built_in.stone_names[stone].values())
    }


@functools.cache
def _wordings_by_text() -> dict[str, Mapping[str, tuple[str, ...]]]:
    built_in = built_in_catalogue()
    return {
        text.casefold(): wordings
        for question, wordings in built_in.other_wordings.items()
        for text in built_in.question_texts[question].values()
    }
