"""`--ray` on a cluster of two nodes, in a network namespace that has nothing but loopback."""

import contextlib
import json
import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest
from logikato.rules.jit.cache import cache_root

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs a network namespace")

ADDRESS = "127.0.0.1:6379"
AGENTS = Path(__file__).parents[1] / "unruly_agents.py"
LOGIKATO = [sys.executable, "-m", "logikato.cli"]
# Brings loopback up, and holds the namespace until its input closes.
HOLDER = """
import fcntl, socket, struct, sys
SET_FLAGS, UP = 0x8914, 1
fcntl.ioctl(socket.socket(), SET_FLAGS, struct.pack("16sH22x", b"lo", UP))
print("up", flush=True)
sys.stdin.read()
"""
NODES = """
import pathlib, sys
from ray.cluster_utils import Cluster

cluster = Cluster()
for name, options in ("head", {"gcs_server_port": 6379}), ("second", {}):
    cluster.add_node(
        num_cpus=1, node_ip_address="127.0.0.1", include_dashboard=False,
        object_store_memory=100 << 20, env_vars={"NODE": name}, **options,
    )
pathlib.Path("ready").touch()
sys.stdin.read()
"""
WITNESS = """
import os, time
from pathlib import Path
from unruly_agents import Steady

class Witness(Steady):
    "Notes its node. While the file `hold` exists, it waits on the second one."

    def mischief(self, observation, action):
        node = os.environ.get("NODE")
        Path(f"seen-{node}").touch()
        while node == "second" and Path("hold").exists():
            time.sleep(0.1)
        return action
"""


def wait_for(file, process):
    deadline = time.monotonic() + 180
    while not file.exists():
        assert process.poll() is None and time.monotonic() < deadline
        time.sleep(0.1)


class Cluster:
    def __init__(self, home):
        self.home, self.nodes = home, None
        # Without this file, Ray asks cloud metadata services where it runs, even with usage
        # statistics off.
        (home / "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
        self.environment = os.environ | {
            "HOME": str(home),
            "LOGIKATO_CACHE_DIR": str(cache_root()),
            "MPLCONFIGDIR": str(home / "matplotlib"),
            "RAY_AUTH_MODE": "token",
            "RAY_AUTH_TOKEN": secrets.token_hex(32),
            "RAY_worker_niceness": "0",  # by default any other work starves the workers
            "RAY_TMPDIR": str(home),
            "RES_OPTIONS": "attempts:0",  # no DNS query: Ray makes one as it starts
            "RAY_USAGE_STATS_ENABLED": "0",
            # Keeps 127.0.0.1, where Ray would look for the address that faces the internet.
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        }
        unshare = ["unshare", "--user", "--map-root-user", "--net", sys.executable, "-c", HOLDER]
        self.holder = subprocess.Popen(unshare, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self.holder.stdout.readline() == b"up\n", "cannot make a network namespace"
        self.network = Path(f"/proc/{self.holder.pid}/ns/net").readlink()
        assert self.network != Path("/proc/self/ns/net").readlink()

    def start(self, command, **options):
        enter = ["nsenter", f"--target={self.holder.pid}", "--user", "--net"]
        command = [*enter, "--preserve-credentials", *command]
        return subprocess.Popen(command, env=self.environment, text=True, **options)

    def start_nodes(self):
        self.nodes = self.start([sys.executable, "-c", NODES], cwd=self.home, stdin=subprocess.PIPE)
        wait_for(self.home / "ready", self.nodes)

    def logikato(self, words):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return self.start([*LOGIKATO, *words.split()], **pipes)

    def processes(self, node=None):
        """Ours and only ours: nothing else runs in this namespace."""
        for folder in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):
                if (folder / "ns/net").readlink() == self.network and (
                    node is None or f"NODE={node}\0".encode() in (folder / "environ").read_bytes()
                ):
                    yield int(folder.name)

    def kill(self, node=None):
        for pid in list(self.processes(node)):
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)

    def close(self):
        self.kill()
        for process in filter(None, (self.nodes, self.holder)):
            process.communicate()


@pytest.fixture(scope="module")
def cluster():
    # Ray's sockets need a shorter path than pytest's folders have.
    with tempfile.TemporaryDirectory() as home, contextlib.closing(Cluster(Path(home))) as cluster:
        cluster.start_nodes()
        yield cluster


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(AGENTS, tmp_path)
    Path("witness.py").write_text(WITNESS)


def result_of(process):
    """The printed JSON, without what may differ between two runs."""
    output, errors = process.communicate(timeout=600)
    assert process.returncode == 0, errors
    varying = ("ms_per_move", "folder")
    return json.loads(output, object_hook=lambda d: {k: d[k] for k in d if k not in varying})


def test_evaluate_uses_both_nodes_and_agrees_with_one_process(cluster):
    words = "evaluate logofix-duel witness:Witness greedy --deals 210 --set rounds=1 --json"
    alone = result_of(cluster.logikato(f"{words} --record alone.jsonl"))
    assert result_of(cluster.logikato(f"{words} --record ray.jsonl --ray {ADDRESS}")) == alone
    assert Path("ray.jsonl").read_bytes() == Path("alone.jsonl").read_bytes()
    assert Path("seen-head").exists() and Path("seen-second").exists()
    assert result_of(cluster.logikato(f"{words} --ray auto --workers 1")) == alone


@pytest.mark.parametrize(
    "words",
    [
        "evaluate unikato-boxed unruly_agents:Killed hoarder --deals 210",
        "benchmark unruly_agents:WorkerKilled unruly_agents:Illegal --config logofix-solo "
        "--deals 30",
        "sweep logofix-together --grid entropy=0.01,0.05 --seeds 1 --steps 600 --deals 20 "
        "--set envs=16 --set rollout=8 --set opponent=unruly_agents:Killed",
    ],
    ids=lambda words: words.split()[0],
)
def test_a_killed_worker_changes_nothing(cluster, words):
    alone = result_of(cluster.logikato(f"{words} --json"))
    Path("armed").touch()
    assert result_of(cluster.logikato(f"{words} --json --ray {ADDRESS}")) == alone
    assert Path("killed").exists()
    if words.startswith("sweep"):
        assert len(list(Path("runs").glob("*-2/tune/*/*/result.json"))) == 2
        first, second = (sorted(Path("runs").glob(f"*-{n}/*/seed-0/score.json")) for n in (1, 2))
        assert [file.read_text() for file in first] == [file.read_text() for file in second] != []


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (f"evaluate unikato unruly_agents:Raises greedy --ray {ADDRESS}", "raised RuntimeError"),
        (f"sweep unikato --set threads=2 --ray {ADDRESS}", "needs 2 cores"),
        ("evaluate unikato greedy --ray 127.0.0.1:1", "no Ray cluster answers"),
        ("benchmark greedy --ray local", "use --workers"),
    ],
)
def test_a_failure_is_one_message(cluster, words, cause):
    process = cluster.logikato(words)
    _, errors = process.communicate(timeout=300)
    assert process.returncode == 1
    assert cause in errors and "Traceback" not in errors


@pytest.mark.parametrize(
    "words",
    [
        "evaluate unikato witness:Witness greedy --deals 210",
        "sweep logofix-together --seeds 2 --steps 600 --deals 20 "
        "--set envs=16 --set rollout=8 --set opponent=witness:Witness",
    ],
    ids=lambda words: words.split()[0],
)
def test_sigterm_ends_a_command_as_ctrl_c_does(cluster, words):
    """`ray.init` installs a handler of its own, which exits with 15 and says nothing."""
    Path("hold").touch()
    running = cluster.logikato(f"{words} --ray {ADDRESS}")
    wait_for(Path("seen-second"), running)
    running.terminate()
    _, errors = running.communicate(timeout=120)
    assert running.returncode == 130 and "Traceback" not in errors, errors


def test_a_lost_node_changes_nothing(cluster):
    words = "evaluate unikato witness:Witness greedy --deals 210 --json"
    alone = result_of(cluster.logikato(words))
    Path("hold").touch()
    running = cluster.logikato(f"{words} --ray {ADDRESS}")
    wait_for(Path("seen-second"), running)
    cluster.kill("second")
    assert result_of(running) == alone


def test_nothing_tried_to_leave_loopback(cluster):
    network = Path(f"/proc/{cluster.holder.pid}/net")
    routes = (network / "route").read_text().splitlines()[1:]
    assert all(route.startswith("lo") for route in routes)
    names, counts = (line.split() for line in (network / "snmp").read_text().splitlines()[:2])
    assert counts[names.index("OutNoRoutes")] == "0"
