"""What the load and stop benchmarks share: a study server, and scripted participants.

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
from typing import Any, TypeVar
from urllib.parse import urlsplit

import aiohttp
import yaml
from commands import Command
from logikato.evaluation.records import replay
from logikato.play.study.analysis.results import read_results
from logikato.play.study.file import Study

LONGEST_OUTAGE_SECONDS = 300
Result = TypeVar("Result")
Played = tuple[str, int, int, dict[str, Any]]  # participant, game, step, move


class StudyServer:
    """`logikato study serve` in a process of its own, on loopback; always on the same port."""

    def __init__(self, folder: Path, config: str, agent: str, people: int) -> None:
        self.file, self.port, self.people = folder / "study.yaml", 0, people
        options = {"title": "Benchmark", "consent": "Scripted participants.", "games": 200}
        options |= {"config": config, "agents": [agent], "practice": False, "agent_seconds": 0}
        self.file.write_text(yaml.safe_dump(options | {"participants": people}))

    def start(self) -> None:
        words = f"study serve study.yaml --port {self.port} --open-games {max(self.people, 500)}"
        self.command = Command(self.file.parent, words)
        if not (urls := self.command.wait_for(r"Serving (\S+) ")):
            raise SystemExit(f"the server did not start:\n{self.command.output}")
        self.url, self.port = urls[0], urlsplit(urls[0]).port or 0

    def moves_in_file_alone(self) -> int:
        """How many moves of participants the data file holds without its write-ahead log."""
        file = self.file.with_suffix(".sqlite").as_uri()
        query = "SELECT count(*) FROM moves JOIN seats USING (game, seat) WHERE agent IS NULL"
        with contextlib.closing(sqlite3.connect(f"{file}?immutable=1", uri=True)) as connection:
            return connection.execute(query).fetchone()[0]

    def stored_moves(self) -> list[Played]:
        """The participants' moves in the data file."""
        return [
            (sitting.participant, sitting.number, step, move)
            for sitting in read_results(Study(self.file)).sittings
            for step, (position, _, move) in enumerate(replay(sitting.record))
            if move and position.to_move == sitting.seat
        ]


class Participant:
    def __init__(self, url: str, number: int) -> None:
        self.id, self.random = f"scripted-{number}", random.Random(number)
        self.url = url
        self.acknowledged: list[Played] = []
        self.retries = 0
        self.game = 0
        self.seat_token: str | None = None

    @functools.cached_property
    def client(self) -> aiohttp.ClientSession:
        """Of the usual clients, this one takes the least time from the server's machine."""
        return aiohttp.ClientSession(f"{self.url}api/", timeout=aiohttp.ClientTimeout(60))

    async def ask(self, path: str, token: str | None, body: Any = None) -> tuple[int, Any]:
        """The status and the answer. Like the page, it tries again while the server is away."""
        headers = {"authorization": f"Bearer {token}"} if token else {}
        method, deadline = (
            "GET" if body is None else "POST",
            time.monotonic() + LONGEST_OUTAGE_SECONDS,
        )
        while time.monotonic() < deadline:
            try:
                async with self.client.request(method, path, json=body, headers=headers) as answer:
                    if answer.status != 429:
                        return answer.status, await answer.json()
            except (aiohttp.ClientError, TimeoutError):
                self.retries += 1
            await asyncio.sleep(0.2)
        raise SystemExit("the server stayed away")

    async def get(self, path: str, token: str | None, body: Any = None) -> dict[str, Any]:
        status, answer = await self.ask(path, token, body)
        if status != 200:
            raise SystemExit(f"{path} was answered with {status}: {answer}")
        return answer

    async def enrol(self) -> None:
        body = {"id": self.id, "key": secrets.token_hex(16)}
        self.token = (await self.get("study/participants", None, body))["token"]

    async def next_turn(self, report: dict[str, Any] | None) -> dict[str, Any]:
        """Wait for a position in which to move, beginning new games as needed."""
        while not report or not report["legal"]:
            if report and report["view"]["phase"] != "over":
                report = await self.get(f"seat?after={report['step']}", self.seat_token)
                continue
            self.game += 1
            progress = await self.get("study/games", self.token, {"number": self.game})
            self.seat_token = progress["seat_token"]
            report = await self.get("seat", self.seat_token)
        return report

    async def move(self, report: dict[str, Any], copies: int = 1) -> dict[str, Any]:
        """Send one move, `copies` times at once."""
        body = {"step": report["step"], "move": self.random.choice(report["legal"])}
        sent = (self.get("seat/moves", self.seat_token, body) for _ in range(copies))
        answers = await asyncio.gather(*sent)
        self.acknowledged.append((self.id, self.game, body["step"], body["move"]))
        return answers[0]


def study_parser(description: str, participants: int, agent: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--participants", type=int, default=participants)
    parser.add_argument("--config", default="unikato")
    parser.add_argument("--agent", default=agent)
    return parser


def run_study(
    options: argparse.Namespace,
    play: Callable[[StudyServer, list[Participant]], Coroutine[Any, Any, Result]],
) -> tuple[Result, bool]:
    """What `play` returns on a new study, and whether just the acknowledged moves were stored."""
    with tempfile.TemporaryDirectory() as folder:
        server = StudyServer(Path(folder), options.config, options.agent, options.participants)
        server.start()
        try:
            participants = [Participant(server.url, n) for n in range(options.participants)]
            started = time.perf_counter()
            result = asyncio.run(play(server, participants))
            elapsed = time.perf_counter() - started
        finally:
            server.command.stop()
        stored = {repr(move) for move in server.stored_moves()}
    sent = [repr(move) for each in participants for move in each.acknowledged]
    lost, extra = len(sent) - len(stored.intersection(sent)), len(stored.difference(sent))
    print(f"{len(sent)} acknowledged moves in {elapsed:.0f} s: {lost} lost, {extra} played twice")
    return result, not (lost or extra)
