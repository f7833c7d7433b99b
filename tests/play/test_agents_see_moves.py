"""An agent with `sees_moves` is told the same on a server, after a restart and under the guard."""

import numpy as np
from logikato.agents.remote import AgentProcess, RemoteTeam
from logikato.encoding import load_game
from logikato.play.hosts import host_of
from logikato.play.live_game import LiveGame
from logikato.play.opponents import Opponent, SeatedAgent


class Listener:
    sees_moves = True

    def __init__(self, config, seed):
        Listener.heard = []

    def act(self, observation):
        Listener.heard.append(observation["moves"])
        return observation["action_mask"].argmax()


def test_a_seated_agent_hears_the_others_moves_but_no_secret_also_after_a_restart():
    game = load_game("logofix-duel", rounds=2)
    live, opponent = LiveGame(host_of(game), 1, []), Opponent(Listener, game)
    seated, steps = SeatedAgent(opponent, 1, 1, lambda: live.past_observations(1)), []
    while (seat := live.to_move) is not None:
        steps += [live.step] if seat == 1 else []
        seen = live.observe(seat)
        live.play(seated.decide(seen, live.step).action if seat else seen["action_mask"].argmax())
    heard, actions = Listener.heard, live.actions
    assert heard[0] == [{"move": "hide", "seat": 0}] and heard[1] == []
    assert sum(map(len, heard)) == steps[-1] - len(steps[:-1])
    resumed = LiveGame(host_of(game), 1, [], actions[: steps[-1]])
    SeatedAgent(opponent, 1, 1, lambda: resumed.past_observations(1)).decide(resumed.observe(1), 0)
    assert Listener.heard == heard and Listener.heard is not heard


def test_a_guarded_agent_hears_them_too():
    def counter(config, seed):
        members = {"sees_moves": True, "act": lambda self, observation: len(observation["moves"])}
        return type("Counter", (), members)()

    game, process = load_game("logofix-duel"), AgentProcess()
    seen = LiveGame(host_of(game), 1, []).position.observe(0)
    batch = {key: np.array([value]) for key, value in seen.items()}
    try:
        team = RemoteTeam(process, counter, game, 0, 60, blame_crashes=True)
        team.begin(0, 0)
        assert team.traits.sees_moves
        assert team.act([0], batch | {"moves": [[{"move": "hide", "seat": 1}] * 3]}) == [3]
    finally:
        process.stop()
