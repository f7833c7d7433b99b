"""Other libraries' own checkers, for the shipped configs. A warning counts as a failure."""

import warnings

import gymnasium
import logikato
import pettingzoo
import pytest
from gymnasium.utils.env_checker import check_env
from logikato.envs import logofix_env, unikato_env
from pettingzoo.test import api_test, render_test, seed_test
from sb3_contrib import MaskablePPO
from stable_baselines3.common import env_checker
from variants import CONFIGS, KINDS

pytestmark = pytest.mark.filterwarnings(
    "error",
    # The Gymnasium checkers play without masks.
    "ignore:illegal action.*the game is forfeited",
)
every_config = pytest.mark.parametrize("config", CONFIGS)
every_kind = pytest.mark.parametrize("config", KINDS)


@every_config
def test_pettingzoo_api(config):
    if pettingzoo.__version__.startswith("1.25."):  # it frowns on all masked envs but its own
        warnings.filterwarnings("ignore", "Observation is not a NumPy array")
        warnings.filterwarnings("ignore", "Observation space for each agent probably should be")
    api_test(logikato.make(config), num_cycles=30)


@every_kind
def test_pettingzoo_seeding(config):
    seed_test(lambda: logikato.make(config), num_cycles=30)


@pytest.mark.parametrize("config", ["unikato", "logofix-solo"])
def test_pettingzoo_rendering(config, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    render_test(lambda **options: logikato.make(config, **options))


@every_config
def test_gymnasium_checker(config):
    env = gymnasium.make(logikato.env_id(config)).unwrapped
    check_env(env, skip_render_check=config not in ("unikato", "logofix"))


@every_kind
def test_sb3_checker(config):
    env_checker.check_env(gymnasium.make(logikato.env_id(config)))


@pytest.mark.parametrize("config", ["unikato", "logofix-solo"])
def test_plain_maskable_ppo_learns_without_an_illegal_action(config):
    env = gymnasium.make(f"logikato:{logikato.env_id(config)}", on_illegal="raise")
    model = MaskablePPO("MultiInputPolicy", env, n_steps=16, batch_size=16, n_epochs=1, seed=0)
    assert model.learn(16).num_timesteps == 16


@pytest.mark.parametrize("encoding", ["aligned", "tokens"])
@pytest.mark.parametrize("config", ["unikato", "logofix-vote"])
def test_the_checkers_pass_on_the_other_encodings_and_the_ladder(config, encoding):
    with warnings.catch_warnings(action="ignore"):
        env = gymnasium.make(logikato.env_id(config, encoding), opponent="ladder")
        check_env(env.unwrapped, skip_render_check=True)
        if encoding == "aligned":
            api_test(logikato.make(config, encoding=encoding), 30)


def test_the_env_modules_take_options():
    assert unikato_env.env(players=3, render_mode="ansi").possible_agents[-1] == "player_2"
    assert logofix_env.raw_env(disputes="vote").config.disputes == "vote"
    assert logikato.env_id("logofix-solo") == "logikato/LogoFixSolo-v0"
    with pytest.raises(logikato.LogikatoError, match="not a config of unikato"):
        unikato_env.env("logofix")
