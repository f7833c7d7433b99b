"""What the text in one cell of a catalogue table means."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal

from .....errors import LogikatoError

# Codes for cells whose meaning depends on the rest of the table. No real share is negative.
EMPTY = -1.0
CROSS = -2.0
CHECK_MARK = -3.0
YES = -4.0
UNREADABLE = -5.0

_WORDS = {
    **dict.fromkeys(("yes", "y", "true", "ja", "j", "wahr"), YES),
    **dict.fromkeys(("no", "n", "false", "nein", "falsch"), 0.0),
    **dict.fromkeys(("", "-", "\N{EN DASH}", "\N{EM DASH}"), EMPTY),
    **dict.fromkeys("x\N{MULTIPLICATION SIGN}✗✘", CROSS),
    **dict.fromkeys("✓✔☑✅", CHECK_MARK),
}
_DECIMAL = r"[+-]?(?:[0-9]{1,30}(?:[.,][0-9]{0,30})?|[.,][0-9]{1,30})"
_NUMBER = re.compile(rf"({_DECIMAL}(?:e[+-]?[0-9]{{1,3}})?) ?(%?)")
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_SCALE = re.compile(rf"({_DECIMAL}) ?(?:-|\N{{EN DASH}}|\.\.|:|to) ?({_DECIMAL})")
_REMEMBERED_CELLS = 100_000


@dataclass(frozen=True)
class Scale:
    """The numbers that stand for a unanimous no and a unanimous yes."""

    no: Decimal
    yes: Decimal

    @classmethod
    def parse(cls, text: str) -> "Scale":
        """Return the scale that a text such as "1-5" describes."""
        match = _SCALE.fullmatch(_normalised(str(text)))
        if not match or _decimal(match[1]) >= _decimal(match[2]):
            raise LogikatoError(
                f"the scale {text!r} is not a lowest rating (no) and a higher one (yes), "
                "such as 1-5 or 0-100"
            )
        return cls(_decimal(match[1]), _decimal(match[2]))

    def __contains__(self, rating: Decimal) -> bool:
        return self.no <= rating <= self.yes


_SHARES = Scale(Decimal(0), Decimal(1))
_PERCENT = Scale(Decimal(0), Decimal(100))


def looks_like_answer(cell: str) -> bool:
    """Whether the cell holds a number, a yes, a no or a mark, as opposed to a name or nothing."""
    return _WORDS.get(_normalised(cell), EMPTY) != EMPTY or is_number(cell)


def is_number(cell: str) -> bool:
    """Whether the cell holds a number or a percentage."""
    return bool(_NUMBER.fullmatch(_normalised(cell)))


def is_text(cell: str) -> bool:
    """Whether the cell holds words that are not an answer, such as a name."""
    return any(map(str.isalpha, cell)) and not looks_like_answer(cell)


def cell_value(cell: str, declared: Scale | None) -> float:
    """Return the share that a cell states on the `declared` scale, or one of the codes above."""
    text = _normalised(cell)
    if text in _WORDS:
        return _WORDS[text]
    shown = repr(cell.strip()[:40])
    match = _NUMBER.fullmatch(text)
    if not match:
        raise LogikatoError(
            f"{shown} is not an answer; write yes, no, x, a share such as 0.8, or a percentage"
        )
    digits, percent_sign = match.groups()
    scale = _PERCENT if percent_sign else declared or _SHARES
    if _THOUSANDS.fullmatch(digits) and Decimal(re.sub("[.,]", "", digits)) in scale:
        raise LogikatoError(f"{shown} could be a fraction or thousands; write it unambiguously")
    number = _decimal(digits)
    if number in scale:
        return float((number - scale.no) / (scale.yes - scale.no))
    if scale is _SHARES:
        raise LogikatoError(
            f"{shown} is not a share from 0 to 1; for ratings or percentages, declare their "
            "range, as in `logikato catalogue import --scale 1-5` or `--scale 0-100`"
        )
    raise LogikatoError(f"{shown} is outside the range {scale.no}-{scale.yes}{percent_sign}")


class CellValues(dict[str, float]):
    """`cell_value` by look-up, since a large table repeats a few texts millions of times.

    A cell that `cell_value` refuses is `UNREADABLE` here.
    """

    def __init__(self, scale: Scale | None) -> None:
        self.scale = scale

    def __missing__(self, cell: str) -> float:
        try:
            value = cell_value(cell, self.scale)
        except LogikatoError:
            value = UNREADABLE
        if len(self) < _REMEMBERED_CELLS:
            self[cell] = value
        return value


def _normalised(cell: str) -> str:
    text = unicodedata.normalize("NFKC", cell).replace("\N{MINUS SIGN}", "-")
    # Spreadsheets keep a number as text when it is typed as '1 or ="1".
    text = text.strip("'\ufe0f\u200b\ufeff \t\r\n")
    if text.startswith('="') and text.endswith('"'):
        text = text[2:-1]
    return text.lower()


def _decimal(digits: str) -> Decimal:
    return Decimal(digits.replace(",", "."))
