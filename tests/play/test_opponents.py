"""A server's agents in processes of their own."""

import os

import numpy as np
import pytest
from logikato import LogikatoError
from logikato.encoding import Position, load_game
from logikato.play.opponents import Opponent, SeatedAgent

GAME = load_game("logofix-duel")
OBSERVATION = Position(GAME, 0).observe(0)


def test_a_crash_ends_only_its_own_game_and_the_others_keep_their_memory():
    class Counter:
        """Hides the chip at the number of its earlier moves, or does what it is told."""

        sees_moves = True

        def __init__(self, config, seed):
            self.moves = -1

        def act(self, observation):
            if observation["moves"] == ["abort"]:
                os.abort()
            if observation["moves"] == ["raise"]:
                raise RuntimeError("broken")
            self.moves += 1
            return np.int64(self.moves)

    plain = OBSERVATION | {"moves": []}
    opponent = Opponent(Counter, GAME, time_limit=60)
    try:
        past = []
        bystander = SeatedAgent(opponent, 1, 0, lambda: past)
        for step in range(2):
            assert bystander.decide(plain, step).action == step
            past.append(plain)
        for order, cause in ("raise", "RuntimeError: broken"), ("abort", "the code -6"):
            with pytest.raises(LogikatoError, match=cause):
                SeatedAgent(opponent, 2, 0, list).decide(OBSERVATION | {"moves": [order]}, 0)
        assert bystander.decide(plain, 2).action == 2
    finally:
        opponent.close()


def test_an_agent_decides_alike_in_this_process_and_in_another():
    decisions = []
    for time_limit in None, 60:
        opponent = Opponent("baseline-2", GAME, time_limit=time_limit)
        seated = SeatedAgent(opponent, 7, 0, list)
        decisions.append(
            [seated.decide(OBSERVATION, step)._replace(seconds=0) for step in range(5)]
        )
        opponent.close()
    assert decisions[0] == decisions[1]
    assert len({decision.action for decision in decisions[0]}) > 1
    assert sum(decisions[0][0].probabilities.values()) == pytest.approx(1, abs=1e-4)
