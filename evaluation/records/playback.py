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
    """Each position and the move made there. Without a `seat`, as the seat to move sees it."""
    module = game.regret
    regrets = {q.step: q.regret for q in module.question_regrets(record, game)} if module else {}
    for step, (view, caption) in enumerate(_scenes(record, game, seat, language)):
        remark = f" (regret {regrets[step]:.3f})" if step in regrets else ""
        yield f"{render_text(view, game.labels, language, colour)}\n> {caption}{remark}\n"
    askers = game.spec.own_words().summarise([record], game) if game.takes_words else {}
    for name, each in askers.items():
        if "noes" in each:
            bars = f"the catalogue's optimum {each['optimum']:.3f}, floor {each['floor']:.3f}"
            yield f"{printable(name)[:_LONGEST_NAME]}: {each['noes'].mean:g} noes a deal; {bars}"


def as_frames(
    record: Record, game: Game, seat: int | None = None, language: str = "en"
) -> Iterator[np.ndarray]:
    """Like `as_text`, for `save_gif`."""
    for view, caption in _scenes(record, game, seat, language):
        yield render_image(view, game.labels, language, caption)


def _scenes(
    record: Record, game: Game, seat: int | None, language: str
) -> Iterator[tuple[View, str]]:
    if seat is not None:
        check_range("seat", seat, 0, game.players - 1)
    names = [printable(name[:_LONGEST_NAME]) for name in record.agents]
    for position, _, move in replay(record, game):
        view = position.view(seat)
        if move is None:
            outcome = zip(names, record.returns, strict=True)
            words = ", ".join(f"{name}: {value:+.3g}" for name, value in outcome)
            yield view, words + " (forfeit)" * record.forfeit
        else:
            words = move_text(move, view, game.labels, language)
            yield view, f"[{names[position.to_move or 0]}] {words}"
