"""A result belongs to one agent and one set of rules, and an unchanged agent is never refused."""

import functools
import json
import multiprocessing
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
from logikato import LogikatoError, make_agent
from logikato.agents.remote import AgentProcess
from logikato.agents.weight_files import WEIGHTS_FILE
from logikato.encoding import load_game
from logikato.errors import OutageError
from logikato.evaluation import evaluate
from logikato.evaluation.benchmark import benchmark, playing
from logikato.evaluation.pinning import pins
from logikato.evaluation.pinning.freezing import frozen
from logikato.evaluation.pinning.hashes import content_hash, source_hash
from logikato.games.logofix.agents.roster import WEIGHTS
from logikato.games.unikato.agents.roster import WEIGHTS as UNIKATO_WEIGHTS
from logikato.play.study.file import Study
from logikato.training import resume, train
from logikato.training.runs.exploit import exploit
from logikato.training.sweep import sweep
from model_stand_in import completion, endpoint, first_move
from play_helpers import enrol_someone, open_and_close, study_server, write_study
from tiny_runs import tiny

INTRO = "logofix-intro"
DUEL = "logofix-duel"
PIXEL = b"P1 1 1 0"  # Drawing a curve takes longer than a tiny run.
STORED = Path(__file__).parents[1] / "data"
# Which legal move it plays is in a file that no name leads to, and that each new copy reads.
READER = """
import pathlib
import numpy as np

class Reader:
    def __init__(self, config, seed):
        self.rank = int(pathlib.Path("rank.txt").read_text())
        self.seen = []

    def act(self, observation):
        self.seen.append(observation)
        return np.flatnonzero(observation["action_mask"])[self.rank]

class Unseeded(Reader):
    def act(self, observation):
        return np.random.default_rng().choice(np.flatnonzero(observation["action_mask"]))
"""


@pytest.fixture(scope="module", autouse=True)
def _folder(tmp_path_factory):
    """All tests share a folder and an agent process, because starting one takes seconds."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("pinning"))
        patch.setenv("NO_PROXY", "*")
        patch.setattr(AgentProcess, "stop", lambda self: None)
        patch.setattr(pins, "AgentProcess", lambda: playing._PROCESS)
        patch.setattr("logikato.training.runs.folder.picture", lambda *_: PIXEL)
        shutil.copy(STORED / "pinned_agent.py", ".")
        yield
    playing.stop_agent_process()


@pytest.fixture(autouse=True)
def _reader(_folder):
    write("reader.py", READER)
    write("rank.txt", "0")


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def put_weights(folder, source):
    Path(folder).mkdir(exist_ok=True)
    shutil.copy(source, Path(folder, WEIGHTS_FILE))


def files_in(folder):
    return {file: file.read_bytes() for file in Path(folder).rglob("*") if file.is_file()}


def assert_refused(call, folder, cause):
    before = files_in(folder)
    with pytest.raises(LogikatoError, match=cause):
        call()
    assert files_in(folder) == before


def score_of(agent, out, config=INTRO, deals=2, **options):
    result = benchmark([agent], out, configs=[config], deals=deals, **options)
    (figures,) = next(iter(result["configs"].values()))["agents"].values()
    return figures["score"].mean


def playing_rank(rank):
    return lambda observation: np.flatnonzero(observation["action_mask"])[rank]


def write_catalogue(seed):
    says_yes = np.random.default_rng(seed).random((30, 30)) < 0.5
    rows = [["stone", *(f"Has it trait{number}?" for number in range(30))]]
    rows += [[f"thing{stone}", *np.where(row, "yes", "no")] for stone, row in enumerate(says_yes)]
    write("mine.csv", "\n".join(map(",".join, rows)))


def test_code_counts_with_all_that_it_imports_but_without_its_comments():
    modules = {
        "kit/__init__.py": "A = 1",
        "kit/agent.py": "import numpy\nfrom .parts import near\ndef make():\n    import far",
        "kit/parts/near.py": "from loose.inner import value",
        "loose/inner.py": "value = 1",
        "far.py": "import kit.agent",
    }
    for name, text in modules.items():
        write(name, text)
    before = source_hash(["kit.agent"])
    write("kit/unused.py", "B = 1")
    for name, text in modules.items():
        write(name, f"{text}\nC = 2")
        assert source_hash(["kit.agent"]) != before, name
        write(name, f"# A comment.\r\n\r\n{text}")
    assert source_hash(["kit.agent"]) == before
    assert "kit" not in sys.modules


class Holder:
    def __init__(self, held):
        self.held = held
        self.itself = self
        self.random = np.random.default_rng()


@pytest.mark.parametrize(
    "make",
    [
        playing_rank,
        lambda number: functools.partial(max, number),
        lambda number: Holder({"table": np.full(3, number), "words": {"a", "b"}}).__init__,
        lambda number: make_agent(("greedy", "halving")[number], DUEL),
        lambda number: make_agent("best", "unikato", simulations=number + 1),
    ],
)
def test_an_object_counts_by_what_it_holds(make):
    assert content_hash(make(0)) == content_hash(make(0)) != content_hash(make(1))


def test_the_order_of_named_weights_does_not_count():
    assert content_hash({"a": 1, "b": 2}) == content_hash({"b": 2, "a": 1})
    assert content_hash({"a": 1, "b": 2}) != content_hash({"b": 1, "a": 2})


def test_a_live_model_counts_by_its_weights():
    from stable_baselines3 import PPO

    model = PPO("MlpPolicy", "CartPole-v1", seed=0)
    before = content_hash(model)
    assert content_hash(PPO("MlpPolicy", "CartPole-v1", seed=0)) == before
    model.policy.action_net.bias.data += 1e-6
    assert content_hash(model) != before


def test_a_benchmark_goes_on_only_with_the_same_closure(tmp_path):
    score = score_of(playing_rank(0), tmp_path)
    assert score_of(playing_rank(0), tmp_path) == score
    assert_refused(lambda: score_of(playing_rank(-1), tmp_path), tmp_path, "content of <lambda>")


@pytest.mark.parametrize(
    ("agent", "pin"), [("reader:Reader", "play"), ("reader:Unseeded", "state")]
)
def test_a_benchmark_notices_a_file_that_only_the_factory_knows(tmp_path, agent, pin):
    again = functools.partial(score_of, agent, tmp_path)
    assert again() == again()
    write("rank.txt", "-1")
    assert_refused(again, tmp_path, f"the {pin} of {agent} in {INTRO} changed")


def test_a_change_in_mid_run_stops_a_benchmark_before_it_stores_a_mix(tmp_path):
    def change(folder, done, total, part):
        if part and part.part.agents:
            write("rank.txt", "-1")

    with pytest.raises(LogikatoError, match="the play of reader:Reader"):
        score_of("reader:Reader", tmp_path / "stopped", deals=30, report=change)
    write("rank.txt", "0")
    resumed = score_of("reader:Reader", tmp_path / "stopped", deals=30)
    assert resumed == score_of("reader:Reader", tmp_path / "unbroken", deals=30)


def test_a_run_that_trains_on_is_played_as_it_was_at_the_start(tmp_path):
    put_weights("live", WEIGHTS / f"{INTRO}.safetensors")
    trains_on = lambda *_: write(f"live/{WEIGHTS_FILE}", "other weights")  # noqa: E731
    expected = score_of("baseline", tmp_path / "alone")
    assert score_of("live", tmp_path / "live", report=trains_on) == expected

    def meddler(config, seed):
        trains_on()
        return make_agent("random", config, seed)

    put_weights("live", WEIGHTS / f"{INTRO}.safetensors")
    matches = evaluate(INTRO, [meddler, "live", "baseline"], 20)["matches"]
    assert matches[1]["scores"]["live"] == matches[2]["scores"]["baseline"]


def test_evaluate_refuses_a_factory_that_changes_under_it():
    def meddler(config, seed):
        write("rank.txt", "-1")
        return make_agent("random", config, seed)

    assert evaluate(INTRO, ["reader:Reader", "reader:Unseeded"], 2)["matches"]
    with pytest.raises(LogikatoError, match="the play of reader:Reader changed"):
        evaluate(INTRO, ["reader:Reader", meddler], 2)


def test_a_new_process_refuses_code_that_was_edited_after_the_start():
    write("late.py", "from reader import Reader")
    agent = frozen("late:Reader")
    write("late.py", "from reader import Unseeded as Reader")
    with pytest.raises(LogikatoError, match="the code of late:Reader has changed"):
        make_agent(agent, INTRO)


@pytest.mark.parametrize(("file", "files_held"), [("net.pt", 0), ("net.safetensors", 1)])
def test_an_option_called_weights_does_not_hide_the_agents_code(file, files_held):
    write(file, "1")
    agent = frozen(f"reader:Reader,weights={file}")
    assert agent.modules == ["reader"]
    assert len(agent.files) == files_held


def test_files_and_code_in_options_are_pinned():
    def pins_now(agent):
        return pins.PinnedAgent("it", frozen(agent), load_game("unikato"), 1).pins

    put_weights("guide", UNIKATO_WEIGHTS / "unikato.safetensors")
    for name in ("model.zip", "stats.pkl", "wraps.py", "log.txt"):
        write(name, "1")
    agents = "search,guide=guide", "model.zip,normalize=stats.pkl,wrapper=wraps:wrap,log=log.txt"
    before = [pins_now(agent) for agent in agents]
    for name in (f"guide/{WEIGHTS_FILE}", "stats.pkl", "wraps.py", "log.txt"):
        write(name, "2")
    causes = "^the guide of it changed", "^the normalize of it and the code of it changed"
    for agent, earlier, cause in zip(agents, before, causes, strict=True):
        with pytest.raises(LogikatoError, match=cause):
            pins.merged_pins(earlier, pins_now(agent), "the test")


def test_the_worker_of_a_pool_pins_code_without_trial_games(monkeypatch):
    monkeypatch.setattr(multiprocessing.current_process(), "daemon", True)
    pinned = pins.pinned_agent("it", frozen("reader:Reader"), load_game(INTRO), {})
    assert list(pinned.pins) == ["the code of it"]


def test_a_house_rule_is_pinned_by_its_code_and_by_what_it_allows(tmp_path):
    write(
        "barring.py", "BARRED = None\nallows = lambda _, move: move.get('question', '') != BARRED"
    )
    config = tiny("logofix-solo", house_rule="barring:allows")
    train(config, tmp_path, steps=64)
    assert resume(tmp_path, steps=128).steps == 128
    sys.modules["barring"].BARRED = load_game(config).catalogue.questions[0]
    assert_refused(lambda: resume(tmp_path, steps=192), tmp_path, "^the legal moves of")
    sys.modules["barring"].BARRED = None
    write("barring.py", "allows = None")
    assert_refused(lambda: resume(tmp_path, steps=192), tmp_path, "^the code of the house_rule")


@pytest.mark.filterwarnings("ignore:.*trained on other rules")
def test_a_run_of_an_earlier_release_is_pinned_from_then_on(tmp_path):
    write_catalogue(0)
    put_weights("rival", WEIGHTS / f"{DUEL}.safetensors")
    train(tiny(DUEL, catalogue="mine.csv", opponent=["greedy", "rival"]), tmp_path, steps=64)
    plan = json.loads((tmp_path / "run.json").read_text())
    stored_pins = plan.pop("pins")
    (tmp_path / "run.json").write_text(json.dumps(plan))
    write_catalogue(1)
    assert_refused(lambda: resume(tmp_path), tmp_path, "the catalogue of logofix-duel changed")
    write_catalogue(0)
    resume(tmp_path)
    assert json.loads((tmp_path / "run.json").read_text())["pins"] == stored_pins
    put_weights("rival", WEIGHTS / f"{DUEL}-2.safetensors")
    assert_refused(lambda: resume(tmp_path), tmp_path, "the weights of the opponent rival changed")


def test_exploit_scores_against_the_agent_that_it_trained_against(tmp_path):
    put_weights("target", WEIGHTS / f"{DUEL}.safetensors")
    trains_on = lambda *_: put_weights("target", WEIGHTS / f"{DUEL}-2.safetensors")  # noqa: E731
    options = {"steps": 64, "deals": 20}
    alone = exploit("target", tiny(), tmp_path / "alone", **options)
    assert exploit("target", tiny(), tmp_path / "live", report=trains_on, **options) == alone
    again = functools.partial(exploit, "target", tiny(), tmp_path / "live", resume=True, **options)
    assert_refused(again, tmp_path / "live", "the weights of the opponent target changed")


def test_a_sweep_keeps_its_start_and_its_catalogue(tmp_path):
    write_catalogue(0)
    config = tiny("logofix-solo", catalogue="mine.csv")
    train(config, "start", steps=64)
    start = Path("start", WEIGHTS_FILE).read_bytes()

    def again(**options):
        grid = {"init": ["start"]}
        return sweep(config, tmp_path, grid=grid, seeds=2, steps=64, deals=2, **options)

    def edit_catalogue(done, total):
        if done:
            write_catalogue(1)

    with pytest.raises(LogikatoError, match="the catalogue of logofix-solo changed"):
        again(report=edit_catalogue)
    assert_refused(again, tmp_path, "the catalogue of logofix-solo changed")
    write_catalogue(0)
    result = again(report=lambda *_: write(f"start/{WEIGHTS_FILE}", "other weights"))
    put_weights("start", next(tmp_path.rglob(WEIGHTS_FILE)))
    assert_refused(again, tmp_path, "the weights of init=start changed")
    Path("start", WEIGHTS_FILE).write_bytes(start)
    assert again() == result


def test_a_study_keeps_its_agents_once_someone_takes_part(tmp_path):
    served = ["first"]
    with endpoint(lambda prompt: completion(first_move(prompt), model=served[-1])) as server:
        agents = {"mine": "reader:Reader", "model": server.model}
        path = write_study(tmp_path, config=DUEL, agents=agents, games=2)
        restart = lambda: open_and_close(Study(path))  # noqa: E731
        restart()
        write("rank.txt", "-1")
        enrol_someone(Study(path))
        restart()
        write("rank.txt", "0")
        write("reader.py", f"{READER}\nA = 1")
        served.append("first-b")
        cause = f"code of mine and the play of mine in {DUEL} and the served model of model changed"
        assert_refused(restart, tmp_path, cause)


def test_a_served_study_makes_no_copy_of_an_agent_that_has_changed(tmp_path, monkeypatch):
    monkeypatch.setattr("logikato.play.opponents.AgentProcess", lambda: playing._PROCESS)
    path = write_study(tmp_path, config=DUEL, agents={"mine": "reader:Reader"}, games=1)
    with study_server(path) as client:
        opponent = client.course.playable.opponents["mine"]
        assert not opponent.new_team(1).failure
        write("rank.txt", "-1")
        with pytest.raises(OutageError, match="the play of mine"):
            opponent.new_team(1)


def test_a_stored_folder_of_suite_3_keeps_its_pins_and_its_numbers(tmp_path):
    shutil.copytree(STORED / "benchmark-v3", tmp_path / "stored")
    opened = score_of("pinned_agent:Drawing", tmp_path / "stored")
    assert opened == score_of("pinned_agent:Drawing", tmp_path / "anew", suite=3)
    for file in (STORED / "benchmark-v3").iterdir():
        assert (tmp_path / "stored" / file.name).read_bytes() == file.read_bytes()


def test_a_folder_without_pins_is_checked_by_its_own_games(tmp_path):
    again = functools.partial(score_of, "reader:Reader", tmp_path, "logofix-solo")
    score = again()
    plan = json.loads((tmp_path / "plan.json").read_text())
    stored_pins = plan.pop("pins")
    (tmp_path / "plan.json").write_text(json.dumps(plan))
    write("rank.txt", "-1")
    assert_refused(again, tmp_path, "the play of reader:Reader changed")
    write("rank.txt", "0")
    assert again() == score
    assert json.loads((tmp_path / "plan.json").read_text())["pins"] == stored_pins
