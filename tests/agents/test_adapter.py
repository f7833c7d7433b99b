"""Any agent plays in any encoding."""

import gymnasium
import logikato
import numpy as np
import pytest
from logikato import IllegalActionError, LogikatoError
from logikato.encoding import load_encoding
from logikato.evaluation import evaluate, score_per_deal

every_encoding = pytest.mark.parametrize("encoding", ["aligned", "tokens"])


@every_encoding
@pytest.mark.parametrize("config", ["unikato", "logofix-duel"])
def test_shipped_agents_make_the_same_moves_in_any_encoding(config, encoding):
    for name in ("random", "greedy", "baseline"):
        packed, env = logikato.make(config), logikato.make(config, encoding=encoding)
        agents = [logikato.make_agent(name, each, seed=1) for each in (packed, env)]
        packed.reset(seed=2), env.reset(seed=2)
        for _ in range(3):
            action = agents[1].act(env.last()[0])
            assert env.describe(action) == packed.describe(agents[0].act(packed.last()[0]))
            assert agents[1].probabilities(env.last()[0]) @ env.last()[0]["action_mask"] > 0.999
            packed.step(env.packed_action(action)), env.step(action)


@every_encoding
def test_an_agent_plays_the_gymnasium_envs_own_observations_only(encoding):
    name = logikato.env_id("logofix-solo", encoding)
    env, envs = gymnasium.make(name, on_illegal="raise"), gymnasium.make_vec(name, 4)
    agent, for_many = logikato.make_agent("greedy", env), logikato.make_agent("greedy", envs)
    first, many = env.reset(seed=0)[0], envs.reset(seed=0)[0]
    env.step(agent.act(first))
    with pytest.raises(LogikatoError, match="current observation"):
        agent.act(first)
    with pytest.raises(LogikatoError, match=r"make_agent\(name, env\)"):
        logikato.make_agent("greedy", "logofix-solo").act(first)
    for _ in range(30):
        many, *_, infos = envs.step(for_many.act_batch(many))
        assert not infos["illegal_action"].any()


class FirstAligned:
    encoding = "aligned"

    def act(self, observation):
        assert observation["observation"].dtype == np.float32
        return int(observation["action_mask"].argmax())


def test_users_agents_and_functions_are_evaluated_in_their_encoding():
    def first(observation):
        return FirstAligned().act(observation)

    env = logikato.make("unikato", encoding="aligned")
    results = [
        evaluate(config, [agent, "random"], deals=3)["matches"][0]["scores"]
        for config, agent in (("unikato", FirstAligned()), (env, first))
    ]
    assert results[0]["FirstAligned"] == results[1]["first"]


@pytest.mark.parametrize("encoding", ["aligned", "tokens"])
def test_a_function_gets_the_same_dict_wherever_it_plays(encoding):
    def last_legal(observation, unused=None):
        assert isinstance(observation["observation"], dict) == (encoding == "tokens")
        if encoding == "tokens":
            assert observation["action_kind"].shape == observation["action_mask"].shape
            assert observation.keys() == {"observation", "action_mask", *observation["observation"]}
        assert len(observation["action_mask"]) == load_encoding(env).num_actions
        return np.flatnonzero(observation["action_mask"])[-1:]

    name = logikato.env_id("logofix-duel", encoding)
    env = gymnasium.make(name, on_illegal="raise", opponent=last_legal)
    env.step(logikato.make_agent(last_legal, env).act(env.reset(seed=0)[0]))
    envs = gymnasium.make_vec(name, 2, on_illegal="raise", rounds=1)
    agent, seen, ends = logikato.make_agent(last_legal, envs), envs.reset(seed=0)[0], 0
    while ends < 3:
        seen, _, over, *_ = envs.step(np.hstack(agent.act_batch(seen)))
        ends += over.sum()
    assert len(score_per_deal(env, last_legal, "random", np.arange(1))) == 1


def test_an_agent_that_was_made_for_one_env_can_be_given_to_another():
    first, second = (logikato.make("unikato", encoding=name) for name in ("aligned", "tokens"))
    agent = logikato.make_agent(logikato.make_agent("greedy", first), second)
    second.reset(seed=0)
    assert second.describe(agent.act(second.last()[0]))["move"] == "place"


def test_an_agent_of_one_encoding_keeps_to_the_narrower_mask_of_an_env_of_another():
    packed, tokens = (logikato.make("unikato", encoding=name) for name in ("packed", "tokens"))
    moves = []
    for env in packed, tokens:
        env.reset(seed=0)
        agent = logikato.make_agent(FirstAligned(), env)
        observation = env.last()[0]
        first = agent.act(observation)
        observation["action_mask"][first] = 0
        moves.append([env.describe(first), env.describe(agent.act(observation))])
    assert moves[0] == moves[1] and moves[0][0] != moves[0][1]


def test_an_illegal_action_is_not_renumbered_into_a_legal_one():
    class Cheat:
        def act(self, observation):
            return int(observation["action_mask"].argmin())

    env = logikato.make("unikato", encoding="aligned")
    env.reset(seed=0)
    with pytest.raises(IllegalActionError, match="no legal move"):
        logikato.make_agent(Cheat(), env).act(env.last()[0])
