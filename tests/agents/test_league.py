"""Leagues: whom they draw, what they report, and how they are shared, copied and replayed."""

import pickle

import gymnasium
import logikato
import numpy as np
import pytest
from logikato import LogikatoError
from logikato.agents import League
from logikato.agents.weight_files import write_weights
from logikato.encoding import load_game
from logikato.engine import SeatBatch
from logikato.training import SingleSeatVecEnv
from logikato.wrappers.text_env import TextEnv
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.utils import get_action_masks
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import SubprocVecEnv

DUEL = logikato.load_config("logofix-duel", rounds=1)
DUEL_ID = "logikato:logikato/LogoFixDuel-v0"
CALLS = []


class Labelled:
    """Plays the first legal action, and notes its label at each call."""

    def __init__(self, label):
        self.label = label

    def act(self, observation):
        raise AssertionError("it is asked in batches")

    def act_batch(self, observations):
        CALLS.append(self.label)
        return observations["action_mask"].argmax(axis=1)


@pytest.fixture(autouse=True)
def _no_calls():
    CALLS.clear()


def play(batch, steps, learner="random"):
    """Return the learner's shares of the win, and all that it has observed."""
    agent = logikato.make_agent(learner, batch.game, 0)
    scores, observed = [], b""
    for _ in range(steps):
        observations = batch.packed_observations()
        observed += observations["observation"].tobytes()
        _, over, _ = batch.step(agent.act_batch(observations))
        for row in np.flatnonzero(over):
            winners = batch.engine.view(row, 0)["winners"]
            scores.append((batch.seats[row] in winners) / len(winners))
        batch.restart(np.flatnonzero(over))
    return scores, observed


def started(opponent, games=16, config=DUEL):
    batch = SeatBatch(config, games, opponent=opponent)
    batch.reset(0)
    return batch


def games_against(league):
    return {member.name: member.standing.games for member in league.opponents()}


def test_the_ladder_begins_with_random_and_moves_on_to_even_games():
    batch = started("ladder", 64, "logofix-together")
    assert batch.league.scores() == {"random": None, "greedy": None}
    assert list(batch.league.weights(0).values()) == pytest.approx([0.26, 0.01])
    play(batch, 100, "greedy")
    scores, games = batch.league.scores(), games_against(batch.league)
    assert scores["random"] > 0.85 and scores["greedy"] == pytest.approx(1 / 3, abs=0.1)
    assert games["greedy"] > games["random"]


@pytest.mark.parametrize(("config", "steps"), [("unikato-points", 120), ("logofix-together", 40)])
def test_the_score_is_the_share_of_the_win_and_not_the_return(config, steps):
    league = League({"rival": "greedy"})
    scores, _ = play(started(league, 8, config), steps, "greedy")
    assert 5 < len(scores) <= 100 and 0 < np.mean(scores) < 1
    assert league.scores() == {"rival": pytest.approx(np.mean(scores))}


def test_added_members_are_frozen_and_bounded():
    league = League(["random"], size=3)
    batch = started(league, 64)
    learner = Labelled(None)
    for label in "abcd":
        learner.label = label
        league.add(learner, label)
    assert list(league.scores()) == ["random", "b", "c", "d"]
    play(batch, 150)
    assert set(CALLS) == {"b", "c", "d"}

    league.members[2].standing = league.members[2].standing._replace(expected=1.0)
    league.add(learner, "e")
    league.remove("b")
    assert list(league.scores()) == ["random", "d", "e"]
    play(batch, 100)  # The games against those that have left go on.
    assert len(batch.teams) == 3


def test_a_batch_meets_few_added_members_at_a_time_and_all_in_the_long_run():
    league = League()
    for label in range(8):
        league.add(Labelled(label))
    batch = started(league, 64)
    met = []
    for _ in range(300):
        CALLS.clear()
        play(batch, 1)
        met.append(set(CALLS))
    assert np.mean([len(labels) for labels in met]) < 3 and len(set().union(*met)) > 5


def test_any_opponent_in_the_scores_can_be_removed():
    batch = started(League(["greedy", "ladder"]))
    assert {"greedy", "greedy (2)", "random"} <= batch.league.scores().keys()
    for name in list(batch.league.scores())[:0:-1]:
        batch.league.remove(name)
    play(batch, 60)
    assert list(batch.league.scores()) == ["greedy"] and len(batch.teams) == 1


@pytest.mark.filterwarnings("ignore:.*other rules")
def test_a_file_is_frozen_when_it_is_added(tmp_path):
    file = tmp_path / "latest.safetensors"
    write_weights(file, logikato.make_agent("baseline", DUEL).weights, load_game(DUEL))
    league = League()
    with pytest.raises(LogikatoError, match="give the league to an env"):
        league.add(file)
    batch = SeatBatch(DUEL, 4, opponent=league)
    league.add(f"{file},deterministic=false", "copy")
    file.unlink()
    batch.reset(0)
    play(batch, 30)
    assert league.scores()["copy"] is not None


def test_a_closure_is_frozen_with_what_it_refers_to():
    league, network = League(), {"choice": 0}
    league.add(lambda obs: np.flatnonzero(obs["action_mask"])[network["choice"]], "copy")
    network["choice"] = -1
    assert league.members[0].agent({"action_mask": [1, 1]}) == 0


def test_a_model_in_training_is_frozen_and_pickles_with_the_league():
    league = League(["random"])
    env = SingleSeatVecEnv(DUEL, 4, encoding="aligned", opponent=league)
    model = MaskablePPO("MlpPolicy", env, n_steps=16, n_epochs=1, seed=0).learn(1)
    env.env_method("add_opponent", model, "first")
    observation = logikato.encoding.Position(DUEL, 0).observe(0)

    def probabilities(agent):
        return logikato.make_agent(agent, DUEL).probabilities(observation)

    before = probabilities(model)
    model.learn(192)
    twin = pickle.loads(pickle.dumps(league))
    assert twin.scores() == league.scores() and league.scores()["first"] is not None
    assert np.array_equal(probabilities(twin.members[1].agent), before)
    assert not np.array_equal(probabilities(model), before)


def test_equal_leagues_and_seeds_give_equal_games():
    league = League(["random", League(["halving", "greedy"])])
    league.add("baseline-2")  # It samples its moves.
    batch = started(league)
    play(batch, 30)
    twin_batch, twin_league = (pickle.loads(pickle.dumps(thing)) for thing in (batch, league))
    assert play(started(league.copy()), 60) == play(started(twin_league), 60)
    assert play(batch, 60) == play(twin_batch, 60)


def test_the_same_seed_again_replays_a_ladder_and_new_seeds_let_it_learn():
    batch = started("ladder", config="logofix-together")
    first = play(batch, 40, "greedy")
    games = games_against(batch.league)
    batch.reset(0)
    assert play(batch, 40, "greedy") == first
    batch.reset(1)
    assert games_against(batch.league) == games and games["random"] > 10


def test_every_front_reports_to_the_league_that_it_is_given():
    league = League(["random", "greedy"])
    options = {"opponent": league, "rounds": 1, "on_illegal": "random"}
    counts = []
    for env in gymnasium.make(DUEL_ID, **options), TextEnv(gymnasium.make(DUEL_ID, **options)):
        env.reset(seed=0)
        while not env.step(0)[2]:
            pass
        counts.append(sum(games_against(league).values()))
    assert counts == [1, 2]

    ends = 2
    vector = gymnasium.make_vec(DUEL_ID, 3, **options)
    shared = make_vec_env(DUEL_ID, 3, env_kwargs=options)
    vector.reset(seed=0)
    shared.reset()
    for _ in range(30):
        ends += vector.step([0] * 3)[2].sum() + shared.step([0] * 3)[2].sum()
    assert sum(games_against(league).values()) == ends > 8
    shared.env_method("add_opponent", "halving", "new")
    vector.call("add_opponent", "optimal", "newer")
    assert list(league.scores()) == ["random", "greedy", "new", "newer"]


def test_an_env_in_another_process_refuses_our_league_and_keeps_its_own():
    league = League(["random"])

    def make():
        with pytest.raises(LogikatoError, match="copy of one in another process"):
            gymnasium.make(DUEL_ID, opponent=league)
        return gymnasium.make(DUEL_ID, opponent=league.copy(), rounds=1, on_illegal="raise")

    envs = SubprocVecEnv([make], start_method="spawn")
    try:
        envs.env_method("add_opponent", "greedy", "new")
        envs.seed(0)
        envs.reset()
        for _ in range(200):
            envs.step(get_action_masks(envs).argmax(axis=1))
        (theirs,) = envs.get_attr("league")
    finally:
        envs.close()
    assert games_against(theirs)["new"] > 0
    with pytest.raises(LogikatoError, match="copy of one in another process"):
        theirs.add("halving")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: started(League()), "no member to play"),
        (lambda: started(League(["gready"])), "the nearest is 'greedy'"),
        (lambda: started("ladder").league.add("gready"), "the nearest is 'greedy'"),
        (lambda: started(["random"]).league.add("greedy"), "fixed shares"),
        (lambda: started("self"), "unknown agent"),
        (lambda: League(["random"]).remove("greedy"), "unknown member"),
        (lambda: League(["random"], shares=[-1]), r"shares\[0\]=-1"),
        (lambda: League(size=0), "size=0"),
        (lambda: gymnasium.make(DUEL_ID).unwrapped.add_opponent("greedy", "x"), "has no league"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(LogikatoError, match=message):
        call()
