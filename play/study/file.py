"""A study's YAML file, validated."""

import functools
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from ...agents import AgentLike
from ...agents.weight_files import WEIGHTS_FILE
from ...configs import config_names, load_config
from ...configs.yaml_text import read_mapping
from ...encoding import Game, load_game
from ...errors import LogikatoError
from ...evaluation.pinning.freezing import frozen
from ...evaluation.pinning.pins import PinnedAgent
from ...files import is_file, user_path
from ...languages import Language
from ...validation import Options, Real, Whole, validate
from .. import JsonObject
from ..hosts import host_of
from ..playable import short_name
from ..storage.stored_games import PERSON
from .questions import Line, Question, Text
from .schedule import Schedule

EXAMPLE = Path(__file__).with_name("example.yaml")
PROLIFIC_EXAMPLE = EXAMPLE.with_name("prolific.yaml")
PRACTICE = 0  # The number of the practice game. Those that count begin at 1.

_Link = Annotated[str, Field(pattern=r"^https?://\S+$")]


class StudyOptions(Options):
    """The keys of a study's file. The manual's page on studies explains each."""

    title: Text
    consent: Text
    contact: Text | None = None
    config: str
    settings: dict[str, Any] = Field({})
    agents: dict[Line, str] = Field({}, max_length=26)
    games: Whole = Field(ge=1, le=200)
    practice: str | Literal[False] = "random"
    show_facts: bool = False
    may_resign: bool = False
    agent_seconds: Real = Field(0.5, ge=0, le=60)
    agent_timeout_seconds: Real = Field(120, gt=0, le=3600)
    languages: list[Language] = Field(["en", "de"], min_length=1)
    id_parameter: str = Field("id", pattern=r"^[\w.-]{1,40}$")
    id_pattern: re.Pattern[str] | None = None
    ask_for_id: bool | None = None
    resume_by_id: bool = False
    participants: Whole = Field(1_000, ge=1, le=100_000)
    questionnaire: list[Question] = Field([], max_length=50)
    debriefing: Text | None = None
    completion_code: str | None = Field(None, min_length=1, max_length=100)
    completion_url: _Link | None = None
    declined_url: _Link | None = None
    full_url: _Link | None = None
    abandoned: Literal["loss", "drop"] = "loss"
    abandoned_after_minutes: Real = Field(30, ge=0)
    data: str | None = None

    @property
    def needs_id(self) -> bool:
        """Whether someone whose link has no id is asked for one, and does not get one made up."""
        if self.ask_for_id is not None:
            return self.ask_for_id
        return bool(self.model_fields_set & {"id_parameter", "id_pattern"})

    @model_validator(mode="before")
    @classmethod
    def _without_empty_keys(cls, keys: JsonObject) -> JsonObject:
        return {key: value for key, value in keys.items() if value is not None}

    @field_validator("agents", mode="before")
    @classmethod
    def _label_agents(cls, agents: object) -> object:
        """Agents that are listed without labels go by their short names."""
        if isinstance(agents, str):
            agents = [agents]
        if not isinstance(agents, list):
            return agents
        labelled = {short_name(str(agent)): agent for agent in agents}
        if len(labelled) < len(agents):
            raise ValueError("two have the same name; write `label: agent` lines instead")
        return labelled

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        questions = self.questionnaire
        if self.agents and self.games % len(self.agents):
            raise ValueError(f"games must be a multiple of the {len(self.agents)} agents")
        if len({question.id for question in questions}) < len(questions):
            raise ValueError("two questions have the same id")
        if len(self.agents) < 2 and any(question.type == "agent" for question in questions):
            raise ValueError("a question of `type: agent` needs two or more agents")
        if PERSON in self.agents:
            raise ValueError(f"{PERSON!r} stands for the participants; label that agent otherwise")
        for language in self.languages:
            if language not in self.consent:
                raise ValueError(f"consent has no text in {language!r}; add it, or set `languages`")
        return self


class Study:
    """A study's file at `path`. Paths within the file are relative to it.

    Attributes:
        options: Its keys.
        game: The game that is played.
        schedule: Who plays what.
        data_file: Where its data are kept.
        pinned_agents: The agents by label, once `open_for_serving` has checked their pins.
    """

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        keys = read_mapping(path, "study", keep_text=True)
        try:
            self.options = validate(StudyOptions, keys)
            self.game = self._load_game()
        except LogikatoError as error:
            raise LogikatoError(f"study {path}: {error}") from None
        self.schedule = Schedule(max(len(self.options.agents), 1), self.game.players)
        self.pinned_agents: dict[str, PinnedAgent] = {}

        data_name = self.options.data or f"{self.path.stem}.sqlite"
        # Release 0.1.0 took `~` for a folder's name, and its data files are still found there.
        self.data_file = self.path.parent / data_name
        if not is_file(self.data_file):
            self.data_file = self._resolve(data_name)

    def agent(self, written: str) -> str:
        """Return what `make_agent` needs for an agent as it is `written` in the file."""
        name, comma, options = written.partition(",")
        path = self.path.parent.resolve() / user_path(name)
        looks_like_path = "/" in name or path.suffix in (".zip", ".safetensors")
        if looks_like_path or is_file(path / WEIGHTS_FILE):
            return f"{path}{comma}{options}"
        return written

    def design(self) -> JsonObject:
        """Return what must not change once someone has taken part."""
        options = self.options
        return {
            "config": {**self.game.config.rules(), "catalogue": self.game.fingerprint},
            "agents": [list(pair) for pair in options.agents.items()],
            "games": options.games,
            "practice": options.practice,
            "show_facts": options.show_facts,
            "may_resign": options.may_resign,
            "questionnaire": [
                [question.id, question.type, question.points, len(question.options)]
                for question in options.questionnaire
            ],
        }

    @functools.cached_property
    def frozen_agents(self) -> dict[str, AgentLike]:
        """The agents by label, with the files that they have when this is first used."""
        return {label: frozen(self.agent(name)) for label, name in self.options.agents.items()}

    def _resolve(self, name: str) -> Path:
        return self.path.parent / user_path(name)

    def _load_game(self) -> Game:
        options = self.options
        is_path = options.config not in config_names() and "." in options.config
        config = load_config(self._resolve(options.config) if is_path else options.config)
        settings = dict(options.settings)
        if config.file_option and isinstance(settings.get(config.file_option), str):
            settings[config.file_option] = self._resolve(settings[config.file_option])
        game = load_game(config, **settings)

        if game.players > 1 and not options.agents:
            raise LogikatoError("name at least one agent under `agents`")
        if game.players == 1 and options.agents:
            raise LogikatoError(f"{game.config.name} is played alone; leave `agents` out")
        if options.show_facts and not host_of(game).has_facts:
            raise LogikatoError("show_facts needs a config with `facts: shown`")
        return game
