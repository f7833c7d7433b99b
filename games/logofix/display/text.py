"""LogoFix's moves and views as text."""

from collections.abc import Sequence

from ....errors import LogikatoError, unknown
from ....languages import printable
from ....rendering.terminal import BOLD, FAINT, GREEN, RED, YELLOW, columns, paint
from ....rendering.views import Move, View
from ....rendering.words import joined, seat_label
from ..catalogue.model import Catalogue
from ..open_questions.words import OPEN_MOVES
from ..open_questions.words import say as open_say
from .commentary import Commentary, is_childrens_game

STONES_PER_LINE = 5

_MOVES = ("hide", "ask", "name", "vote", "pick", "reason")
_SHOWN_REFUSALS = 5
_WIDEST_COLUMN = 32  # one very long name must not push all rows apart
_STYLES = {
    "found": f"{BOLD};{GREEN}",
    "chip": f"{BOLD};{GREEN}",
    "at stake": f"{BOLD};{YELLOW}",
    "spared": FAINT,
    "yes": GREEN,
    "no": RED,
    "accepted": GREEN,
    "rejected": RED,
    "voting": YELLOW,
}


def move_text(move: Move, view: View, catalogue: Catalogue | None, language: str) -> str:
    words = Commentary(view, catalogue, language)
    kind = move["move"]
    if kind in OPEN_MOVES:
        return _open_move_text(move, words)
    if kind not in _MOVES:
        raise unknown("move", kind, _MOVES)
    if kind in ("hide", "vote") and view["seat"] != view["to_move"]:
        return words.say(f"secret {kind}")
    if kind == "vote":
        yes, no = ("accept", "reject") if is_childrens_game(view) else ("remove", "spare")
        return words.say(f"vote {yes if move['yes'] else no}")
    if kind in ("ask", "reason"):
        return words.say(kind, question=words.question(move["question"]))
    position, last = move["position"], len(view["stones"]) - 1
    if not 0 <= position <= last:
        raise LogikatoError(f"there is no position {position}: stones lie at 0 to {last}")
    return words.say(kind, stone=_numbered(words, position))


def render_text(view: View, catalogue: Catalogue | None, language: str, colour: bool) -> str:
    words = Commentary(view, catalogue, language)
    history = _reasoning if is_childrens_game(view) else _questions
    sections = [
        [words.title(), paint(words.status(), BOLD, colour)],
        [*_board(words, colour), words.say("left", count=len(view["remaining"]))],
        history(words, colour),
        _unanswered(words),
        [_seat_line(words, seat) for seat in range(view["players"])],
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


def _open_move_text(move: Move, words: Commentary) -> str:
    kind, language = move["move"], words.language
    if kind == "refuse":
        return open_say(kind, language, reason=open_say(move["reason"], language))
    if kind == "object" and not move["positions"]:
        return open_say("no objection", language)
    if kind != "say":
        return open_say(
            kind, language, stones=_listed(words, move.get("yes", move.get("positions")))
        )
    text = open_say(kind, language, text=printable(move["text"]))
    if "refused" in move:
        return (
            f"{text} ({open_say('refused', language, reason=open_say(move['refused'], language))})"
        )
    if "yes" in move:
        return f"{text} ({open_say('ruled', language, stones=_listed(words, move['yes']))})"
    return text


def _unanswered(words: Commentary) -> list[str]:
    """The latest open questions that were refused, and one that waits for its ruling."""
    language, lines = words.language, []
    for each in words.view.get("refused", [])[-_SHOWN_REFUSALS:]:
        reason = open_say(each["reason"], language)
        lines.append(open_say("was refused", language, text=printable(each["text"]), reason=reason))
    if pending := words.view.get("pending"):
        lines.append(open_say("waiting", language, text=printable(pending["text"])))
        if "answer" in pending:
            answer, stones = words.say("yes" if pending["answer"] else "no"), pending["leaving"]
            lines.append(
                open_say("leaving", language, answer=answer, stones=_listed(words, stones))
            )
    return lines


def _listed(words: Commentary, positions: Sequence[int]) -> str:
    return joined(*map(words.stone, positions)) or open_say("none", words.language)


def _numbered(words: Commentary, position: int) -> str:
    return f"{words.stone(position)} ({position})"


def _board(words: Commentary, colour: bool) -> list[str]:
    cells = [_cell(words, position) for position in range(len(words.view["stones"]))]
    widths = [
        min(_WIDEST_COLUMN, max(columns(text) for text, _ in cells[column::STONES_PER_LINE]))
        for column in range(STONES_PER_LINE)
    ]
    padded = [
        paint(text, style, colour) + " " * (widths[position % STONES_PER_LINE] - columns(text))
        for position, (text, style) in enumerate(cells)
    ]
    starts = range(0, len(padded), STONES_PER_LINE)
    return ["  ".join(padded[start : start + STONES_PER_LINE]).rstrip() for start in starts]


def _cell(words: Commentary, position: int) -> tuple[str, str]:
    """A stone's text and its ANSI style."""
    if position not in words.view["remaining"]:
        return f"{position:>2} .", FAINT
    text = f"{position:>2} {words.stone(position)}"
    mark = words.mark(position)
    return (f"{text} [{words.say(mark)}]", _STYLES[mark]) if mark else (text, "")


def _questions(words: Commentary, colour: bool) -> list[str]:
    lines = []
    for number, asked in enumerate(words.view["asked"], start=1):
        answer = "yes" if asked["answer"] else "no"
        painted = paint(words.say(answer), _STYLES[answer], colour)
        lines.append(f"{number:>2}. {words.asked(asked)} {painted}")
    return [f"{words.say('questions')}:", *lines] if lines else []


def _reasoning(words: Commentary, colour: bool) -> list[str]:
    lines = []
    if words.view["shown"] is not None:
        lines.append(f"{words.say('shown')}: {_numbered(words, words.view['shown'])}")
    if reason := words.last_reason():
        argument, verdict = reason
        lines.append(f"{argument} [{paint(words.say(verdict), _STYLES[verdict], colour)}]")
    return lines


def _seat_line(words: Commentary, seat: int) -> str:
    view = words.view
    facts = [words.role(seat), words.score(seat)]
    if is_childrens_game(view):
        if view["picks"][seat] is not None:
            facts.append(words.say("holds up", stone=_numbered(words, view["picks"][seat])))
        if kept := [_numbered(words, position) for position in view["kept"][seat]]:
            facts.append(words.say("keeps", stones=joined(*kept)))
    marker = ">" if seat == view["to_move"] else " "
    return f"{marker} {seat_label(view, seat, words.language)}: {joined(*facts)}"
