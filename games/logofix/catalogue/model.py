"""LogoFix's stones, its questions, and how far people agree that one applies to the other (L1)."""

import hashlib
import itertools
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....errors import LogikatoError, unknown
from ....languages import LANGUAGES, check_language

MAX_STONES = 10_000
MAX_QUESTIONS = 2_000
MAX_NAME_LENGTH = 500
MAX_WORDINGS = 500  # of one kind and question, once a/b is written out
WORDING_KINDS = ("same", "opposite", "near")
CLEAR_NO = 0.25
CLEAR_YES = 0.75

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")

Wordings = Mapping[str, Mapping[str, str]]
"""For each id, its text by language."""


@dataclass(frozen=True, eq=False, repr=False)
class Catalogue:
    """LogoFix's playing material, as `load_catalogue` returns it.

    Two catalogues are equal if they have the same `fingerprint`.

    Attributes:
        stones: The ids of the stones; 1 to 10,000.
        questions: The ids of the questions; 1 to 2,000.
        agreement: For each stone and question, the share of people who would answer yes.
        stone_names: For a stone's id, its name by language.
        question_texts: For a question's id, its text by language.
        emojis: For a stone's id, its picture.
        notices: What was left out or assumed when the file was read.
        other_wordings: For a question's id, texts under `same`, `opposite` and `near`.
        stone_origins: For a stone's id, who labelled it, where that is stated.
        question_origins: The same for questions.
    """

    stones: tuple[str, ...]
    questions: tuple[str, ...]
    agreement: NDArray[np.float64]
    stone_names: Wordings = field(default_factory=dict)
    question_texts: Wordings = field(default_factory=dict)
    emojis: Mapping[str, str] = field(default_factory=dict)
    notices: tuple[str, ...] = ()
    other_wordings: Mapping[str, Mapping[str, tuple[str, ...]]] = field(default_factory=dict)
    stone_origins: Mapping[str, str] = field(default_factory=dict)
    question_origins: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        # Adding 0.0 copies, and turns -0.0 into 0.0, which the fingerprint would tell apart.
        agreement = np.ascontiguousarray(self.agreement, dtype=np.float64) + 0.0
        object.__setattr__(self, "agreement", _read_only(agreement))
        object.__setattr__(self, "stones", _checked_ids("stone", self.stones, MAX_STONES))
        object.__setattr__(
            self, "questions", _checked_ids("question", self.questions, MAX_QUESTIONS)
        )
        if agreement.shape != (len(self.stones), len(self.questions)):
            raise LogikatoError(
                f"{len(self.stones)} stones and {len(self.questions)} questions do not fit "
                f"an agreement of shape {agreement.shape}"
            )
        if not ((agreement >= 0) & (agreement <= 1)).all():
            raise LogikatoError("every agreement must lie between 0 and 1")

    def __reduce__(self) -> tuple[type["Catalogue"], tuple[Any, ...]]:
        # Through the constructor, because unpickled arrays would be writable.
        return Catalogue, tuple(getattr(self, attribute.name) for attribute in fields(self))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Catalogue) and self.fingerprint == other.fingerprint

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    def __repr__(self) -> str:
        return f"<Catalogue of {len(self.stones)} stones and {len(self.questions)} questions>"

    @cached_property
    def ruling(self) -> NDArray[np.bool_]:
        """The answer that counts when nobody votes."""
        return _read_only(self.agreement > 0.5)

    @cached_property
    def clear_yes(self) -> NDArray[np.bool_]:
        """Where at least three quarters would answer yes."""
        return _read_only(self.agreement >= CLEAR_YES)

    @cached_property
    def clear_no(self) -> NDArray[np.bool_]:
        """Where at most a quarter would answer yes."""
        return _read_only(self.agreement <= CLEAR_NO)

    @cached_property
    def disputed(self) -> NDArray[np.bool_]:
        """Where the answer is neither a clear yes nor a clear no."""
        return _read_only(~(self.clear_yes | self.clear_no))

    @cached_property
    def fingerprint(self) -> str:
        """A hash of all that affects play: the ids, their order and the agreement."""
        digest = hashlib.sha256(json.dumps([self.stones, self.questions]).encode())
        digest.update(self.agreement.astype("<f8", copy=False).data)
        return digest.hexdigest()

    @cached_property
    def inseparable(self) -> NDArray[np.bool_]:
        """For each two stones, whether no question separates them clearly (L2)."""
        answers = as_words(np.hstack([self.clear_yes, self.clear_no]))
        opposites = as_words(np.hstack([self.clear_no, self.clear_yes])).T.copy()
        inseparable = np.zeros((len(answers), len(answers)), np.bool_)
        # Row by row, so that the intermediate result stays in the processor's cache.
        for row, words in enumerate(answers):
            separating = np.bitwise_or.reduce(opposites[:, :row] & words[:, None])
            inseparable[row, :row] = separating == 0
        return _read_only(inseparable | inseparable.T)

    @cached_property
    def names(self) -> Wordings:
        """For each stone's id, its `stone_name` in every language."""
        return _in_all_languages(self.stones, self.stone_names)

    @cached_property
    def texts(self) -> Wordings:
        """For each question's id, its `question_text` in every language."""
        return _in_all_languages(self.questions, self.question_texts)

    def stone_name(self, id: str, language: str = "en") -> str:
        """Return a stone's name.

        Args:
            id: One of `stones`.
            language: `en` or `de`.

        Returns:
            The name in `language`, else in the language that the catalogue has, else the id.
        """
        return _look_up("stone", self.names, id, language)

    def question_text(self, id: str, language: str = "en") -> str:
        """Return a question's text.

        Args:
            id: One of `questions`.
            language: `en` or `de`.

        Returns:
            The text in `language`, else in the language that the catalogue has, else the id.
        """
        return _look_up("question", self.texts, id, language)


def clean_name(written: str) -> str:
    """Return a name or question as `written` in a file, trimmed and on one line, or refuse it."""
    if len(written) > MAX_NAME_LENGTH:
        raise LogikatoError(f"{written[:40]!r}... is longer than {MAX_NAME_LENGTH} characters")
    lines = unicodedata.normalize("NFC", written).replace("\t", " ").splitlines()
    name = " ".join(filter(None, map(str.strip, lines))).strip("\u200b\ufeff ")
    if not name:
        raise LogikatoError("the name is missing")
    if _UNPRINTABLE.search(name):
        raise LogikatoError(f"{name!r} contains a control character")
    return name


def written_out(wordings: Iterable[str]) -> Iterator[str]:
    """All texts that these wordings stand for: "can/does it fly" stands for two."""
    for wording in wordings:
        alternatives = [word.split("/") for word in wording.split()]
        yield from map(" ".join, itertools.product(*alternatives))


def as_words(flags: np.ndarray) -> NDArray[np.int64]:
    """Return each row of `flags` as 64-bit words, in which flag j is bit j % 64 of word j // 64."""
    packed = np.packbits(flags, axis=1, bitorder="little")
    return np.ascontiguousarray(np.pad(packed, ((0, 0), (0, -packed.shape[1] % 8)))).view("<i8")


def _read_only(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array


def _checked_ids(kind: str, ids: Iterable[str], limit: int) -> tuple[str, ...]:
    ids = tuple(ids)
    if not 1 <= len(ids) <= limit:
        raise LogikatoError(f"a catalogue holds 1 to {limit:,} {kind}s, not {len(ids):,}")
    commonest, times = Counter(ids).most_common(1)[0]
    if times > 1:
        raise LogikatoError(f"the {kind} {commonest!r} appears {times} times")
    return ids


def _in_all_languages(ids: Iterable[str], stated: Wordings) -> Wordings:
    """A language that is not `stated` gets the text of another one, or else the id."""
    wordings = {}
    for id in ids:
        texts = stated.get(id, {})
        fallback = next(iter(texts.values()), id)
        wordings[id] = {language: texts.get(language) or fallback for language in LANGUAGES}
    return wordings


def _look_up(kind: str, wordings: Wordings, id: str, language: str) -> str:
    if id not in wordings:
        raise unknown(kind, id, wordings)
    check_language(language)
    return wordings[id][language]
