"""A study from its file to the completion code: blinding, balance, resuming and forgetting."""

import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from logikato.agents.weight_files import WEIGHTS_FILE
from logikato.cli.main import app
from logikato.errors import LogikatoError
from logikato.games.logofix.agents.roster import WEIGHTS
from logikato.play.study.analysis.results import read_results
from logikato.play.study.data import forget, readmit
from logikato.play.study.file import EXAMPLE, Study
from logikato.play.study.schedule import Schedule
from logikato.rules.chance import FIRST_EVALUATION_SEED
from play_helpers import (
    answers_as_sent,
    enrol_someone,
    exported,
    new_key,
    open_and_close,
    study_server,
    write_solo_study,
    write_study,
)
from typer.testing import CliRunner

ROOT = Path(__file__).parents[3]
SHORT = {"agents": ["optimal", "halving"], "games": 2, "practice": False}


@pytest.mark.parametrize("agents", [1, 2, 3, 4, 5])
@pytest.mark.parametrize("seats", [1, 2, 3, 4])
def test_the_schedule_is_balanced_and_mirrored(agents, seats):
    schedule, games = Schedule(agents, seats), agents * seats
    plans = [
        [schedule.fixture(slot, index) for index in range(games)]
        for slot in range(2 * agents * seats)
    ]
    for plan in plans:
        assert len({game.deal for game in plan}) == games
        assert len({(game.agent, game.seat) for game in plan}) == agents * seats
    # Each deal is played once against each agent from each seat.
    assert set(Counter(game for plan in plans for game in plan).values()) == {1}
    assert len({game.deal for plan in plans for game in plan}) == 2 * games
    follows = Counter((p[i].agent, p[i + 1].agent) for p in plans for i in range(agents - 1))
    assert list(follows.values()) == [2 * seats] * (agents * (agents - 1))


def test_participants_get_mirrored_deals_and_never_learn_an_agents_name(tmp_path):
    agents = {"secret-label": "optimal", "other-label": "halving"}
    path = write_study(tmp_path, agents=agents, games=2, practice="greedy", completion_code="C0DE")
    with study_server(path) as client:
        client.ok("start")
        for number in range(4):
            token = client.enrol(f"p{number}")
            client.ok(
                "seat/materials", client.ok("study/games", token, {"number": 0})["seat_token"]
            )
            assert client.play_all_games(token)["stage"] == "questionnaire"
            assert "C0DE" not in "".join(client.heard)
        assert client.ok("study/answers", token, {"answers": {"difficulty": 2}})["code"] == "C0DE"
    results, heard = read_results(Study(path)), "".join(client.heard)
    seeds = [sitting.record.seed for sitting in results.sittings]
    for secret in (*agents, *agents.values(), "greedy", "probabilit", *map(str, seeds)):
        assert secret not in heard
    assert min(seeds) >= FIRST_EVALUATION_SEED
    assert sorted(Counter(seeds).values()) == [1, 1, 1, 1, 4, 4]
    assert len({(game.record.seed, game.agent, game.seat) for game in results.real_games}) == 8
    assert [game.shown_as for game in results.real_games] == ["A", "B"] * 4
    for game in results.real_games:
        for move in game.moves:
            assert (move["probabilities"] is None) == (move["seat"] == game.seat)
            assert move["seconds"] == 1.5 or move["seat"] != game.seat


def test_a_restart_resumes_at_the_same_move(tmp_path):
    path = write_study(tmp_path, **SHORT, show_facts=True)
    with study_server(path) as client:
        token = client.enrol("p")
        progress = client.ok("study/games", token, {"number": 1})
        client.play(progress["seat_token"], moves=1)
        before = client.ok("seat", progress["seat_token"])
    with study_server(path) as client:
        assert client.ok("study", token) == progress
        assert client.ok("seat", progress["seat_token"]) == before
    assert before["facts"]


def test_no_stage_can_be_skipped_or_repeated(tmp_path):
    path = write_study(tmp_path, **SHORT)
    with study_server(path) as client:
        token = client.enrol("p")
        assert client.ok("study/games", token, {"number": 2}) == {"stage": "ready", "number": 1}
        first = client.ok("study/games", token, {"number": 1})
        assert client.ok("study/games", token, {"number": 1}) == first
        assert client.ok("study/games", token, {"number": 2}) == first
        assert client.ok("study/answers", token, {"answers": {"difficulty": 1}}) == first
        client.play_all_games(token)
        for wrong in ({}, {"difficulty": 6}, {"difficulty": "2"}, {"difficulty": 2, "more": 1}):
            assert client.ask("study/answers", token, {"answers": wrong}).status_code == 400
        too_long = client.ask("study/answers", token, {"answers": {"strategy": "x" * 2001}})
        assert "at most 2000 characters" in too_long.json()["message"]
        done = client.ok("study/answers", token, {"answers": {"difficulty": 2}})
        assert client.ok("study/answers", token, {"answers": {"difficulty": 2}}) == done
        other = client.ask("study/answers", token, {"answers": {"difficulty": 3}})
        assert (other.status_code, other.json()["error"]) == (409, "answered")
    (participant,) = read_results(Study(path)).participants
    assert (answers_as_sent(participant), participant.code) == ({"difficulty": 2}, done["code"])
    assert len(participant.sittings) == 2


def test_a_study_serves_no_data_and_no_lobby(tmp_path):
    with study_server(write_study(tmp_path, **SHORT)) as client:
        token = client.enrol("p")
        seat = client.ok("study/games", token, {"number": 1})["seat_token"]
        client.play(seat)
        for path in ("records", "seat/replay", "study/participants", "study/answers", "games"):
            assert client.ask(path, seat).status_code in (404, 405)
        for name in ("study.sqlite", "study.yaml", "docs", "%2e%2e/example_study.yaml"):
            assert client.get(client.url + name).status_code == 404
        assert client.ask("study", seat).status_code == client.ask("seat", token).status_code == 401


@pytest.mark.parametrize("resume_by_id", [False, True])
def test_an_id_alone_opens_nothing_unless_the_study_says_so(tmp_path, resume_by_id):
    with study_server(write_study(tmp_path, **SHORT, resume_by_id=resume_by_id)) as client:
        enrolment = {"id": "p", "key": new_key()}
        first = client.ok("study/participants", None, enrolment)
        assert client.ok("study/participants", None, enrolment) == first
        again = client.ask("study/participants", None, enrolment | {"key": new_key()}).json()
    assert again == first if resume_by_id else again["error"] == "enrolled"


def test_enrolment_checks_ids_and_stops_when_the_study_is_full(tmp_path):
    with study_server(write_study(tmp_path, **SHORT, participants=1, ask_for_id=False)) as client:
        for id in ("=1+1", "a b", "x" * 65, "", "{{%PROLIFIC_PID%}}", "p\n", None, "p2"):
            answer = client.ask("study/participants", None, {"id": id, "key": new_key()}).json()
            assert answer.get("error") == {None: None, "p2": "closed"}.get(id, "bad_id")


def test_forgetting_leaves_no_trace_even_while_the_server_runs(tmp_path):
    path = write_study(tmp_path, **SHORT)
    with study_server(path) as client:
        for id in ("leaves-us", "stays"):
            token = client.enrol(id)
            client.play_all_games(token)
            client.ok("study/answers", token, {"answers": {"difficulty": 1, "strategy": f"{id}!"}})
        seat = client.ok("study/games", client.enrol("mid-game"), {"number": 1})["seat_token"]
        seen = {game.record.seed for game in read_results(Study(path)).participants[0].sittings}
        forget(Study(path), "leaves-us")
        forget(Study(path), "mid-game")
        stored = b"".join(file.read_bytes() for file in tmp_path.glob("study.sqlite*"))
        assert b"leaves-us" not in stored
        assert b"stays!" in stored
        assert client.ask("seat", seat).status_code == 401
        client.ok("study/games", client.enrol("leaves-us"), {"number": 1})
    stays, returned = read_results(Study(path)).participants
    assert len(stays.sittings) == 2
    assert returned.sittings[0].record.seed not in seen
    with pytest.raises(LogikatoError, match="the nearest is 'stays'"):
        forget(Study(path), "stay")


def test_a_tilde_is_the_home_unless_a_data_file_lies_under_that_name(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(home := tmp_path / "home"))
    home.mkdir()
    (home / "own.yaml").write_text("base: logofix-duel")
    path = write_study(tmp_path, config="~/own.yaml", data="~/data.sqlite")
    assert Study(path).data_file == home / "data.sqlite"
    (tmp_path / "~").mkdir()
    (tmp_path / "~" / "data.sqlite").touch()
    assert Study(path).data_file == tmp_path / "~" / "data.sqlite"


def test_weights_are_fixed_once_someone_takes_part(tmp_path):
    tmp_path /= "pilot, May"
    (tmp_path / "run").mkdir(parents=True)
    weights = shutil.copy(WEIGHTS / "logofix-duel.safetensors", tmp_path / "run" / WEIGHTS_FILE)
    study = Study(write_study(tmp_path, agents=["run"]))
    enrol_someone(study)
    weights.write_bytes(b"trained further")
    with pytest.raises(LogikatoError, match="weights of run changed"):
        open_and_close(Study(study.path))


SCALE = {"id": "fair", "type": "scale", "text": "Fair?"}


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ({"show_facts": True}, "show_facts changed from false to true"),
        ({"may_resign": True}, "may_resign changed from false to true"),
        ({"settings": {"rounds": 2}}, "the config's rounds changed from 1 to 2"),
        ({"agents": {"optimal": "greedy", "halving": "halving"}}, 'optimal changed .* to "greedy"'),
        ({"agents": ["halving", "optimal"]}, "the list of agents changed"),
        (
            {"questionnaire": [SCALE | {"points": 7}]},
            "points of the question fair changed from 5 to 7",
        ),
        ({"questionnaire": []}, "the list of questions changed"),
    ],
)
def test_once_someone_takes_part_a_change_of_design_is_refused_by_name(tmp_path, edit, message):
    design = SHORT | {"questionnaire": [SCALE]}
    open_and_close(Study(write_study(tmp_path, **design | edit)))
    enrol_someone(Study(write_study(tmp_path, **design)))
    open_and_close(Study(write_study(tmp_path, **design, title="Reworded")))
    for use in (open_and_close, read_results):
        with pytest.raises(LogikatoError, match=message):
            use(Study(write_study(tmp_path, **design | edit)))


@pytest.mark.parametrize("resume_by_id", [False, True])
def test_after_readmit_only_the_new_browser_can_move(tmp_path, resume_by_id):
    # A lucky deal of LogoFix could end within these two moves.
    path = write_solo_study(tmp_path, config="unikato-solo", resume_by_id=resume_by_id)
    with study_server(path) as client:
        token = client.enrol("p")
        for moves_so_far in range(2):
            seat = client.ok("study/games", token, {"number": 1})["seat_token"]
            assert client.move(seat, client.ok("seat", seat))["step"] == moves_so_far + 1
            readmission = {"code": readmit(Study(path), "p"), "key": new_key()}
            assert (
                client.ask("seat", seat).status_code
                == client.ask("study", token).status_code
                == 401
            )
            new_token = client.ok("study/readmissions", None, readmission)["token"]
            assert client.ok("study/readmissions", None, readmission)["token"] == new_token
            assert client.ok("study", new_token)["stage"] == "game"
            assert (
                client.ask("seat", seat).status_code
                == client.ask("study", token).status_code
                == 401
            )
            token = new_token
        refusal = client.ask("study/readmissions", None, readmission | {"key": new_key()})
    assert refusal.json()["error"] == "bad_return"


def test_participants_resign_only_where_the_study_allows_it_and_then_it_always_counts(tmp_path):
    design = {"agents": ["halving"], "games": 1, "practice": False, "questionnaire": []}
    with study_server(write_study(tmp_path, **design, data="other.sqlite")) as client:
        seat = client.ok("study/games", client.enrol("p"), {"number": 1})["seat_token"]
        assert not client.ok("seat", seat)["may_resign"]
        refusal = client.ask("seat/moves", seat, {"step": 0, "move": {"move": "resign"}})
        assert refusal.status_code == 403
    path = write_study(tmp_path, **design, may_resign=True, abandoned="drop")
    with study_server(path) as client:
        token = client.enrol("p")
        seat = client.ok("study/games", token, {"number": 1})["seat_token"]
        client.play(seat, moves=2)
        client.resign(seat)
        assert client.ok("study", token)["stage"] == "done"
    (game,) = exported(path, "games")
    assert (game["status"], game["counted"], game["agent_score"]) == ("resigned", "1", "1.0")
    assert exported(path, "moves")[-1]["move"] == '{"move": "resign"}'
    assert exported(path, "participants")[0]["completed"] == "1"
    assert "1 resigned" in CliRunner().invoke(app, ["study", "report", str(path)]).output


@pytest.mark.parametrize("config", ["unikato-points", "unikato-solo"])
def test_a_study_for_points_scores_the_final_state(tmp_path, config):
    is_solo = config == "unikato-solo"
    path = write_solo_study(tmp_path, config=config, agents=None if is_solo else ["greedy"])
    with study_server(path) as client:
        seat = client.ok("study/games", client.enrol("p"), {"number": 1})["seat_token"]
        view = client.play(seat)["view"]
    (game,) = exported(path, "games")
    share_of_win = (0 in view["winners"]) / max(len(view["winners"]), 1)
    assert float(game["person_score"]) == (view["points"][0] if is_solo else share_of_win)
    CliRunner().invoke(app, ["study", "report", str(path)], catch_exceptions=False)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"gmaes": 4}, "unknown key 'gmaes'; the nearest is 'games'"),
        ({"consent": None}, "'consent' is missing"),
        ({"consent": {"en": "Only English."}}, "no text in 'de'"),
        ({"games": 3}, "multiple of the 2 agents"),
        ({"agents": None}, "at least one agent"),
        ({"agents": ["a/run", "b/run"]}, "same name"),
        ({"config": "logofix-solo", "settings": None}, "played alone"),
        ({"config": "unikato", "show_facts": True}, "facts: shown"),
        ({"config": "unicato"}, "the nearest is 'unikato'"),
        ({"id_pattern": "[0-9"}, "id_pattern=.*regular expression"),
        (
            {
                "agents": ["halving"],
                "questionnaire": [{"id": "who", "type": "agent", "text": "Who?"}],
            },
            "needs two or more agents",
        ),
        ({"questionnaire": [{"id": "a", "text": "?", "options": ["x"]}]}, "needs `type: choice`"),
        ({"completion_url": "javascript:alert(1)"}, "completion_url"),
        (
            {"questionnaire": [{"id": "a", "text": "?", "type": "choice"}]},
            r"questionnaire\[0\]: two",
        ),
    ],
)
def test_a_faulty_study_file_is_refused_with_the_cause(tmp_path, changes, message):
    with pytest.raises(LogikatoError, match=message):
        Study(write_study(tmp_path, **changes))


def test_the_example_is_written_out_but_never_over_a_file(tmp_path):
    command = ["study", "example", str(tmp_path / "mine.yaml")]
    CliRunner().invoke(app, command, catch_exceptions=False)
    assert Study(tmp_path / "mine.yaml").options == Study(EXAMPLE).options
    with pytest.raises(LogikatoError, match="exists"):
        CliRunner().invoke(app, command, catch_exceptions=False)


def test_the_study_among_the_examples_can_be_played(tmp_path):
    path = shutil.copy(ROOT / "examples" / "study_unikato.yaml", tmp_path)
    with study_server(path) as client:
        seat = client.ok("study/games", client.enrol("p"), {"number": 0})["seat_token"]
        assert client.move(seat, client.ok("seat", seat))["step"] == 1


def test_neither_sigterm_nor_kill_9_loses_an_acknowledged_move():
    words = "--study 2 --train 0 --benchmark 0 --participants 4"
    command = [sys.executable, ROOT / "benchmarks/checks/stops.py", *words.split()]
    finished = subprocess.run(command, capture_output=True, text=True, timeout=600, check=False)
    assert finished.returncode == 0, finished.stdout + finished.stderr
    assert "0 lost, 0 played twice" in finished.stdout and "2 stops, 0 faults" in finished.stdout
