"""From the options `policy`, `policy_kwargs` and `encoding` to an SB3 policy, and to an agent."""

import contextlib
from collections.abc import Iterator
from typing import Any, NamedTuple

import torch
from gymnasium import spaces
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.torch_layers import CombinedExtractor, FlattenExtractor

from ...agents.stored import RELATIONAL, SCORING
from ...agents.weight_files import Weights
from ...configs import Training
from ...encoding import Game, load_encoding
from ...encoding.features import Features
from ...envs.spaces import action_space, for_one_seat, observation_space
from ...errors import LogikatoError, explain, unknown
from ...ids import PACKED
from ...importing import CODE_NAME, NAMED_CLASSES, imported
from ..legal_actions import LegalActionPolicy
from ..policy import ActionScoringPolicy
from ..relational import RelationalPolicy
from ..sb3_models.agents import PolicyAgent
from ..sb3_models.inputs import Inputs, forms
from ..tensors import fits, put_tensors

MLP = "mlp"
POLICIES = {
    SCORING: ActionScoringPolicy,
    MLP: MaskableActorCriticPolicy,
    RELATIONAL: RelationalPolicy,
}
_ONLY_ENCODING = {ActionScoringPolicy: PACKED, RelationalPolicy: "tokens"}
USUAL_WIDTH = Training().width


class Design(NamedTuple):
    """All that SB3 needs to make a policy."""

    kind: Any
    keywords: dict[str, Any]
    encoding: str

    def build(self, game: Game) -> Any:
        encoding = load_encoding(game, self.encoding)
        space = for_one_seat(observation_space(game, encoding), encoding)
        with _blaming(self.kind):
            return self.kind(space, action_space(game, encoding), lambda _: 0.0, **self.keywords)


def design_of(game: Game, options: Training, features: str | None = None) -> Design:
    """`features` names an earlier version of the scoring policy's."""
    kind = _class_named(name := options.policy or SCORING)
    keywords = _with_classes(options.policy_kwargs)
    only = next((each for own, each in _ONLY_ENCODING.items() if issubclass(kind, own)), None)
    encoding = options.encoding or only or ("aligned" if game.spec.has("aligned") else PACKED)
    if only not in (None, encoding):
        raise LogikatoError(f"the policy {name} reads the encoding {only}, not {encoding}")
    if (only or name == MLP) and not keywords.keys() & {"width", "net_arch"}:
        keywords |= {"width": options.width} if only else {"net_arch": [options.width] * 2}
    elif options.width != USUAL_WIDTH:
        raise LogikatoError(f"width={options.width} has no effect here: policy_kwargs set the size")
    if issubclass(kind, ActionScoringPolicy):
        known = {each.encoding: each.version for each in Features(game).versions()}
        keywords |= {"version": known[features]} if features in known else {}
    design = Design(kind, keywords, encoding)
    policy = design.build(game)
    if type(policy.features_extractor) is FlattenExtractor and isinstance(
        policy.observation_space, spaces.Dict
    ):
        design.keywords["features_extractor_class"] = CombinedExtractor
    _try_out(design, game)
    return design


def playing(policy: Any, game: Game, encoding: str, seed: int | None, best: bool) -> PolicyAgent:
    """An agent for a policy that takes the env's own observations."""
    shown = load_encoding(game, encoding)
    return PolicyAgent(policy, Inputs(game, shown, next(forms(game, shown))), seed, best)


def torch_agent(game: Game, seed: int | None, weights: Weights, deterministic: bool) -> PolicyAgent:
    """For weights whose network only its own class can run. That class is imported."""
    design = design_of(game, Training(**weights.header["design"]))
    with torch.random.fork_rng([]):
        policy = design.build(game)
    if not fits(weights.tensors, policy):
        raise ValueError("their shapes are not those of the policy")
    put_tensors(policy, weights.tensors)
    return playing(policy, game, design.encoding, seed, deterministic)


def _class_named(name: str) -> Any:
    if name in POLICIES:
        return POLICIES[name]
    if not CODE_NAME.fullmatch(name) and name not in NAMED_CLASSES and "<locals>" not in name:
        raise unknown("policy", name, [*POLICIES, "module:Class"])
    return _subclass_named(name, MaskableActorCriticPolicy)


def _subclass_named(name: str, *bases: type) -> type:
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
    """The options hold classes by name: SB3's keys for them end in `_class` or `_fn`."""

    def restored(key: str, value: Any) -> Any:
        if isinstance(value, dict):
            return _with_classes(value)
        if isinstance(value, str) and key.endswith(("_class", "_fn")):
            return _subclass_named(value, torch.nn.Module, torch.optim.Optimizer)
        return NAMED_CLASSES.get(value, value) if isinstance(value, str) else value

    return {key: restored(key, value) for key, value in keywords.items()}


def _try_out(design: Design, game: Game) -> None:
    """A policy that cannot read its encoding is refused now, before a folder is made."""
    if issubclass(design.kind, LegalActionPolicy):
        return  # these have checked their space
    policy = design.build(game)
    policy.set_training_mode(False)
    with _blaming(design.kind), torch.no_grad():
        policy(policy.obs_to_tensor(policy.observation_space.sample())[0])


@contextlib.contextmanager
def _blaming(kind: type) -> Iterator[None]:
    try:
        yield
    except LogikatoError:
        raise
    except Exception as error:  # users' classes and keywords can raise anything
        raise LogikatoError(f"the policy {kind.__name__} raised {explain(error)}") from error
