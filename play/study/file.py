"""A study's YAML file, validated."""

import hashlib
import re
import warnings
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from ...agents.lookup import name_and_settings
from ...agents.weight_files import WEIGHTS_FILE, weights_file
from ...configs import config_names, load_config
from ...configs.yaml_text import read_mapping
from ...encoding import Game, load_game
from ...errors import LogikatoError
from ...files import is_file, user_path
from ...languages import LANGUAGES, Language
from ...validation import Options, Real, Whole, validate
from ..hosts import host_of
from ..limits import MAX_ANSWER_LENGTH
from ..playable import short_name
from ..storage.stored_games import PERSON
from .schedule import Schedule

EXAMPLE = Path(__file__).with_name("example.yaml")
PROLIFIC_EXAMPLE = EXAMPLE.with_name("prolific.yaml")


def _as_text(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("YAML reads yes, no, on and off as true or false; put the word in quotes")
    return str(value) if isinstance(value, int | float) else value


def _in_all_languages(value: Any) -> Any:
    return value if isinstance(value, dict) else dict.fromkeys(LANGUAGES, value)


Line = Annotated[str, BeforeValidator(_as_text), Field(min_length=1)]
Text = Annotated[dict[Language, Line], BeforeValidator(_in_all_languages), Field(min_length=1)]
Link = Annotated[str, Field(pattern=r"^https?://\S+$")]


def first_text(text: Text) -> str:
    """For reports and exports, which have one language."""
    return next(iter(text.values()))


class ShownQuestion(Options):
    """As a participant is shown it, and as the data file keeps it."""

    id: str = Field(pattern=r"^[A-Za-z][\w-]{0,39}$")
    text: Text
    type: Literal["scale", "choice", "agent", "text"] = "text"
    required: bool = False
    options: list[Text] = Field([])
    points: Whole = Field(5, ge=2, le=11)
    low: Text | None = None
    high: Text | None = None

    def takes(self, answer: object) -> bool:
        if self.type == "text":
            return isinstance(answer, str) and 0 < len(answer) <= MAX_ANSWER_LENGTH
        highest = self.points if self.type == "scale" else len(self.options)
        return isinstance(answer, int) and 1 <= answer <= highest


class Question(ShownQuestion):
    options: list[Text] = Field([], max_length=30)

    @model_validator(mode="after")
    def _suits_its_type(self) -> Self:
        if self.type != "agent" and (self.type == "choice") != (len(self.options) >= 2):
            raise ValueError("two or more `options` and `type: choice` go together")
        if self.type in ("text", "scale") and self.options:
            warnings.warn(f"`options` has no effect on the question {self.id}", stacklevel=1)
        if self.type != "scale" and self.model_fields_set & {"points", "low", "high"}:
            raise ValueError("`points`, `low` and `high` need `type: scale`")
        return self


class StudyOptions(Options):
    link_keys: ClassVar = ("completion_url", "declined_url", "full_url")

    title: Text
    consent: Text
    contact: Text | None = None
    config: str
    settings: dict[str, Any] = Field(default_factory=dict)
    agents: dict[Line, str] = Field(default_factory=dict, max_length=26)
    games: Whole = Field(ge=1, le=200)
    practice: str | Literal[False] = "random"
    show_facts: bool = False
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
    completion_url: Link | None = None
    declined_url: Link | None = None
    full_url: Link | None = None
    abandoned: Literal["loss", "drop"] = "loss"
    abandoned_after_minutes: Real = Field(30, ge=0)
    data: str | None = None

    @property
    def needs_id(self) -> bool:
        """A study that says how its ids come, or what they look like, makes none up."""
        expects_ids = bool(self.model_fields_set & {"id_parameter", "id_pattern"})
        return expects_ids if self.ask_for_id is None else self.ask_for_id

    @field_validator("agents", mode="before")
    @classmethod
    def _labelled(cls, agents: Any) -> Any:
        agents = [agents] if isinstance(agents, str) else agents
        if not isinstance(agents, list):
            return agents
        labelled = {short_name(str(agent)): agent for agent in agents}
        if len(labelled) < len(agents):
            raise ValueError("two have the same name; write `label: agent` lines instead")
        return labelled

    @field_validator("completion_code", mode="before")
    @classmethod
    def _code_is_text(cls, code: Any) -> Any:
        if isinstance(code, int | float):
            raise ValueError("put it in quotes, or YAML reads it as a number and may change it")
        return code

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.games % max(len(self.agents), 1):
            raise ValueError(f"games must be a multiple of the {len(self.agents)} agents")
        if len({question.id for question in self.questionnaire}) < len(self.questionnaire):
            raise ValueError("two questions have the same id")
        if len(self.agents) < 2 and any(each.type == "agent" for each in self.questionnaire):
            raise ValueError("a question of `type: agent` needs two or more agents")
        if PERSON in self.agents:
            raise ValueError(f"{PERSON!r} stands for the participants; label that agent otherwise")
        if missing := [each for each in self.languages if each not in self.consent]:
            raise ValueError(f"consent has no text in {missing[0]!r}; add it, or set `languages`")
        return self


class Study:
    """Paths in the file are relative to the file."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        mapping = read_mapping(path, "study")
        try:
            given = {key: value for key, value in mapping.items() if value is not None}
            self.options = validate(StudyOptions, given)
            self.game = self._load_game()
        except LogikatoError as error:
            raise LogikatoError(f"study {path}: {error}") from None
        self.schedule = Schedule(max(len(self.options.agents), 1), self.game.players)
        name = self.options.data or f"{self.path.stem}.sqlite"
        as_written = self.path.parent / name  # release 0.1.0 took `~` for a folder's name
        self.data_file = as_written if is_file(as_written) else self.path.parent / user_path(name)

    def agent(self, written: str) -> str:
        """What `make_agent` needs for an agent of the file."""
        name, comma, options = written.partition(",")
        is_path = "/" in name or Path(name).suffix in (".zip", ".safetensors")
        beside = self.path.parent.resolve() / user_path(name)
        if is_path or is_file(beside / WEIGHTS_FILE):
            return f"{beside}{comma}{options}"
        return written

    def design(self) -> dict[str, Any]:
        """What must not change once someone has taken part."""
        options = self.options
        return {
            "config": {**self.game.config.rules(), "catalogue": self.game.fingerprint},
            "agents": [list(pair) for pair in options.agents.items()],
            "games": options.games,
            "practice": options.practice,
            "show_facts": options.show_facts,
            "questionnaire": [
                [each.id, each.type, each.points, len(each.options)]
                for each in options.questionnaire
            ],
        }

    def weight_hashes(self) -> dict[str, str]:
        """For the agents that are files, which further training would change."""
        hashes = {}
        for label, written in self.options.agents.items():
            file = weights_file(Path(name_and_settings(self.agent(written))[0]))
            if file.is_absolute() and is_file(file):
                try:
                    hashes[label] = hashlib.sha256(file.read_bytes()).hexdigest()
                except OSError as error:
                    raise LogikatoError(f"cannot read {file}: {error.strerror}") from None
        return hashes

    def _load_game(self) -> Game:
        options, folder = self.options, self.path.parent
        is_path = options.config not in config_names() and "." in options.config
        settings = dict(options.settings)
        config = load_config(folder / user_path(options.config) if is_path else options.config)
        if config.file_option and isinstance(path := settings.get(config.file_option), str):
            settings[config.file_option] = folder / user_path(path)
        game = load_game(config, **settings)
        if game.players > 1 and not options.agents:
            raise LogikatoError("name at least one agent under `agents`")
        if game.players == 1 and options.agents:
            raise LogikatoError(f"{game.config.name} is played alone; leave `agents` out")
        if options.show_facts and not host_of(game).has_facts:
            raise LogikatoError("show_facts needs a config with `facts: shown`")
        return game
