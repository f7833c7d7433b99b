"""Who plays which deal, against which agent, from which seat.

Participants get consecutive numbers, their *slots*. A *block* of agents x seats slots shares its
deals, and plays each of them once against each agent from each seat. Within a block, a *mirror
group* has one slot per seat. Its members meet the same agent on the same deal, so one's luck is
another's misfortune.
"""

from typing import NamedTuple


class Fixture(NamedTuple):
    """One game of one participant.

    Attributes:
        deal: The block and the game's index. Fixtures that agree in both have the same seed.
        agent: The agent's index in the study's list.
        seat: The participant's seat.
    """

    deal: tuple[int, int]
    agent: int
    seat: int


class Schedule(NamedTuple):
    """The order of a study's games.

    Attributes:
        agents: The number of agents, at least 1.
        seats: The number of seats in the game.
    """

    agents: int
    seats: int

    def mirror_group(self, slot: int) -> int:
        """Return which participants' deals mirror each other.

        Args:
            slot: A participant's slot, from 0.

        Returns:
            The number of the mirror group that the slot belongs to, from 0.
        """
        return slot // self.seats

    def end_of_block(self, slot: int) -> int:
        """Return where a participant's deals stop being used.

        Args:
            slot: A participant's slot, from 0.

        Returns:
            The last slot of its block.
        """
        block_size = self.agents * self.seats
        return slot - slot % block_size + block_size - 1

    def fixture(self, slot: int, index: int) -> Fixture:
        """Return one of a participant's games.

        Each pass through the agents has the same order, and the seat moves on from game to game.

        Args:
            slot: The participant's slot, from 0.
            index: Which of their games, from 0. The practice game is not counted.

        Returns:
            The game's deal, agent and seat.
        """
        block, row = divmod(self.mirror_group(slot), self.agents)
        passes, place = divmod(index, self.agents)
        seat = (slot + passes + place) % self.seats
        return Fixture((block, index), self._agent_order(block, row)[place], seat)

    def _agent_order(self, block: int, row: int) -> list[int]:
        """A row of a Williams square, in which all agents have each place and each successor.

        For an odd number of agents that takes two squares, of which the second is reversed.
        """
        offsets = [(n + 1) // 2 if n % 2 else -(n // 2) for n in range(self.agents)]  # 0, 1, -1, 2
        order = [(row + offset) % self.agents for offset in offsets]
        return order[::-1] if self.agents % 2 and block % 2 else order
