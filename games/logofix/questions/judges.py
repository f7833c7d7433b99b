"""The judge that a config or a command names."""

import functools
import inspect
import threading
from pathlib import Path

from ....configs import parse_settings
from ....configs.judges import CATALOGUE, MODEL, judge_identity, judge_named
from ....errors import LogikatoError, unknown
from ....language_models.client import ChatModel
from ..catalogue.model import Catalogue
from .model_judge import ModelJudge
from .rulings import CatalogueJudge, Judge

_JUDGE_OPTIONS = {"stones", "timeout", "parallel", "cache"}
_CLIENT_OPTIONS = set(inspect.signature(ChatModel).parameters)
_ENDPOINT_DEFAULTS = {"timeout": 30.0, "parallel": 8}
_making = threading.Lock()  # Two judges of one name would have two memories.


def make_judge(name: str, catalogue: Catalogue, kept_in: Path | None = None) -> Judge:
    """Return the judge that was registered as `name`.

    The judge "catalogue" rules by `catalogue`. A model's rulings are `kept_in` a file, unless its
    options name another.
    """
    if name == CATALOGUE:
        return CatalogueJudge(catalogue)
    with _making:
        return _outside_judge(name, kept_in)


@functools.cache
def _outside_judge(name: str, kept_in: Path | None) -> Judge:
    model = judge_named(name)
    kind, *settings = name.split(",")
    options = parse_settings(settings, ChatModel)
    if hasattr(model, "rule") or kind == CATALOGUE:
        if options:
            raise LogikatoError(f"the judge {kind} takes no options")
        return model
    known = _JUDGE_OPTIONS | _CLIENT_OPTIONS if kind == MODEL else _JUDGE_OPTIONS
    for key in options.keys() - known:
        raise unknown(f"option of the judge {kind}:", key, sorted(known))
    if kind == MODEL:
        options = _ENDPOINT_DEFAULTS | options
        model = ChatModel(**{key: options[key] for key in options.keys() & _CLIENT_OPTIONS})
    options.setdefault("cache", kept_in)
    judge_options = {key: options[key] for key in options.keys() & _JUDGE_OPTIONS}
    return ModelJudge(model, judge_identity(name), **judge_options)
