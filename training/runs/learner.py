"""Making the SB3 model that a run's options describe."""

import math

import torch

from ...agents.weight_files import MAX_BYTES
from ...configs import Config
from ...configs.house_rules import house_rule_named
from ...encoding import Game, load_game
from ...encoding.features import Features
from ...errors import LogikatoError, one_line
from ...evaluation.runs.folder import Plan
from .. import rollout
from ..ppo import SelfPlayPPO
from ..sb3_models.agents import policy_agent
from ..sb3_models.conversion import at_its_fastest, weights_of_policy
from ..self_play import SelfPlayEnv
from .design import Design, design_of

_ENV_OPTIONS = {"opponent", "shaping", "gamma", "cores", "pool_size", "pool_share", "pool_every"}


class Learner:
    """The model of a run, untrained. All that could make training fail later is refused here.

    Args:
        config: The config, with its training options.
        plan: The run's seed and budget.
        device: Where torch keeps its tensors.

    Attributes:
        plan: What the run was asked to do.
        game: The game of its config.
        env: The games that it trains in.
        model: The SB3 model.
        agent: Its likeliest moves as training goes, in a form that `make_agent` takes.
        header: What a weights file must say about the network.
    """

    def __init__(self, config: Config, plan: Plan, device: str = "cpu") -> None:
        self.plan = plan
        self.game = game = load_game(config)
        options = config.training
        if config.house_rule:
            house_rule_named(config.house_rule)
        torch.set_num_threads(options.threads)
        features = plan.features
        if features is None and options.policy is None:  # The run is from release 0.1.0.
            features = Features(game).versions()[0].encoding
        design = design_of(game, options, features)
        design.try_out(game)
        self.env = _new_env(game, design)
        self.model = _new_model(self.env, design, plan, _checked_device(device))
        agent = policy_agent(self.model.policy, game, self.env.encoding)
        self.agent = at_its_fastest(agent)

        tensors, self.header = weights_of_policy(self.model.policy, agent.inputs)
        if sum(tensor.nbytes for tensor in tensors.values()) > 0.99 * MAX_BYTES:
            raise LogikatoError(f"the policy is too large: weights may have {MAX_BYTES:,} bytes")
        if "design" in self.header:
            self.header["design"] = options.model_dump(include={"policy", "policy_kwargs", "width"})
            self.header["design"]["encoding"] = design.encoding
        if options.init:
            self.header["init"] = options.init


def _new_env(game: Game, design: Design) -> SelfPlayEnv:
    options = game.config.training
    return SelfPlayEnv(
        game,
        options.envs,
        encoding=design.encoding,
        random_opening=(options.opening_share, options.opening_moves),
        **options.model_dump(include=_ENV_OPTIONS),
    )


def _new_model(env: SelfPlayEnv, design: Design, plan: Plan, device: torch.device) -> SelfPlayPPO:
    game = env.game
    options = game.config.training
    rollout_length = options.rollout
    if plan.steps:
        rollout_length = min(rollout_length, math.ceil(plan.steps / options.envs) + 1)
    observation_size = (env.encoding or game.layout).size
    bytes_per_move = observation_size + 5 * game.num_actions  # An estimate; `Rollout` counts.
    if rollout_length * options.envs * bytes_per_move > rollout.MAX_BYTES:
        raise LogikatoError(rollout.TOO_LARGE)
    return SelfPlayPPO(
        design.policy_class,
        env,
        n_steps=rollout_length,
        batch_size=options.batch_size,
        n_epochs=options.epochs,
        gamma=options.gamma,
        gae_lambda=options.gae_lambda,
        clip_range=options.clip_range,
        seed=plan.seed,
        device=device,
        stats_window_size=2_000,
        policy_kwargs=design.keywords,
    )


def _checked_device(name: str) -> torch.device:
    """SB3 would fall back to the CPU without a word."""
    try:
        device = torch.device(name)
        torch.ones(1, device=device).cpu()
    except Exception as error:  # Each backend has an error of its own.
        reason = one_line(error, 160)
        raise LogikatoError(f"device={name!s:.40} cannot be used here: {reason}") from None
    return device
