"""A recorded game as text or pictures."""

from collections.abc import Iterator

import numpy as np

from ...encoding import Game, View
from ...errors import check_range
from ...languages import printable
from ...rendering import move_text, render_image, render_text
from .record import Record, replay

_LONGEST_NAME = 80


def as_text(
    record: Record, game: Game, seat: int | None = None, language: str = "en", colour: bool = False
) -> Iterator[str]:
    """Yield each position of `record` with the move made there, and its regret if that is known.

    A position is shown as `seat` saw it or, without a seat, as the seat to move saw it.
    `colour` allows the terminal's colours.
    """
    questions = game.regret.question_regrets(record, game) if game.regret else []
    remarks = {question.step: f" (regret {question.regret:.3f})" for question in questions}
    for step, (view, caption) in enumerate(_scenes(record, game, seat, language)):
        position = render_text(view, game.labels, language, colour)
        yield f"{position}\n> {caption}{remarks.get(step, '')}\n"
    askers = game.spec.own_words().summarise([record], game) if game.takes_words else {}
    for name, asked in askers.items():
        if "noes" in asked:
            yield (
                f"{_shown(name)}: {asked['noes'].mean:g} noes a deal; "
                f"the catalogue's optimum {asked['optimum']:.3f}, floor {asked['floor']:.3f}"
            )


def as_frames(
    record: Record, game: Game, seat: int | None = None, language: str = "en"
) -> Iterator[np.ndarray]:
    """Like `as_text`, but yield a picture of each position, for `save_gif`."""
    for view, caption in _scenes(record, game, seat, language):
        yield render_image(view, game.labels, language, caption)


def _scenes(
    record: Record, game: Game, seat: int | None, language: str
) -> Iterator[tuple[View, str]]:
    if seat is not None:
        check_range("seat", seat, 0, game.players - 1)
    names = [_shown(name) for name in record.agents]
    for position, _, move in replay(record, game):
        view = position.view(seat)
        if move is None:
            returns = zip(names, record.returns, strict=True)
            outcome = ", ".join(f"{name}: {value:+.3g}" for name, value in returns)
            yield view, f"{outcome} (forfeit)" if record.forfeit else outcome
        else:
            words = move_text(move, view, game.labels, language)
            yield view, f"[{names[position.to_move or 0]}] {words}"


def _shown(name: str) -> str:
    """A name comes from a file, so it may be long, or hold codes that steer a terminal."""
    return printable(name[:_LONGEST_NAME])
