"""What the text in one cell of a catalogue table means."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal

from ....errors import LogikatoError

# Cells whose meaning depends on the rest of the table. No share is negative.
EMPTY, CROSS, CHECK_MARK, YES, UNREADABLE = -1.0, -2.0, -3.0, -4.0, -5.0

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


@dataclass(frozen=True)
class Scale:
    """The numbers that stand for a unanimous no and a unanimous yes."""

    no: Decimal
    yes: Decimal

    @classmethod
    def parse(cls, text: str) -> "Scale":
        match = _SCALE.fullmatch(_plain(str(text)))
        if not match or _decimal(match[1]) >= _decimal(match[2]):
            raise LogikatoError(
                f"the scale {text!r} is not a lowest rating (no) and a higher one (yes), "
                "such as 1-5 or 0-100"
            )
        return cls(_decimal(match[1]), _decimal(match[2]))

    def __contains__(self, rating: Decimal) -> bool:
        return self.no <= rating <= self.yes

    def __str__(self) -> str:
        return f"{self.no}-{self.yes}"


_SHARES = Scale(Decimal(0), Decimal(1))
_PERCENT = Scale(Decimal(0), Decimal(100))


def looks_like_answer(cell: str) -> bool:
    """Whether the cell holds a number, a yes, a no or a mark, as opposed to a name or nothing."""
    return _WORDS.get(_plain(cell), EMPTY) != EMPTY or is_number(cell)


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(_plain(cell)))


def is_text(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not looks_like_answer(cell)


def cell_value(cell: str, declared: Scale | None) -> float:
    """The share that a cell states, or EMPTY, CROSS, CHECK_MARK or YES."""
    text = _plain(cell)
    if text in _WORDS:
        return _WORDS[text]
    shown = repr(cell.strip()[:40])
    match = _NUMBER.fullmatch(text)
    if not match:
        raise LogikatoError(
            f"{shown} is not an answer; write yes, no, x, a share such as 0.8, or a percentage"
        )
    digits, percent = match.groups()
    scale = _PERCENT if percent else declared or _SHARES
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
    raise LogikatoError(f"{shown} is outside the range {scale}{percent}")


class CellValues(dict[str, float]):
    """`cell_value` by look-up, since a large table repeats a few texts millions of times."""

    _REMEMBERED = 100_000

    def __init__(self, scale: Scale | None) -> None:
        self.scale = scale

    def __missing__(self, cell: str) -> float:
        try:
            value = cell_value(cell, self.scale)
        except LogikatoError:
            value = UNREADABLE
        if len(self) < self._REMEMBERED:
            self[cell] = value
        return value


def _plain(cell: str) -> str:
    text = cell if cell.isascii() else unicodedata.normalize("NFKC", cell)
    text = text.replace("\N{MINUS SIGN}", "-").strip("'\ufe0f\u200b\ufeff \t\r\n")
    # Spreadsheets keep a number as text when it is typed as '1 or ="1".
    return (text[2:-1] if text.startswith('="') and text.endswith('"') else text).lower()


def _decimal(digits: str) -> Decimal:
    return Decimal(digits.replace(",", "."))
