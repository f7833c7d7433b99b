"""`logikato benchmark`: the suite, forfeits, resuming, comparisons and the report."""

import csv
import json
import os
import re
import shutil
import signal
import time
from pathlib import Path

import numpy as np
import pytest
from logikato import LogikatoError, config_names
from logikato.agents import roster
from logikato.agents.networks.scoring import network_shapes
from logikato.agents.weight_files import WEIGHTS_FILE, save_weights
from logikato.cli.main import app
from logikato.encoding import load_game
from logikato.encoding.features import Features
from logikato.evaluation.benchmark import playing, suite
from logikato.evaluation.benchmark import run as benchmark_module
from logikato.evaluation.benchmark.run import benchmark
from logikato.evaluation.matches import score_per_deal
from logikato.evaluation.workers import Workers
from typer.testing import CliRunner

TOGETHER = "logofix-together"
SOLO = "logofix-solo"
INTRO = "logofix-intro"
STORED = Path(__file__).parents[2] / "data"


@pytest.fixture(scope="module", autouse=True)
def _folder(tmp_path_factory):
    """All tests share a folder and an agent process, because starting one takes seconds."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("benchmark"))
        shutil.copy(Path(__file__).parents[2] / "unruly_agents.py", ".")
        patch.setattr(benchmark_module, "stop_agent_process", lambda: None)
        yield
    playing.stop_agent_process()


def unruly(*names):
    return [f"unruly_agents:{name}" for name in names]


def repeatable(result):
    """The saved results, without what may differ between two runs."""
    text, varying = Path(result["folder"], "results.json").read_text(), ("ms_per_move", "folder")
    return json.loads(text, object_hook=lambda d: {k: d[k] for k in d if k not in varying})


def is_running(pid):
    state = Path(f"/proc/{pid}/stat")
    try:
        os.kill(pid, 0)
        return not (state.exists() and ") Z " in state.read_text())
    except (ProcessLookupError, FileNotFoundError):
        return False


def fake_run(folder, seed, config="unikato"):
    """A run folder with random weights."""
    features, random = Features(load_game(config)), np.random.default_rng(seed)
    sizes = len(features.action_names), len(features.position_names), len(features.vocabulary)
    shapes = network_shapes(*sizes, 8, 0)
    tensors = {key: random.normal(size=shape).astype(np.float32) for key, shape in shapes.items()}
    save_weights(Path(folder, WEIGHTS_FILE), tensors, features)
    plan = {"config": {"name": config}, "steps": 1, "minutes": None, "seed": seed}
    Path(folder, "run.json").write_text(json.dumps(plan))
    return folder


def test_the_suites_have_frozen_opponents_and_fixed_deals():
    newest = suite.suite_configs(suite.VERSION)
    assert sorted(newest) == config_names()
    for name, config in newest.items():
        assert config.has_control
        unscripted = {agent for agent in config.opponents if not roster(name)[agent].scripted}
        assert "baseline-1" in unscripted <= {"baseline-1", "minimax"}
    first_seeds = [suite.suite_seeds(1, version)[0] for version in (1, 2, 3)]
    assert first_seeds == [6755399438958592, 6755399437910016, 6755399436861440]


def test_the_command_gives_tables_json_and_a_self_contained_report():
    words = f"benchmark halving random --quick --config logofix-vote,{SOLO} --out both"
    output = CliRunner().invoke(app, words, catch_exceptions=False).stdout
    for text in ("Suite 3", "Paired differences", "control (suite)", "[needs 30 deals]"):
        assert text in output
    result = json.loads(Path("both/results.json").read_text())
    vote, solo = result["configs"].values()
    halving, random = vote["agents"].values()
    seeds = suite.suite_seeds(suite.QUICK_DEALS, 3)
    for name, figures in (("halving", halving), ("control", vote["control"])):
        unguarded = score_per_deal("logofix-vote", name, "greedy", seeds)
        assert figures["against"]["greedy"]["mean"] == unguarded.mean()
    assert result["overall"]["halving"]["control"] == vote["control"]["normalised"]
    assert solo["agents"]["halving"]["regret"] == solo["references"]["halving"]["regret"]
    assert halving["rating"]["low"] < halving["rating"]["mean"] < halving["rating"]["high"]
    assert halving["ms_per_move"] > 0 and sum(halving["forfeits"].values()) == 0
    for gap, other in zip(vote["differences"], (random, vote["control"]), strict=True):
        expected = halving["score"]["mean"] - other["score"]["mean"]
        assert gap["difference"]["mean"] == pytest.approx(expected)
    report = Path("both/report.html").read_text()
    sources = re.findall(r'(?:src|href)="(.{5})', report)
    assert sources == ["data:"] * 4 and "<script" not in report


def test_an_agent_that_misbehaves_forfeits_that_game_and_no_other(capfd):
    kinds = {"Raises": "error", "Exits": "error", "Illegal": "illegal", "Nonsense": "illegal"}
    kinds |= {"EditsItsMask": "illegal", "Chatters": None}
    result = benchmark(unruly(*kinds), configs=["unikato"], deals=1, cross_play=False)
    agents = result["configs"]["unikato"]["agents"]
    for kind, agent in zip(kinds.values(), agents.values(), strict=True):
        # The agent is made anew for each opponent, and misbehaves once each time.
        assert {key: n for key, n in agent["forfeits"].items() if n} == ({kind: 4} if kind else {})
        assert agent["games"] == 8 and agent["moves"] > 20
    assert "(rule U" in agents["unruly_agents:Illegal"]["first_forfeits"][0]["message"]
    assert "&lt;b&gt;broken" in Path(result["folder"], "report.html").read_text()
    assert "thinking aloud" not in capfd.readouterr().out


def test_a_forfeit_is_the_worst_outcome():
    def refuses(config, seed):
        return type("Refuses", (), {"act": lambda self, observation: -1})()

    configs = benchmark([refuses], configs=[SOLO, TOGETHER], deals=2)["configs"]
    assert configs[TOGETHER]["agents"]["refuses"]["score"].mean == 0
    solo = configs[SOLO]["agents"]["refuses"]
    assert solo["score"].mean == -24 and solo["forfeits"]["illegal"] == solo["games"] == 52
    assert solo["regret"]["regret"].mean == pytest.approx(24 - solo["regret"]["optimum"].mean)


def test_a_batch_that_raises_forfeits_only_the_games_to_blame():
    result = benchmark(unruly("Batched", "Unbatched"), configs=[INTRO], deals=20)
    batched, single = repeatable(result)["configs"][INTRO]["agents"].values()
    assert batched == single and 0 < batched["forfeits"]["error"] < 20


def test_a_hung_agent_is_stopped_with_all_that_it_started_and_a_crash_is_a_forfeit():
    agents = unruly("Sleeps", "Stuck", "Crashes")
    result = benchmark(agents, configs=[INTRO], deals=2, time_limit=0.5)
    sleeps, stuck, crashes = result["configs"][INTRO]["agents"].values()
    assert sleeps["forfeits"]["timeout"] == 2
    assert stuck["forfeits"] == {"illegal": 0, "error": 0, "timeout": 1}
    assert crashes["forfeits"] == {"illegal": 0, "error": 1, "timeout": 0}
    assert "code 9" in crashes["first_forfeits"][0]["message"]
    pids, deadline = list(map(int, Path("stuck").read_text().split())), time.monotonic() + 30
    while any(map(is_running, pids)) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not any(map(is_running, pids))


def test_an_interrupted_run_resumes_to_the_same_result():
    options, starts = {"configs": [INTRO], "deals": 30}, []

    def interrupt(folder, done, total, part):
        starts.extend([] if part else [(folder, done)])
        if len(starts) == 1 and done == 5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        benchmark(unruly("Steady"), report=interrupt, **options)
    parts = starts[0][0] / "parts.jsonl"
    parts.write_bytes(parts.read_bytes()[:-10])  # as if killed while writing
    resumed = benchmark(unruly("Steady"), report=interrupt, **options)
    unbroken = benchmark(unruly("Steady"), report=interrupt, **options)
    assert [done for _, done in starts] == [0, 4, 0]
    assert starts[0][0] == starts[1][0] != starts[2][0]
    assert repeatable(resumed) == repeatable(unbroken)


def test_a_killed_worker_or_agent_process_changes_nothing():
    agents, options = unruly("WorkerKilled"), {"configs": [INTRO], "deals": 30}
    alone = repeatable(benchmark(agents, **options))
    Path("armed").touch()
    with Workers(2) as workers, pytest.warns(UserWarning, match="a worker died"):
        assert repeatable(benchmark(agents, workers=workers, **options)) == alone
    Path("killed").unlink()
    killed = repeatable(benchmark(unruly("Killed"), **options))
    Path("killed").unlink()
    Path("armed").unlink()
    expected = alone["configs"][INTRO]["agents"]["unruly_agents:WorkerKilled"]
    assert killed["configs"][INTRO]["agents"]["unruly_agents:Killed"] == expected


def test_runs_play_the_configs_that_they_fit_and_show_their_spread(monkeypatch):
    few = {name: {"opponents": ["random", "greedy"]} for name in ("unikato", "unikato-boxed", SOLO)}
    monkeypatch.setattr(suite, "suite_entries", lambda version: few)
    runs = [fake_run(f"run-{seed}", seed) for seed in range(2)]
    result = benchmark([*runs, "hoarder"], "runs-out", deals=2, cross_play=False)
    assert list(result["configs"]) == ["unikato", "unikato-boxed"]
    notes = {note["config"]: note for note in result["notes"] if note["agent"] == "run-0"}
    assert notes[SOLO]["skipped"] and "do not fit" in notes[SOLO]["note"]
    assert not notes["unikato-boxed"]["skipped"] and "refill" in notes["unikato-boxed"]["note"]
    unikato = result["configs"]["unikato"]
    (group,), scores = unikato["spread"], [unikato["agents"][run]["score"].mean for run in runs]
    assert group["agents"] == runs
    assert group["score"]["deviation"] == pytest.approx(np.std(scores, ddof=1))
    assert "Spread across training seeds" in Path("runs-out/report.html").read_text()

    fake_run("run-0", seed=5)
    with pytest.raises(LogikatoError, match="an agent's file has changed"):
        benchmark([*runs, "hoarder"], "runs-out", deals=2, cross_play=False)


def test_a_repeated_run_counts_once_in_its_method():
    runs = [fake_run(f"again-{number}", seed, INTRO) for number, seed in enumerate([0, 0, 1])]
    files = [shutil.copy(f"again-0/{WEIGHTS_FILE}", f"{name}.safetensors") for name in "ab"]
    methods = {"runs": runs, "files": files, "fixed": ["greedy", "greedy"]}
    result = benchmark(methods=methods, configs=[INTRO], deals=10)
    counted = {"runs": ["again-0", "again-2"], "files": ["a.safetensors"], "fixed": ["greedy"]}
    assert result["method_agents"] == counted
    assert [note["agent"] for note in result["notes"]] == ["again-1", "b.safetensors", "greedy (2)"]
    (group,) = result["configs"][INTRO]["spread"]
    assert group["score"]["runs"] == 2
    # One trained run says nothing about other seeds, but a shipped agent has none.
    one_run, fixed, _ = result["configs"][INTRO]["method_differences"]
    assert (one_run["difference"].reason, one_run["verdict"]) == ("needs 2 runs", "undecided")
    assert fixed["difference"].low < fixed["difference"].mean < fixed["difference"].high


def test_a_folder_of_suite_1_opens_and_finishes():
    options = {"configs": [TOGETHER], "deals": 2}
    old = shutil.copytree(STORED / "benchmark-v1", Path("old"))
    opened = benchmark(["greedy"], old, **options)
    assert opened["suite_version"] == 1 and opened["configs"][TOGETHER]["control"] is None
    assert opened["configs"][TOGETHER]["agents"]["greedy"]["against"]["random"].mean == 1
    for file in (STORED / "benchmark-v1").iterdir():
        assert (old / file.name).read_bytes() == file.read_bytes()
    whole = repeatable(opened)
    (old / "parts.jsonl").unlink()
    assert repeatable(benchmark(["greedy"], old, **options)) == whole
    with pytest.raises(LogikatoError, match="differs in its suite version"):
        benchmark(["greedy"], old, suite=2, **options)


def test_suite_2_keeps_the_numbers_of_a_stored_folder():
    options = {"configs": [SOLO, TOGETHER], "deals": 2}
    old = shutil.copytree(STORED / "benchmark-v2", Path("stored"))
    opened = repeatable(benchmark(["baseline"], old, **options))
    assert (old / "parts.jsonl").read_bytes() == (STORED / "benchmark-v2/parts.jsonl").read_bytes()
    played = repeatable(benchmark(["baseline"], "anew", suite=2, **options))
    assert played["configs"] == opened["configs"]


def read_table(result):
    with Path(result["folder"], "results.csv").open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def test_the_duel_is_rated_only_against_opponents_that_cannot_be_read():
    Path("short.yaml").write_text("base: logofix-duel\nrounds: 1")
    agents = ["minimax", "hider,asker=halving"]
    result = benchmark(agents, configs=["short.yaml"], deals=3)
    duel = result["configs"]["short.yaml"]
    assert not duel["in_suite"] and not result["overall"] and duel["rated"] == ["random", "minimax"]
    minimax, hider = duel["agents"].values()
    rated = [hider["against"][name].mean for name in duel["rated"]]
    assert hider["score"].mean == pytest.approx(np.mean(rated)) and "halving" in hider["against"]
    assert minimax["exploitability"]["total"].mean < 1e-6 and hider["exploitability"]["exact"]
    one, other = (duel["cross_play"][a][b].mean for a, b in (agents, agents[::-1]))
    assert one + other == pytest.approx(1)
    (row,) = [
        r for r in read_table(result) if (r["agent"], r["metric"]) == (agents[1], "exploitability")
    ]
    assert float(row["mean"]) == hider["exploitability"]["total"].mean > 1
    assert "(outside the suite)" in Path(result["folder"], "report.html").read_text()
    Path("short.yaml").write_text("base: logofix-duel\nrounds: 2")
    with pytest.raises(LogikatoError, match="differs in its variants"):
        benchmark(agents, result["folder"], configs=["short.yaml"], deals=3)


def test_methods_are_compared_on_normalised_scores_without_the_saturated_configs():
    for seed in range(2):
        fake_run(f"blind/seed-{seed}", seed, "logofix-vote")
    words = "benchmark --method blind=blind --method known=greedy,halving --deals 3 --json"
    output = CliRunner().invoke(app, f"{words} --config logofix-vote,{SOLO} --no-cross-play").stdout
    result = json.loads(output)
    vote, solo = result["configs"].values()
    across = result["across_configs"]
    assert solo["saturated"] and across["counted"] == result["overall"]["greedy"]["configs"]
    assert (across["configs"], across["counted"]) == (["logofix-vote", SOLO], ["logofix-vote"])
    known = np.array(across["methods"]["known"]["matrix"])
    assert across["methods"]["known"]["iqm"]["mean"] == pytest.approx(known[:, 0].mean())
    regret = {name: each["regret"]["regret"]["mean"] for name, each in solo["references"].items()}
    assert known[1, 1] == pytest.approx(1 - regret["halving"] / regret["random"])
    blind, scripted = (each["score"]["mean"] for each in vote["spread"])
    assert 0 <= blind["low"] < blind["high"] <= 1
    assert solo["spread"][0]["score"]["mean"]["no_interval"] == "needs 30 deals"
    gap = vote["method_differences"][0]["difference"]["mean"]
    assert gap == pytest.approx(blind["mean"] - scripted["mean"])
    seeds = {(row["agent"], row["seed"]) for row in read_table(result) if row["method"] == "blind"}
    assert seeds == {("blind/seed-0", "0"), ("blind/seed-1", "1"), ("", "")}


@pytest.mark.parametrize(
    ("agents", "options", "cause"),
    [
        (["halvin"], {}, "the nearest is 'halving'"),
        (["hoarder"], {"configs": [SOLO, "unikato"]}, f"hoarder cannot play {SOLO}"),
        (unruly("unfinished"), {}, "not written yet"),
        (["no_such_module:agent"], {}, "cannot load"),
        (["greedy"], {"configs": ["unikado"]}, "the nearest is 'unikato'"),
        (["greedy"], {"suite": 4}, "the nearest valid value is 3"),
        (["greedy"], {"suite": 1, "cross_play": True}, "no cross-play"),
        (["greedy"], {"suite": 1}, "no new benchmark starts on it"),
        ([], {"methods": {"empty": []}}, "a list of 1 to 64"),
        (["greedy"], {"deals": 0}, "the nearest valid value is 1"),
        (["greedy"], {"time_limit": float("nan")}, "time_limit=nan"),
        (["greedy"], {"one_method": True}, "at least two runs"),
        (["greedy"], {"out": "."}, "not an empty folder"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(agents, options, cause):
    with pytest.raises(LogikatoError, match=cause):
        benchmark(agents, **{"out": "refused", **options})
    assert not Path("refused").exists()


def test_a_result_that_was_edited_is_kept_beside_the_new_one(tmp_path):
    options = {"out": tmp_path, "configs": [INTRO], "deals": 2}
    benchmark(["greedy"], **options)
    table = (tmp_path / "results.csv").read_bytes()
    (tmp_path / "results.csv").write_text("my notes")
    benchmark(["greedy"], **options)
    assert (tmp_path / "results.csv").read_bytes() == table
    assert [file.read_text() for file in tmp_path.glob("*.earlier-*")] == ["my notes"]


@pytest.mark.parametrize(
    ("old", "new"), [('"score"', '"scorf"'), ('"score":[', '"score":[1,'), (":[[", ':[["x",')]
)
def test_a_damaged_part_is_played_again(old, new, tmp_path):
    options = {"out": tmp_path, "configs": [SOLO], "deals": 2}
    sound, parts = repeatable(benchmark(["halving"], **options)), tmp_path / "parts.jsonl"
    assert old in parts.read_text()
    parts.write_bytes(parts.read_text().replace(old, new).encode() + b"\n\xff\0")
    assert repeatable(benchmark(["halving"], **options)) == sound


@pytest.mark.parametrize(
    ("name", "old", "new"), [("parts.jsonl", '"noes"', '"nods"'), ("plan.json", "{", "[")]
)
def test_other_damage_to_a_folder_is_named(name, old, new):
    options = {"out": f"damaged-{name}", "configs": [SOLO], "deals": 2}
    file = Path(benchmark(["halving"], **options)["folder"], name)
    file.write_text(file.read_text().replace(old, new))
    with pytest.raises(LogikatoError, match=f"{name} is damaged"):
        benchmark(["halving"], **options)


def test_a_signal_that_reaches_only_the_agents_process_is_no_forfeit():
    def signalled(config, seed):
        def act(self, observation):
            os.kill(os.getpid(), signal.SIGTERM)
            os.kill(os.getpid(), signal.SIGHUP)
            return observation["action_mask"].argmax()

        return type("Signalled", (), {"act": act})()

    (agent,) = benchmark([signalled], configs=[INTRO], deals=2)["configs"][INTRO]["agents"].values()
    assert agent["moves"] > 0 and sum(agent["forfeits"].values()) == 0
