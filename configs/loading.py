"""Finding a config by name or path, and applying overrides to it."""

import functools
import inspect
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from ..errors import LogikatoError, UnknownKeyError, naming, unknown
from ..files import is_file
from ..games import game_spec, game_specs
from ..validation import Unquoted, interpreted, validate
from .house_rules import register_house_rule
from .judges import register_judge
from .model import SIZE_KEYWORDS, Config, Training
from .yaml_text import parse_yaml, read_mapping

ConfigLike = str | Path | Config


def config_names() -> list[str]:
    """List the configs that `load_config` knows by name.

    Returns:
        The names of the configs of all registered games, sorted.
    """
    return sorted(name for spec in game_specs() for name in spec.config_files())


def default_config() -> str:
    """Return the name of the config that a command uses if it is given none."""
    return game_specs()[0].name


def load_config(config: ConfigLike, /, **overrides: Any) -> Config:
    """Load a config and replace some of its options.

    Args:
        config: A name from `config_names`, the path of a YAML file, or a `Config`. The file says
            `base: NAME` or `game: NAME`, and paths in it are relative to it. It may have up to
            256 KiB and 8 levels of nesting, and no YAML aliases.
        **overrides: New values of options. A training option may be given as `training.entropy`,
            or just as `entropy`.

    Returns:
        The validated config, which is frozen.

    Raises:
        LogikatoError: If the config or an option is unknown, or a value is not valid.
    """
    overrides = _with_code_registered(overrides)
    if isinstance(config, Config):
        if not overrides:
            return config
        merge = _merged_with_shipped if _has_shipped_width(config) else _merged
        return config_from_dict(merge(config.model_dump(), overrides))
    if not isinstance(config, str | Path):
        raise LogikatoError(f"a config is a name, a YAML path or a Config, not {config!r:.80}")
    if config in config_names():
        return config_from_dict(_merged_with_shipped(_shipped_options(str(config)), overrides))
    path = Path(config)
    if not is_file(path) and path.suffix.lower() not in (".yaml", ".yml"):
        raise unknown("config", str(config), config_names())
    options = {"name": path.stem, **read_mapping(path, "config", keep_text=True)}
    # Paths in a file are relative to that file; paths in overrides to the working folder.
    folders = {key: path.parent for key in options if key not in overrides}
    with naming(f"config {path}"):
        return config_from_dict(_with_base(options, overrides), folders)


def config_from_dict(options: Mapping[str, Any], folders: dict[str, Path] | None = None) -> Config:
    """Build a config from stored options. Unlike `load_config`, this imports no code they name.

    Args:
        options: What `Config.model_dump` or `Config.rules` returned. It must have the key `game`.
        folders: For an option that holds a relative path, the folder that it is relative to.
            By default that is the working folder.

    Returns:
        The validated config.
    """
    if "game" not in options:
        games = sorted(spec.name for spec in game_specs())
        raise LogikatoError(f"say `base: CONFIG` or `game:` ({', '.join(games)})")
    model = game_spec(options["game"]).config_model()
    try:
        return validate(model, {"name": options["game"], **options}, context=folders)
    except UnknownKeyError as error:
        training_keys = [f"training.{name}" for name in Training.model_fields]
        raise UnknownKeyError(error.key, [*model.model_fields, *training_keys]) from None


def parse_settings(
    settings: Iterable[str], function: Callable[..., object] | None = None
) -> dict[str, Any]:
    """Turn words such as those after `--set` into keyword arguments.

    Args:
        settings: Words of the form `key=value`, where the value is YAML, such as `players=3` or
            `opponent=[greedy, hoarder]`.
        function: What the keywords are for. Those of its parameters that are annotated as `str`
            get their value as it was typed, even if it looks like a number.

    Returns:
        Each value under its key.
    """
    parameters = inspect.signature(function).parameters if function else {}
    keywords = {}
    for key, value in read_settings(settings).items():
        wants_text = key in parameters and parameters[key].annotation in (str, str | None)
        is_ambiguous = isinstance(value, Unquoted)
        keywords[key] = str(value) if wants_text and is_ambiguous else interpreted(value)
    return keywords


def read_settings(settings: Iterable[str]) -> dict[str, Any]:
    """Like `parse_settings`, for overrides of a config, whose fields decide what is text."""
    overrides = {}
    for setting in settings:
        key, equals, value = setting.partition("=")
        if not equals:
            raise LogikatoError(f"the setting {setting!r} is not of the form key=value")
        overrides[key.strip()] = parse_yaml(value, f"the setting {key}", keep_text=True)
    return overrides


def is_training_option(key: str) -> bool:
    """Whether the override `key` changes training, and not the rules."""
    return key in Training.model_fields or key.partition(".")[0] == "training"


@functools.cache
def _shipped_options(name: str) -> dict[str, Any]:
    spec = game_spec(name.partition("-")[0])
    file = spec.config_files()[name]
    options = parse_yaml(file.read_text("utf-8"), name) if file else {}
    return _with_base({"game": spec.name, **options, "name": name}, {})


def _with_code_registered(options: dict[str, Any]) -> dict[str, Any]:
    """Only for options from the user: this imports the house rule and the judge that they name."""
    options = dict(options)
    if options.get("house_rule") is not None:
        options["house_rule"] = register_house_rule(options["house_rule"])
    if "judge" in options:
        options["judge"] = register_judge(options["judge"])
    return options


def _with_base(options: dict[str, Any], overrides: Mapping[str, Any]) -> dict[str, Any]:
    """A file's options and their `overrides`, on top of the config that it names as its `base`."""
    in_file = _nested(_with_code_registered(options))
    own = _merged(in_file, overrides)
    if "base" not in options:
        return own
    base = own.pop("base")
    if base not in config_names():
        raise unknown("base config", base, config_names())
    return _merged_with_shipped(_shipped_options(base), own)


def _has_shipped_width(config: Config) -> bool:
    is_shipped = config.name in config_names()
    return is_shipped and config.training.width == load_config(config.name).training.width


def _merged_with_shipped(shipped: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    """Like `_merged`, but the `shipped` width gives way to a network that the user brings."""
    merged = _merged(shipped, own)
    has_own_width = "width" in _nested(own)["training"]
    brings_network = _has_network(merged["training"]) and not _has_network(shipped["training"])
    if brings_network and not has_own_width:
        merged["training"].pop("width", None)
    return merged


def _has_network(training: Mapping[str, Any]) -> bool:
    """Whether these options, not yet validated, name a network that has a size of its own."""
    policy = training.get("policy")
    is_class = isinstance(policy, type) or ":" in str(policy)
    keywords = training.get("policy_kwargs")
    has_size = isinstance(keywords, Mapping) and bool(keywords.keys() & SIZE_KEYWORDS)
    return is_class or has_size or training.get("init") is not None


def _nested(options: Mapping[str, Any]) -> dict[str, Any]:
    """`options` with all training options under `training`."""
    return _merged({}, options)


def _merged(options: Mapping[str, Any], overrides: Mapping[str, Any]) -> dict[str, Any]:
    """`options` with `overrides` applied, and with all training options under `training`."""
    merged = dict(options)
    training = dict(merged.get("training", {}))
    for key, value in overrides.items():
        if key == "training":
            if not isinstance(value, Mapping | Training | None):
                raise LogikatoError("training must hold `key: value` options")
            training.update(value or {})
        elif is_training_option(key):
            training[key.removeprefix("training.")] = value
        else:
            merged[key] = value
    return {**merged, "training": training}
