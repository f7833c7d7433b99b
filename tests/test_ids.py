"""Every config has an id in Gymnasium's registry and in both of PettingZoo's."""

import subprocess
import sys
import warnings

import gymnasium
import logikato
import pettingzoo
import pytest
from logikato.games import game_spec

HAS_REGISTRY = tuple(map(int, pettingzoo.__version__.split(".")[:2])) >= (1, 27)


@pytest.mark.parametrize("config", logikato.config_names())
def test_ids_make_their_config(config):
    name = logikato.env_id(config)
    assert gymnasium.make(name).unwrapped.config.name == config
    apis = {"aec": pettingzoo.AECEnv, "parallel": pettingzoo.ParallelEnv} if HAS_REGISTRY else {}
    for api, kind in apis.items():
        env = pettingzoo.make(api, name, first_player="random", render_mode="ansi")
        env.reset(seed=0)
        assert isinstance(env, kind)
        assert env.unwrapped.config == logikato.load_config(config, first_player="random")
        assert env.render()


def test_registering_again_is_silent():
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        logikato.register_game(game_spec("unikato"))
    assert not caught


@pytest.mark.parametrize("taken", ["LogoFix Duel", "Unikato Aligned", "UnikatoMatchTokens"])
def test_a_game_cannot_take_the_id_of_another(taken):
    class Mine(logikato.GameSpec):
        name, title = "mine", taken
        config_model = game = None

    with pytest.raises(logikato.LogikatoError, match=r"belongs to .* another title"):
        logikato.register_game(Mine())
    assert "mine" not in logikato.config_names()


def test_registering_loads_no_game():
    code = "import sys, logikato; print({'numba', 'pydantic', 'torch'} & set(sys.modules))"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.strip() == "set()"
