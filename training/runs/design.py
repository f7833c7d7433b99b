"""From the options `policy`, `policy_kwargs` and `encoding` to an SB3 policy, and to an agent."""

from typing import Any, NamedTuple

import torch
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.torch_layers import CombinedExtractor, FlattenExtractor

from ...agents.weight_files import RELATIONAL, SCORING, Weights
from ...configs import Training
from ...configs.model import SIZE_KEYWORDS
from ...encoding import Game, load_encoding
from ...encoding.features import Features
from ...envs.spaces import action_space, for_one_seat, observation_space
from ...errors import LogikatoError, blaming, unknown
from ...ids import PACKED
from ...importing import CODE_NAME, NAMED_CLASSES, imported
from ..policy import ActionScoringPolicy
from ..relational import RelationalPolicy
from ..sb3_models.agents import PolicyAgent, policy_agent
from ..sb3_models.conversion import MLP
from ..tensors import fits, load_tensors
from ..vec_env import SingleSeatVecEnv

POLICIES: dict[str, type[MaskableActorCriticPolicy]] = {
    SCORING: ActionScoringPolicy,
    MLP: MaskableActorCriticPolicy,
    RELATIONAL: RelationalPolicy,
}
USUAL_WIDTH = Training().width


class Design(NamedTuple):
    """All that SB3 needs to make a policy."""

    policy_class: type[MaskableActorCriticPolicy]
    keywords: dict[str, Any]
    encoding: str

    def build(self, game: Game) -> MaskableActorCriticPolicy:
        """Return a new policy for `game`."""
        encoding = load_encoding(game, self.encoding)
        space = for_one_seat(observation_space(game, encoding), encoding)
        actions = action_space(game, encoding)
        with blaming(f"the policy {self.policy_class.__name__}"):
            return self.policy_class(space, actions, lambda _: 0.0, **self.keywords)

    def try_out(self, game: Game) -> None:
        """Refuse a policy that fails on the first positions of real games."""
        policy = self.build(game)
        policy.set_training_mode(False)
        env = SingleSeatVecEnv(game, 2, encoding=self.encoding)
        env.seed(0)
        observations = env.reset()
        with blaming(f"the policy {self.policy_class.__name__}"), torch.no_grad():
            policy(policy.obs_to_tensor(observations)[0], action_masks=env.action_masks())


def design_of(game: Game, options: Training, features: str | None = None) -> Design:
    """Return the design that `options` ask for in `game`.

    `features` is the `Features.encoding` that a scoring policy is to read; by default the newest.
    """
    name = options.policy or SCORING
    policy_class = _policy_class(name)
    keywords = _with_classes(options.policy_kwargs)

    only_encoding = None
    if issubclass(policy_class, RelationalPolicy):
        only_encoding = "tokens"
    if issubclass(policy_class, ActionScoringPolicy):
        only_encoding = PACKED
        for earlier in Features(game).versions():
            if earlier.encoding == features:
                keywords["version"] = earlier.version
    usual_encoding = "aligned" if game.spec.has("aligned") else PACKED
    encoding = options.encoding or only_encoding or usual_encoding
    if only_encoding not in (None, encoding):
        raise LogikatoError(f"the policy {name} reads the encoding {only_encoding}, not {encoding}")

    if not _takes_width(options):
        if options.width != USUAL_WIDTH:
            raise LogikatoError(
                f"width={options.width} has no effect here: the policy's class or policy_kwargs "
                f"set the size. Leave it out, or set it back to {USUAL_WIDTH}"
            )
    elif name == MLP:
        keywords["net_arch"] = [options.width, options.width]
    else:
        keywords["width"] = options.width

    design = Design(policy_class, keywords, encoding)
    # All but `aligned` are dicts, for which SB3 has a "MultiInputPolicy" with another extractor.
    if type(design.build(game).features_extractor) is FlattenExtractor and encoding != "aligned":
        design.keywords["features_extractor_class"] = CombinedExtractor
    return design


def _takes_width(options: Training) -> bool:
    """Return whether the option `width` sets the size of the network that `options` ask for."""
    name = options.policy or SCORING
    is_ours = issubclass(_policy_class(name), RelationalPolicy | ActionScoringPolicy)
    has_own_size = options.policy_kwargs.keys() & SIZE_KEYWORDS
    return (is_ours or name == MLP) and not has_own_size


def torch_agent(game: Game, seed: int | None, weights: Weights, deterministic: bool) -> PolicyAgent:
    """Return an agent for weights that only their own policy class can run, which is imported.

    The arguments are those of `LearnedAgent`.
    """
    with torch.random.fork_rng([]):  # Making an agent must not change a training run's chance.
        design = design_of(game, Training(**weights.header["design"]))
        policy = design.build(game)
    if not fits(weights.tensors, policy):
        raise ValueError("their shapes are not those of the policy")
    load_tensors(policy, weights.tensors)
    return policy_agent(policy, game, load_encoding(game, design.encoding), seed, deterministic)


def _policy_class(name: str) -> type[MaskableActorCriticPolicy]:
    if name in POLICIES:
        return POLICIES[name]
    if not CODE_NAME.fullmatch(name) and name not in NAMED_CLASSES and "<locals>" not in name:
        raise unknown("policy", name, [*POLICIES, "module:Class"])
    return _import_subclass(name, MaskableActorCriticPolicy)


def _import_subclass(name: str, *bases: type) -> type[Any]:
    try:
        found = imported(name)
    except LogikatoError as error:
        raise LogikatoError(
            f"{error}. Keep the class in a module in the working folder or on PYTHONPATH; a run's "
            "checkpoint.zip also plays without it, if it was defined in a script"
        ) from None
    if not (isinstance(found, type) and issubclass(found, bases)):
        raise LogikatoError(f"{name} is not a subclass of {bases[0].__name__}")
    return found


def _with_classes(keywords: dict[str, Any]) -> dict[str, Any]:
    """A config holds classes by their names. SB3's keys for classes end in `_class` or `_fn`."""
    restored = dict(keywords)
    for key, value in keywords.items():
        if isinstance(value, dict):
            restored[key] = _with_classes(value)
        elif isinstance(value, str) and key.endswith(("_class", "_fn")):
            restored[key] = _import_subclass(value, torch.nn.Module, torch.optim.Optimizer)
        elif isinstance(value, str):
            restored[key] = NAMED_CLASSES.get(value, value)
    return restored
