"""Agents that fail, files with mistakes in them, and the size of a study."""

import asyncio
import json
import sys
import threading
import time
from pathlib import Path

import pytest
from logikato.cli.main import app
from logikato.errors import LogikatoError
from logikato.language_models.errors import ModelError
from logikato.play.limits import Limits
from logikato.play.refusal import RefusalError
from logikato.play.server.pace import Pace
from logikato.play.server.request_filter import Throttle
from logikato.play.study import course
from logikato.play.study.analysis import summary
from logikato.play.study.analysis.planning import plan
from logikato.play.study.analysis.results import read_results
from logikato.play.study.course import Course, playable_config_of
from logikato.play.study.data import open_for_serving
from logikato.play.study.enrolment import Registrar
from logikato.play.study.file import EXAMPLE, PROLIFIC_EXAMPLE, Study
from logikato.play.study.likely_mistakes import warnings_about
from play_helpers import FirstLegal, new_key, study_server, write_study
from typer.testing import CliRunner

ONE_GAME = {"games": 1, "practice": False, "questionnaire": [], "abandoned_after_minutes": 0}
MISCHIEF = []  # for the next moves of `Frail`


def outage():
    raise ModelError("the server is down")


class Frail(FirstLegal):
    def act(self, observation):
        return MISCHIEF.pop()() if MISCHIEF else super().act(observation)


@pytest.mark.parametrize(
    ("mischief", "times", "cause"),
    [
        (lambda: 1 / 0, 2, None),
        (lambda: 1 / 0, 3, "ZeroDivisionError"),
        (outage, 3, None),
        (sys.exit, 3, "SystemExit"),
        (lambda: 0, 3, "must ask a question"),
        (lambda: threading.Event().wait(2), 1, "no move within 0.2 s"),
    ],
)
def test_an_agent_is_asked_again_and_then_given_up(tmp_path, mischief, times, cause):
    timeout = 0.2 if times == 1 else 60
    path = write_study(
        tmp_path, **ONE_GAME, agents={"frail": "random"}, agent_timeout_seconds=timeout
    )
    with study_server(path, frail=Frail) as client:
        MISCHIEF[:] = [mischief] * times
        token = client.enrol("p")
        seat = client.ok("study/games", token, {"number": 1})["seat_token"]
        client.play(seat, moves=1)
        heard = "".join(client.heard)
    with study_server(path) as client:
        assert client.ok("study", token)["stage"] == ("done" if cause else "game")
    results = read_results(Study(path))
    (game,) = results.sittings
    if cause:
        assert cause in game.failure and cause not in heard
        assert summary.scores(results, "loss")["frail"].raw.mean == 0
        assert summary.scores(results, "drop") == {}
    else:
        assert (game.failure, game.status) == (None, "abandoned")


def test_a_game_that_was_left_with_the_agent_to_move_is_not_its_win(tmp_path):
    path = write_study(tmp_path, **ONE_GAME, agents=["halving"], agent_seconds=60)
    with study_server(path) as client:
        seat = client.ok("study/games", client.enrol("p"), {"number": 1})["seat_token"]
        client.move(seat, client.ok("seat", seat))
    results = read_results(Study(path))
    assert (results.sittings[0].status, results.counted("loss")) == ("stalled", [])


def test_all_agents_take_as_long_as_the_slowest(tmp_path, monkeypatch):
    class Slow(FirstLegal):
        def act(self, observation):
            time.sleep(0.2)
            return super().act(observation)

    monkeypatch.setattr(course, "_TRIAL_SECONDS", 0)
    agents = {"quick": "halving", "slow": "random"}
    path = write_study(tmp_path, **ONE_GAME | {"games": 2}, agents=agents, agent_seconds=0.01)
    with study_server(path, slow=Slow) as client:
        seat = client.ok("study/games", client.enrol("p"), {"number": 1})["seat_token"]
        started = time.monotonic()
        report = client.play(seat, moves=1)
        elapsed = time.monotonic() - started
    (game,) = read_results(Study(path)).sittings
    agents_moves = report["step"] - 1
    assert game.agent == "quick" and elapsed >= 0.2 * agents_moves > 0


def test_the_pace_follows_an_agent_that_slows_down_but_not_one_hiccup():
    pace = Pace(0.5, disguised=["quick", "slow"])
    for agent, seconds in [("quick", 0.1), ("slow", 0.1), ("slow", 30), *[("practice", 9)] * 2]:
        pace.note(agent, seconds)
    assert pace.seconds() == 0.5
    pace.note("slow", 2)
    assert pace.seconds() == 2
    for _ in range(100):
        pace.note("slow", 0.1)
    assert pace.seconds() == 0.5


def test_placeholders_and_lettered_options_are_warned_of(tmp_path):
    def keys(path):
        return [warning.split("`")[1] for warning in warnings_about(Study(path))]

    assert keys(EXAMPLE) == ["consent"]
    assert keys(Path(__file__).parents[3] / "examples" / "study_unikato.yaml") == ["consent"]
    assert len(keys(PROLIFIC_EXAMPLE)) == 5
    assert keys(write_study(tmp_path, consent="Approved [1].")) == []
    assert keys(write_study(tmp_path, consent="Fine.", full_url="https://a.org/{id}")) == []
    assert keys(write_study(tmp_path, consent="Fine.", full_url="https://a.org/{pid}")) == [
        "full_url"
    ]
    lettered = {"id": "q", "type": "choice", "text": "?", "options": ["Opponent A", "Opponent B"]}
    assert keys(write_study(tmp_path, consent="Fine.", questionnaire=[lettered])) == ["type: agent"]


def test_the_prolific_example_is_written_out(tmp_path):
    CliRunner().invoke(app, ["study", "example", "--prolific", str(tmp_path / "p.yaml")])
    assert Study(tmp_path / "p.yaml").options.needs_id


def test_a_plan_says_how_many_fewer_the_corrected_score_takes(tmp_path):
    study = Study(write_study(tmp_path, agents=["greedy"], questionnaire=[]))
    words = ["study", "plan", str(study.path), "--width", "0.1", "--deals", "60"]
    result = json.loads(CliRunner().invoke(app, [*words, "--json"]).stdout)
    raw, corrected = (result["agents"]["greedy"][key] for key in ("raw", "luck_corrected"))
    assert corrected["participants"] < 0.8 * raw["participants"]
    for forecast in (raw, corrected):
        for size, width in forecast["widths"].items():
            assert (width <= 0.1) == (int(size) >= forecast["participants"])
    for width in (0, float("nan")):
        with pytest.raises(LogikatoError, match="width="):
            plan(study, width)


def test_the_limit_of_open_games_is_an_option_and_the_others_follow(tmp_path):
    study = Study(write_study(tmp_path, **ONE_GAME, agents=["halving"]))

    async def seat(one_seat, id):
        credentials = await Registrar(study, database).enrol(id, new_key(), "en", None)
        await one_seat.begin_game(credentials.token, 1)

    with open_for_serving(study) as database:
        one_seat = Course(study, playable_config_of(study), database, Limits.for_open_games(1))
        asyncio.run(seat(one_seat, "p"))
        with pytest.raises(RefusalError, match="limit is 1 open games"):
            asyncio.run(seat(one_seat, "q"))
    assert Limits.for_open_games(500) == Limits()
    door = Throttle(Limits.for_open_games(1000).admissions)
    for _ in range(1000):
        door.admit("one lecture hall")
