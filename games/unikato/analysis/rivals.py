"""How a seat stands against the best of the others."""

from typing import NamedTuple

from ....rules.compiler import Record, compiled


class Lead(NamedTuple):
    """Each number is positive if the seat is ahead of all its rivals. It needs at least one."""

    points: int
    penalties: int  # it has so many fewer
    rack: int  # it holds so many tiles fewer
    laid_last: bool  # no rival has laid a tile since it did


@compiled
def lead_of(state: Record, seat: int) -> Lead:
    """Return the lead of `seat`."""
    most_points = latest = 0
    fewest_penalties = fewest_tiles = 1 << 15
    for rival in range(state.players):
        if rival != seat:
            most_points = max(most_points, state.points[rival])
            fewest_penalties = min(fewest_penalties, state.penalties[rival])
            fewest_tiles = min(fewest_tiles, state.rack_count[rival])
            latest = max(latest, state.laid_at[rival])
    return Lead(
        state.points[seat] - most_points,
        fewest_penalties - state.penalties[seat],
        fewest_tiles - state.rack_count[seat],
        state.laid_at[seat] > latest,
    )
