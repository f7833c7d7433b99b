"""LogoFix's moves and views as text. This module is the game's `rendering.views.Text`."""

from rich.cells import cell_len

from ....encoding import Move, View
from ....errors import check_range, unknown
from ....rendering.ansi import BOLD, FAINT, GREEN, RED, YELLOW, paint
from ....rendering.captions import joined, seat_line
from ..catalogue.model import Catalogue
from ..game import LogoFix
from .commentary import Commentary, answer_key

_STONES_PER_LINE = 5
_SHOWN_REFUSALS = 5
_WIDEST_COLUMN = 32  # One very long name must not push all rows apart.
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
    """Return `move` in words, given the `view` before it."""
    words = Commentary(view, catalogue, language)
    say = words.say
    kind = move["move"]
    if kind in LogoFix.secret_moves and view["seat"] != view["to_move"]:
        return say(f"move secret {kind}")
    match kind:
        case "hide" | "name" | "pick":
            check_range("position", move["position"], 0, len(view["stones"]) - 1)
            return say(f"move {kind}", stone=words.numbered_stone(move["position"]))
        case "ask" | "reason":
            return say(f"move {kind}", question=words.quoted(move))
        case "vote" if words.is_childrens_game:
            return say("move accept" if move["yes"] else "move reject")
        case "vote":
            return say("move remove" if move["yes"] else "move spare")
        case "say":
            return _own_question_text(words, move)
        case "rule":
            return say("move rule", stones=words.stones(move["yes"]))
        case "refuse":
            return say("move refuse", reason=say(f"because {move['reason']}"))
        case "object":
            key = "move object" if move["positions"] else "move no objection"
            return say(key, stones=words.stones(move["positions"]))
    raise unknown("move", kind, LogoFix.move_fields)


def _own_question_text(words: Commentary, move: Move) -> str:
    """A question in own words, with its ruling if a program has judged it."""
    say = words.say
    question = say("move ask", question=words.quoted(move))
    if "refused" in move:
        ruling = say("refused", reason=say(f"because {move['refused']}"))
    elif "yes" in move:
        ruling = say("true of", stones=words.stones(move["yes"]))
    else:
        return question
    return f"{question} ({ruling})"


def render_text(view: View, catalogue: Catalogue | None, language: str, colour: bool) -> str:
    """Return `view` as lines of text, with ANSI colours if `colour` is set."""
    words = Commentary(view, catalogue, language)
    sections = [
        [words.title(), paint(words.status(), BOLD, colour)],
        [*_board(words, colour), words.say("stones left", count=len(view["remaining"]))],
        _reasoning(words, colour) if words.is_childrens_game else _questions(words, colour),
        _unanswered(words),
        [_seat_line(words, seat) for seat in range(view["players"])],
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


def _board(words: Commentary, colour: bool) -> list[str]:
    """The stones in columns of equal width."""
    cells = [_cell(words, position) for position in range(len(words.view["stones"]))]
    rows = [""] * (len(cells) // _STONES_PER_LINE)
    for first in range(_STONES_PER_LINE):
        column = cells[first::_STONES_PER_LINE]
        width = min(_WIDEST_COLUMN, max(cell_len(text) for text, _ in column))
        for row, (text, style) in enumerate(column):
            padding = " " * (width - cell_len(text))
            rows[row] += f"{paint(text, style, colour)}{padding}  "
    return [row.rstrip() for row in rows]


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
        key = answer_key(asked["answer"])
        answer = paint(words.say(key), _STYLES[key], colour)
        lines.append(f"{number:>2}. {words.question(asked)} {answer}")
    return [f"{words.say('questions')}:", *lines] if lines else []


def _reasoning(words: Commentary, colour: bool) -> list[str]:
    lines = []
    if words.view["shown"] is not None:
        lines.append(f"{words.say('shown')}: {words.numbered_stone(words.view['shown'])}")
    if words.view["last_reason"]:
        argument, verdict = words.last_reason()
        lines.append(f"{argument} [{paint(words.say(verdict), _STYLES[verdict], colour)}]")
    return lines


def _unanswered(words: Commentary) -> list[str]:
    """The latest questions in own words that were refused, and one that waits for its ruling."""
    say = words.say
    lines = []
    for refusal in words.view.get("refused", [])[-_SHOWN_REFUSALS:]:
        reason = say(f"because {refusal['reason']}")
        lines.append(say("was refused", question=words.quoted(refusal), reason=reason))
    pending = words.view.get("pending")
    if pending:
        lines.append(say("waiting", question=words.quoted(pending)))
        if "answer" in pending:
            answer = say(answer_key(pending["answer"]))
            lines.append(say("leaving", answer=answer, stones=words.stones(pending["leaving"])))
    return lines


def _seat_line(words: Commentary, seat: int) -> str:
    view = words.view
    facts = [words.role(seat), words.score(seat)]
    if words.is_childrens_game:
        pick = view["picks"][seat]
        kept = view["kept"][seat]
        if pick is not None:
            facts.append(words.say("holds up", stone=words.numbered_stone(pick)))
        if kept:
            facts.append(words.say("keeps", stones=joined(*map(words.numbered_stone, kept))))
    return seat_line(view, seat, words.language, *facts)
