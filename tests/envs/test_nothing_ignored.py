"""What the fronts are given takes effect, or draws an error that names it."""

import functools

import gymnasium
import logikato
import numpy as np
import pytest
from logikato import IllegalActionError, LogikatoError
from logikato.agents.scripted import ScriptedAgent
from logikato.cli.evaluate import evaluate as evaluate_command
from logikato.cli.evaluate import replay as replay_command
from logikato.cli.listing import list_all
from logikato.encoding import Position, load_game
from logikato.engine import Engine
from logikato.evaluation import Record, evaluate, play_deals, replay
from logikato.training import SingleSeatVecEnv
from logikato.wrappers import ShapedReward, SingleSeatEnv, TurnBasedParallelEnv
from logikato.wrappers.text import TextGame

SOLO = logikato.env_id("logofix-solo")


def never(kind, view, move):
    return move["move"] != kind or view["bag"] == 0


@pytest.mark.parametrize(
    "make",
    [
        lambda: logikato.make("unikato"),
        lambda: TurnBasedParallelEnv("unikato"),
        lambda: gymnasium.make(SOLO),
        lambda: gymnasium.make_vec(SOLO, 2),
    ],
)
def test_a_misspelt_option_of_reset_is_named(make):
    with pytest.raises(LogikatoError, match="'postion'; the nearest is 'position'"):
        make().reset(options={"postion": {}})
    with pytest.raises(LogikatoError, match=r"not \['position'\]"):
        make().unwrapped.reset(options=["position"])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ShapedReward(gymnasium.make(SOLO), weight="much"), "'much'"),
        (lambda: SingleSeatVecEnv("unikato", 2, shaping=1, gamma=9), "gamma=9"),
        (lambda: logikato.make("unikato", illegal_penalty=0.1), "has no effect"),
        (lambda: logikato.env_id(5), "not 5"),
        (lambda: evaluate("unikato", len), "list of at least one agent"),
        (lambda: play_deals("unikato", ["random"] * 2, []), "no deals"),
        (lambda: Engine("unikato", 3).start([0, 1], [1, 2, 3]), r"\[1, 2, 3\] is not a seed"),
        (lambda: Engine("unikato", 3).view(0, "me"), "'me' is not a seat"),
        (lambda: (e := Engine("unikato", 3)).set_up([0, 1], e.states[:1]), "1 states for 2"),
        (lambda: ScriptedAgent(load_game("unikato"), 0, "gredy"), "'gredy'"),
        (
            lambda: SingleSeatEnv("unikato", opponent=logikato.make_agent("halving", "logofix")),
            "made for LogoFix, not Unikato",
        ),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(LogikatoError, match=message):
        call()


def test_a_script_of_another_variant_is_refused():
    env = logikato.make("logofix-intro")
    env.reset(seed=0)
    with pytest.raises(LogikatoError, match="style 'optimal'"):
        ScriptedAgent(env.game, 0, "optimal").act(env.last()[0])


def test_a_position_that_is_given_states_checks_moves_against_them():
    position, other = Position("unikato", 0), Position("unikato", 1)
    other.play(other.observe(0)["action_mask"].argmax())
    position.states = other.states
    assert position.legal_moves() == other.legal_moves()


def test_after_an_opponents_error_the_learner_does_not_move_for_it():
    def failing(observation):
        raise KeyboardInterrupt

    env = SingleSeatEnv("unikato", opponent=failing, seat=0)
    env.reset(seed=0)
    with pytest.raises(KeyboardInterrupt):
        for _ in range(20):
            env.step(env.action_masks().argmax())
    with pytest.raises(LogikatoError, match="cut short"):
        env.step(env.action_masks().argmax())


def test_a_house_rule_that_fails_is_named_and_stops_the_games():
    def fragile(view, move):
        return {"turn": True}[view["phase"]]

    engine = Engine("unikato", 4, 0, house_rule=fragile)
    with pytest.raises(LogikatoError, match="fragile raised KeyError"):
        engine.step(engine.random_actions())
    moves = engine.states["moves"].tolist()
    engine.play_randomly(engine.all_rows, 5)
    with pytest.raises(LogikatoError, match="cut short"):
        engine.step([0] * 4)
    assert engine.states["moves"].tolist() == moves


def test_a_house_rule_need_not_cope_with_illegal_moves():
    env = logikato.make("unikato", house_rule=lambda v, m: v["rack"].index(m["tile"]) >= 0)
    env.reset(seed=0)
    with pytest.raises(IllegalActionError) as refusal:
        env.action_for({"move": "give", "tile": env.view("player_1")["rack"][0]})
    assert refusal.value.rule != "house"


def test_commands_and_prompts_name_a_house_rule(tmp_path, capsys):
    config = logikato.load_config("unikato", house_rule=functools.partial(never, "take"))
    assert config.house_rule == f"{__name__}:never"
    assert "house rule" in TextGame(config).rules() and "house" not in TextGame("unikato").rules()
    path, settings = tmp_path / "games.jsonl", [f"house_rule={config.house_rule}"]
    evaluate_command("unikato", ["greedy", "random"], 1, settings=settings, record=path)
    replay_command(path, check_only=True)
    assert capsys.readouterr().out.count(f"house rule {config.house_rule}") == 2
    with pytest.raises(LogikatoError, match="--gif"):
        replay_command(path, check_only=True, gif=tmp_path / "game.gif")


def test_the_list_shows_the_encodings(capsys):
    list_all()
    shown = capsys.readouterr().out
    assert "packed aligned tokens" in shown and "logikato/UnikatoAligned-v0" in shown


@pytest.mark.parametrize("encoding", ["aligned", "tokens"])
def test_a_game_is_recorded_from_its_envs_own_action_numbers(encoding):
    env = logikato.make("unikato", encoding=encoding)
    agent, actions, moves = logikato.make_agent("greedy", env), [], []
    env.reset(seed=4)
    while not env.last()[2]:
        actions.append(agent.act(env.last()[0]))
        moves.append(env.describe(actions[-1]))
        env.step(actions[-1])
    record = Record.of(env, 4, "ab", actions, env.rewards.values())
    assert [step.move for step in replay(record)] == [*moves, None]
    assert record == Record.of(env.game, 4, "ab", actions, record.returns, encoding=encoding)


def test_a_seed_reaches_an_agent_object():
    env, agent = logikato.make("unikato"), logikato.make_agent("random", "unikato")
    env.reset(seed=0)
    draws = {logikato.make_agent(agent, env, seed=3).act(env.last()[0]) for _ in range(9)}
    assert len(draws) == 1


def test_one_object_in_two_seats_has_a_memory_for_each():
    class OneSeat:
        def __init__(self):
            self.seats = {}

        def act(self, observation):
            raise NotImplementedError

        def act_batch(self, observations, games, starts):
            seats = observations["observation"][:, 0].tolist()
            for game, seat in zip(games.tolist(), seats, strict=True):
                assert self.seats.setdefault(game, seat) == seat
            return greedy.act_batch(observations)

    greedy, agent = logikato.make_agent("greedy", "unikato"), OneSeat()
    assert play_deals("unikato", [agent, agent], np.arange(2)).moves.all() and agent.seats


def test_the_vector_envs_attributes():
    envs = gymnasium.make_vec(logikato.env_id("unikato"), 2)
    infos = envs.reset(seed=0)[1]
    assert np.array_equal(envs.call("action_masks"), infos["action_mask"])
    assert envs.get_attr("seat") == (0, 1) == tuple(view["seat"] for view in envs.call("view"))
    envs.set_attr("opponent", "greedy")
    assert envs.get_attr("opponent") == ("greedy", "greedy")
    for name, values in (("opponent", ["greedy", "random"]), ("seat", 0)):
        with pytest.raises(LogikatoError, match=f"cannot set {name}"):
            envs.set_attr(name, values)
    with pytest.raises(LogikatoError, match="whole vector env"):
        envs.call("reset")
    sb3 = SingleSeatVecEnv("unikato", 2)
    sb3.set_attr("note", 1), sb3.set_attr("note", 2)
    assert sb3.get_attr("note") == [2, 2]


@pytest.mark.parametrize("config", ["unikato", "unikato-boxed", "logofix-vote", "logofix-unseen"])
def test_a_view_from_a_game_goes_on_only_under_a_config_that_is_named(config):
    view = Position(config, 0).view()
    with pytest.raises(LogikatoError, match="name its config"):
        Position.from_view(view)
    assert Position.from_view(view, config).view() == view
