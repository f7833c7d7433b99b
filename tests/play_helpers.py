"""Servers on loopback for the tests of play and studies, and a client for them."""

import asyncio
import contextlib
import csv
import functools
import random
import secrets
import shutil
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import httpx
import yaml
from logikato.encoding import load_game
from logikato.play.limits import Limits, Rate
from logikato.play.opponents import Opponent
from logikato.play.playable import PlayableConfig, page_host, playable_configs
from logikato.play.server.listening import Server, address_of, listen
from logikato.play.server.lobby_app import lobby_app
from logikato.play.server.room_registry import RoomRegistry
from logikato.play.storage.database import Database
from logikato.play.study.analysis.export import export
from logikato.play.study.analysis.results import read_results
from logikato.play.study.app import study_app
from logikato.play.study.course import Course, playable_config_of
from logikato.play.study.data import open_for_serving
from logikato.play.study.enrolment import Registrar
from logikato.play.study.file import EXAMPLE, Study

# Scripts move faster than a person may.
HASTY = Limits(per_token=Rate(1e6, 10**6))
MARKUP = '<img src=x onerror="document.title=1">'


@functools.cache
def playable_for(config: str) -> PlayableConfig:
    return playable_configs([load_game(config)])[config]


def playable_with(agent: str, game) -> PlayableConfig:
    """A config that offers one agent, which is quicker to make than all."""
    return PlayableConfig(page_host(game), {agent: Opponent(agent, game)})


class Client(httpx.Client):
    """`heard` collects the text of every response."""

    def __init__(self, url: str) -> None:
        super().__init__(base_url=f"{url}api/", trust_env=False, timeout=60, verify=False)
        self.url, self.heard = url, []

    def ask(self, path: str, token: str | None = None, body: object = None) -> httpx.Response:
        headers = {"authorization": f"Bearer {token}"} if token else {}
        response = self.request("GET" if body is None else "POST", path, json=body, headers=headers)
        self.heard.append(response.text)
        return response

    def ok(self, path: str, token: str | None = None, body: object = None) -> dict:
        response = self.ask(path, token, body)
        assert response.status_code == 200, response.text
        return response.json()

    def open_game(self, config: str, *seats: str, **more: object) -> str:
        chosen = [seat if seat in ("me", "guest") else {"agent": seat} for seat in seats]
        return self.ok("games", None, {"config": config, "seats": chosen, **more})["token"]

    def seat_guests(self, host: str) -> list[str]:
        """The tokens of all people at the table, by seat."""
        return [
            self.ok("join", None, {"invitation": code, "key": new_key()})["token"] if code else host
            for code in (seat["invitation"] for seat in self.ok("seat", host)["seats"])
        ]

    def my_turn(self, token: str, report: dict | None = None) -> dict:
        """The next report with a move to make, or the last one."""
        report = report or self.ok("seat", token)
        while not report["legal"] and report["view"]["phase"] != "over" and not report["given_up"]:
            report = self.ok(f"seat?after={report['step']}", token)
        return report

    def move(self, token: str, report: dict, move: dict | None = None) -> dict:
        body = {"step": report["step"], "move": move or report["legal"][0], "seconds": 1.5}
        return self.ok("seat/moves", token, body)

    def play(self, token: str, moves: int = 5_000) -> dict:
        report, choices = self.my_turn(token), random.Random(0)
        for _ in range(moves):
            if not report["legal"]:
                break
            report = self.my_turn(token, self.move(token, report, choices.choice(report["legal"])))
        return report

    def resign(self, token: str) -> dict:
        return self.move(token, self.my_turn(token), {"move": "resign"})

    def enrol(self, id: str) -> str:
        return self.ok("study/participants", None, {"id": id, "key": new_key()})["token"]

    def play_all_games(self, token: str) -> dict:
        while (progress := self.ok("study", token))["stage"] in ("ready", "game"):
            self.play(self.ok("study/games", token, {"number": progress["number"]})["seat_token"])
        return progress


def new_key() -> str:
    return secrets.token_hex(16)


@contextlib.contextmanager
def serving(app, on_stop: Callable[[], None] = lambda: None, port: int = 0) -> Iterator[Client]:
    with listen("127.0.0.1", port) as listener:
        server, url = Server(app, on_stop), address_of(listener)
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        while not server.started and thread.is_alive():
            time.sleep(0.01)
        try:
            with Client(url) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()


@contextlib.contextmanager
def lobby(folder: Path, *configs: str, playables=None, limits=HASTY, port=0) -> Iterator[Client]:
    with Database(folder / "play.sqlite") as database:
        rooms = RoomRegistry(
            database, playables or {name: playable_for(name) for name in configs}, limits
        )
        with serving(lobby_app(rooms), rooms.close, port) as client:
            client.rooms = rooms
            yield client


def write_study(folder: Path, **changes: object) -> Path:
    """The example study, without its pauses; an option that is None is left out."""
    options = yaml.safe_load(EXAMPLE.read_text(encoding="utf-8"))
    options |= {"agent_seconds": 0, "id_parameter": "PROLIFIC_PID", **changes}
    if len(options["agents"] or ()) < 2 and "questionnaire" not in changes:
        options["questionnaire"] = [q for q in options["questionnaire"] if q["type"] != "agent"]
    (folder / "study.yaml").write_text(yaml.safe_dump(options, sort_keys=False))
    return folder / "study.yaml"


@contextlib.contextmanager
def study_server(path: Path, port: int = 0, **factories) -> Iterator[Client]:
    """`factories` replace agents by label, and run in this process."""
    study = Study(path)
    playable = playable_config_of(study)
    for label, factory in factories.items():
        playable.opponents[label] = Opponent(factory, study.game)
    with contextlib.ExitStack() as stack:
        for opponent in playable.opponents.values():
            stack.callback(opponent.close)
        course = Course(study, playable, stack.enter_context(open_for_serving(study)), HASTY)
        client = stack.enter_context(serving(study_app(course), course.rooms.close, port))
        client.course = course
        yield client


def write_solo_study(folder: Path, **changes: object) -> Path:
    """A study of one short game, with `?id=` in its links and no questionnaire."""
    solo = {"config": "logofix-solo", "settings": None, "agents": None, "games": 1}
    rest = {"practice": False, "questionnaire": [], "id_parameter": "id"}
    return write_study(folder, **solo | rest | changes)


def exported(path: Path, table: str) -> list[dict[str, str]]:
    """The rows of one table of the study's export."""
    export(read_results(Study(path)), path.parent / "out")
    with (path.parent / "out" / f"{table}.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def answers_as_sent(participant) -> dict[str, int | str]:
    return {key: answer.number or answer.text for key, answer in participant.answers.items()}


class FirstLegal:
    """An agent that plays the legal action with the lowest number."""

    def __init__(self, config, seed):
        pass

    def act(self, observation):
        return int(observation["action_mask"].argmax())


def open_and_close(study: Study) -> None:
    """What `study serve` does to the data file before anyone comes."""
    with open_for_serving(study):
        pass


def enrol_someone(study: Study) -> None:
    with open_for_serving(study) as database:
        asyncio.run(Registrar(study, database).enrol("p", new_key(), "en", None))


def stored_study(folder, version, changes=""):
    data = Path(__file__).parent / "data"
    study = Study(shutil.copy(data / f"study-v{version}.yaml", folder))
    with contextlib.closing(sqlite3.connect(study.data_file)) as connection:
        connection.executescript((data / f"study-v{version}.sql").read_text("utf-8") + changes)
    return study
