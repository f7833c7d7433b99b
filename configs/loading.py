"""Finding a config by name or path, applying overrides, and saying what is wrong with it."""

import contextlib
import functools
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from ..errors import LogikatoError, UnknownKeyError, unknown
from ..files import is_file, read_text
from ..games import game_spec, game_specs
from ..validation import validate
from .house_rules import made_known
from .judges import judge_made_known
from .model import Config, Training
from .yaml_text import MAX_BYTES, parse_yaml, read_mapping

ConfigLike = str | Path | Config


def config_names() -> list[str]:
    """The names of the registered games' configs."""
    return sorted(name for spec in game_specs() for name in spec.config_files())


def default_config() -> str:
    """The config of a command that is given none."""
    return game_specs()[0].name


def load_config(config: ConfigLike, /, **overrides: Any) -> Config:
    """A shipped config's name, a YAML path or a `Config`, with options replaced.

    A training option may be given as `training.entropy`, or just `entropy`.
    """
    overrides = _with_rule_known(overrides)
    if isinstance(config, Config):
        return config_from_dict(_merged(config.model_dump(), overrides)) if overrides else config
    if not isinstance(config, str | Path):
        raise LogikatoError(f"a config is a name, a YAML path or a Config, not {config!r:.80}")
    if config in config_names():
        return config_from_dict(_merged(_shipped(str(config)), overrides))
    path = Path(config)
    if not is_file(path) and path.suffix.lower() not in (".yaml", ".yml"):
        raise unknown("config", str(config), config_names())
    options = {"name": path.stem, **read_mapping(path, "config")}
    lines = read_text(path, "config", MAX_BYTES).splitlines()
    # Paths in a file are relative to that file; paths in overrides to the working folder.
    folders = {key: path.parent for key in options if key not in overrides}
    try:
        with quoted_as_typed(line.partition(" #")[0].replace(":", "=", 1) for line in lines):
            return config_from_dict(_merged(_with_base(options), overrides), folders)
    except LogikatoError as error:
        raise LogikatoError(f"config {path}: {error}") from None


def parse_settings(settings: Iterable[str]) -> dict[str, Any]:
    """Overrides from `key=value` words."""
    overrides = {}
    for setting in settings:
        key, equals, value = setting.partition("=")
        if not equals:
            raise LogikatoError(f"the setting {setting!r} is not of the form key=value")
        overrides[key.strip()] = parse_yaml(value, f"the setting {key}")
    return overrides


@contextlib.contextmanager
def quoted_as_typed(settings: Iterable[str]) -> Iterator[None]:
    """YAML reads `no` as False and `010` as 8. Errors then quote these `key=value` words."""
    try:
        yield
    except UnknownKeyError:
        raise
    except LogikatoError as error:
        message = str(error)
        for key, _, typed in (map(str.strip, setting.partition("=")) for setting in settings):
            with contextlib.suppress(LogikatoError):
                if f"{key}=" in message and not isinstance(read := parse_yaml(typed, key), str):
                    message = message.replace(f"{key}={read!r} ", f"{key}={typed} ")
        raise error if message == str(error) else LogikatoError(message) from None


def config_from_dict(options: Mapping[str, Any], folders: dict[str, Path] | None = None) -> Config:
    """The config that `Config.model_dump()` or `Config.rules()` describes."""
    games = sorted(spec.name for spec in game_specs())
    if "game" not in options:
        raise LogikatoError(f"say `base: CONFIG` or `game:` ({', '.join(games)})")
    model = game_spec(options["game"]).config_model()
    try:
        return validate(model, {"name": options["game"], **options}, context=folders)
    except UnknownKeyError as error:
        training_keys = [f"training.{name}" for name in Training.model_fields]
        raise UnknownKeyError(error.key, [*model.model_fields, *training_keys]) from None


@functools.cache
def _shipped(name: str) -> dict[str, Any]:
    spec = game_spec(name.partition("-")[0])
    file = spec.config_files()[name]
    options = parse_yaml(file.read_text("utf-8"), name) if file else {}
    return _with_base({"game": spec.name, **options, "name": name})


def _with_rule_known(options: dict[str, Any]) -> dict[str, Any]:
    """Only for options from the user: it imports the house rule and the judge that they name."""
    makers = {"house_rule": made_known, "judge": judge_made_known}
    return options | {key: make(options[key]) for key, make in makers.items() if key in options}


def _with_base(options: dict[str, Any]) -> dict[str, Any]:
    own = {key: value for key, value in _with_rule_known(options).items() if key != "base"}
    if "base" not in options:
        return _merged({}, own)
    if options["base"] not in config_names():
        raise unknown("base config", options["base"], config_names())
    return _merged(_shipped(options["base"]), own)


def _merged(options: Mapping[str, Any], overrides: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(options)
    training = dict(merged.get("training", {}))
    for key, value in overrides.items():
        if key == "training" and not isinstance(value, Mapping | Training | None):
            raise LogikatoError("training must hold `key: value` options")
        if key == "training":
            training.update(value or {})
        elif key.startswith("training.") or key in Training.model_fields:
            training[key.removeprefix("training.")] = value
        else:
            merged[key] = value
    return {**merged, "training": training}


def is_training_option(key: str) -> bool:
    return key in Training.model_fields or key.partition(".")[0] == "training"
