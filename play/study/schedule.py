"""Who plays which deal, against which agent, from which seat.

Participants get consecutive slots. A *block* of agents x seats slots shares its deals, and plays
each of them once against each agent from each seat. Within a block, a *mirror group* has one
slot per seat: its members meet the same agent on the same deal, so one's luck is another's
misfortune.
"""

from typing import NamedTuple


class Fixture(NamedTuple):
    deal: tuple[int, int]  # the block, and the game's index
    agent: int  # its index in the study's list
    seat: int  # the person's


class Schedule(NamedTuple):
    agents: int  # at least 1
    seats: int

    def mirror_group(self, slot: int) -> int:
        return slot // self.seats

    def end_of_block(self, slot: int) -> int:
        """The last slot that shares its deals with this one."""
        size = self.agents * self.seats
        return slot - slot % size + size - 1

    def fixture(self, slot: int, index: int) -> Fixture:
        """The game with this index, from 0. Each pass through the agents has the same order."""
        block, row = divmod(self.mirror_group(slot), self.agents)
        passes, place = divmod(index, self.agents)
        seat = (slot + passes + place) % self.seats
        return Fixture((block, index), self._order(block, row)[place], seat)

    def _order(self, block: int, row: int) -> list[int]:
        """A row of a Williams square: each agent has each place, and follows each other, equally.

        For an odd number of agents that takes two blocks, the second one reversed.
        """
        steps = [(n + 1) // 2 if n % 2 else -(n // 2) for n in range(self.agents)]
        order = [(row + step) % self.agents for step in steps]
        return order[::-1] if self.agents % 2 and block % 2 else order
