"""What study_load.py and stops.py share: a study server, and scripted participants.

The participants make the requests that the page makes, and play random legal moves.
"""

import argparse
import asyncio
import contextlib
import functools
import random
import secrets
import sqlite3
import tempfile
import time
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import NamedTuple, TypeVar
from urllib.parse import urlsplit

import aiohttp
import yaml
from commands import Command
from logikato.encoding import Move
from logikato.evaluation.records import replay
from logikato.play import JsonObject
from logikato.play.limits import OPEN_GAMES
from logikato.play.study.analysis.results import read_results
from logikato.play.study.file import Study

LONGEST_OUTAGE_SECONDS = 300
Result = TypeVar("Result")


class PlayedMove(NamedTuple):
    """A participant's move, with the number of its game and its step in that game."""

    participant: str
    game: int
    step: int
    move: Move


class StudyServer:
    """`logikato study serve` in a process of its own, on loopback. A restart keeps the port."""

    def __init__(self, folder: Path, config: str, agent: str, participants: int) -> None:
        study = {
            "title": "Benchmark",
            "consent": "Scripted participants.",
            "config": config,
            "agents": [agent],
            "games": 200,
            "practice": False,
            "agent_seconds": 0,
            "participants": participants,
        }
        self.file = folder / "study.yaml"
        self.file.write_text(yaml.safe_dump(study))
        self._open_games = max(participants, OPEN_GAMES)
        self._port = 0

    def start(self) -> None:
        """Start the server, and wait until it serves."""
        words = f"study serve study.yaml --port {self._port} --open-games {self._open_games}"
        self.command = Command(self.file.parent, words)
        urls = self.command.wait_for(r"Serving (\S+) ")
        if not urls:
            raise SystemExit(f"the server did not start:\n{self.command.output}")
        self.url = urls[0]
        self._port = urlsplit(self.url).port

    def moves_in_file_alone(self) -> int:
        """Return how many moves of participants the data file holds without its write-ahead log."""
        address = f"{self.file.with_suffix('.sqlite').as_uri()}?immutable=1"
        query = "SELECT count(*) FROM moves JOIN seats USING (game, seat) WHERE agent IS NULL"
        with contextlib.closing(sqlite3.connect(address, uri=True)) as connection:
            return connection.execute(query).fetchone()[0]

    def stored_moves(self) -> list[PlayedMove]:
        """Return the participants' moves in the data file."""
        return [
            PlayedMove(sitting.participant, sitting.number, step, move)
            for sitting in read_results(Study(self.file)).sittings
            for step, (position, _, move) in enumerate(replay(sitting.record))
            if move and position.to_move == sitting.seat
        ]


class Participant:
    """The scripted participant with this `number`, of the study at `url`.

    Attributes:
        acknowledged: Their moves that the server has answered.
        seat_token: The token of their present game.
    """

    def __init__(self, url: str, number: int) -> None:
        self.id = f"scripted-{number}"
        self.random = random.Random(number)
        self.acknowledged: list[PlayedMove] = []
        self.seat_token = ""
        self._url = url
        self._token = ""
        self._game = 0

    @functools.cached_property
    def client(self) -> aiohttp.ClientSession:
        """Of the usual HTTP clients, this one takes the least time from the server's machine."""
        return aiohttp.ClientSession(f"{self._url}api/", timeout=aiohttp.ClientTimeout(60))

    async def ask(
        self, path: str, token: str, body: JsonObject | None = None
    ) -> tuple[int, JsonObject]:
        """Return the status and the answer. Like the page, try again while the server is away."""
        headers = {"authorization": f"Bearer {token}"} if token else {}
        method = "GET" if body is None else "POST"
        deadline = time.monotonic() + LONGEST_OUTAGE_SECONDS
        while time.monotonic() < deadline:
            with contextlib.suppress(aiohttp.ClientError, TimeoutError):
                async with self.client.request(method, path, json=body, headers=headers) as answer:
                    if answer.status != 429:
                        return answer.status, await answer.json()
            await asyncio.sleep(0.2)
        raise SystemExit("the server stayed away")

    async def enrol(self) -> None:
        """Consent to the study."""
        body = {"id": self.id, "key": secrets.token_hex(16)}
        credentials = await self._answer("study/participants", "", body)
        self._token = credentials["token"]

    async def next_turn(self, report: JsonObject | None) -> JsonObject:
        """Return the first report from `report` on with a move to make. Begin games as needed."""
        while not report or not report["legal"]:
            if not report or report["view"]["phase"] == "over":
                report = await self._begin_game()
            else:
                report = await self._answer(f"seat?after={report['step']}", self.seat_token)
        return report

    async def move(self, report: JsonObject, copies: int = 1) -> JsonObject:
        """Send one of the legal moves of `report`, `copies` times at once. Return the answer."""
        move = self.random.choice(report["legal"])
        body = {"step": report["step"], "move": move}
        requests = [self._answer("seat/moves", self.seat_token, body) for _ in range(copies)]
        answers = await asyncio.gather(*requests)
        self.acknowledged.append(PlayedMove(self.id, self._game, report["step"], move))
        return answers[0]

    async def _begin_game(self) -> JsonObject:
        self._game += 1
        progress = await self._answer("study/games", self._token, {"number": self._game})
        self.seat_token = progress["seat_token"]
        return await self._answer("seat", self.seat_token)

    async def _answer(self, path: str, token: str, body: JsonObject | None = None) -> JsonObject:
        status, answer = await self.ask(path, token, body)
        if status != 200:
            raise SystemExit(f"{path} was answered with {status}: {answer}")
        return answer


def study_parser(description: str, participants: int, agent: str) -> argparse.ArgumentParser:
    """Return a parser for the options of `run_study`, with these defaults."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--participants", type=int, default=participants)
    parser.add_argument("--config", default="unikato")
    parser.add_argument("--agent", default=agent)
    return parser


def run_study(
    options: argparse.Namespace,
    play: Callable[[StudyServer, list[Participant]], Coroutine[None, None, Result]],
) -> tuple[Result, bool]:
    """Serve a new study, and let `play` drive its participants.

    Returns what `play` does, and whether exactly the acknowledged moves were stored.
    """
    with tempfile.TemporaryDirectory() as folder:
        server = StudyServer(Path(folder), options.config, options.agent, options.participants)
        server.start()
        try:
            participants = [Participant(server.url, n) for n in range(options.participants)]
            started = time.perf_counter()
            result = asyncio.run(play(server, participants))
            seconds = time.perf_counter() - started
        finally:
            server.command.stop()
        # A move is a dict, so a set can hold only its text.
        stored = {repr(move) for move in server.stored_moves()}

    sent = {repr(move) for participant in participants for move in participant.acknowledged}
    print(
        f"{len(sent)} acknowledged moves in {seconds:.0f} s: "
        f"{len(sent - stored)} lost, {len(stored - sent)} played twice"
    )
    return result, sent == stored
