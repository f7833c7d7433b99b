"""The judge that a config or a command names."""

import functools
import inspect
import threading
from pathlib import Path
from typing import Any

from ....configs import parse_settings
from ....configs.judges import CATALOGUE, MODEL, judge_identity, judge_named
from ....errors import LogikatoError, unknown
from ..catalogue.model import Catalogue
from ..game import LogoFix
from .rulings import CatalogueJudge, Judge

_OWN_OPTIONS = ("stones", "timeout", "parallel", "cache")
_ENDPOINT_DEFAULTS = {"timeout": 30.0, "parallel": 8}
_making = threading.Lock()  # two judges of one name would have two memories


def judge_of(game: LogoFix, kept_in: Path | None = None) -> Judge:
    """`kept_in` is the file for a model's rulings, unless its options name one."""
    with _making:
        if game.config.judge == CATALOGUE:
            return _catalogue_judge(game)
        return _outside_judge(game.config.judge, kept_in)


def make_judge(name: str, catalogue: Catalogue) -> Judge:
    """For a name that is made known. The judge `catalogue` rules by the one given here."""
    return CatalogueJudge(catalogue) if name == CATALOGUE else _outside_judge(name, None)


@functools.lru_cache(maxsize=32)
def _catalogue_judge(game: LogoFix) -> Judge:
    return CatalogueJudge(game.catalogue)


@functools.cache
def _outside_judge(name: str, kept_in: Path | None) -> Judge:
    from ....wrappers.text_models import ChatModel
    from .model_judge import ModelJudge

    model: Any = judge_named(name)
    kind, *settings = name.split(",")
    options = parse_settings(settings)
    if hasattr(model, "rule") or kind == CATALOGUE:
        if options:
            raise LogikatoError(f"the judge {kind} takes no options")
        return model
    endpoint = list(inspect.signature(ChatModel).parameters) if kind == MODEL else []
    for key in options.keys() - {*_OWN_OPTIONS, *endpoint}:
        raise unknown(
            f"option of the judge {kind}:", key, dict.fromkeys([*endpoint, *_OWN_OPTIONS])
        )
    if kind == MODEL:
        options = _ENDPOINT_DEFAULTS | options
        model = ChatModel(**{key: options[key] for key in endpoint if key in options})
    own = {key: options[key] for key in _OWN_OPTIONS if key in options}
    return ModelJudge(model, judge_identity(name), **{"cache": kept_in, **own})
