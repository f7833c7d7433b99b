"""Start several processes at once on an empty cache, and then one more.

All must play the same games, and the last must compile nothing. `--at-once 1` times a cold start.
"""

import argparse
import os
import subprocess
import sys
import tempfile

START = """
import sys, time, zlib, logikato
config, agent = sys.argv[1:]
env = logikato.make(config)
checksum = 0
env.reset(seed=0)
first_step = time.process_time()
player = logikato.make_agent(agent, env, seed=0)
for _ in env.agent_iter():
    observation, _, is_over, *_ = env.last()
    checksum = zlib.crc32(observation["observation"], checksum)
    env.step(None if is_over else player.act(observation))
print(checksum, f"CPU seconds: {first_step:.1f} to the env, {time.process_time():.1f} with {agent}")
"""


def run_at_once(count: int, cache: str, config: str, agent: str) -> list[tuple[str, str]]:
    """Start `count` processes. Returns each one's checksum of its game, and its notices."""
    command = [sys.executable, "-c", START, config, agent]
    variables = os.environ | {"LOGIKATO_CACHE_DIR": cache}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    results = []
    processes = [subprocess.Popen(command, env=variables, **pipes) for _ in range(count)]
    for process in processes:
        printed, notices = process.communicate()
        checksum, _, times = printed.strip().partition(" ")
        print(f"  {times or notices}")
        results.append((checksum if process.returncode == 0 else "", notices))
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--at-once", type=int, default=8)
    parser.add_argument("--config", default="unikato")
    parser.add_argument("--agent", default="baseline")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as cache:
        print(f"{options.at_once} at once:")
        cold = run_at_once(options.at_once, cache, options.config, options.agent)
        print("one more:")
        [(checksum, notices)] = run_at_once(1, cache, options.config, options.agent)
    if not checksum or any(other != checksum for other, _ in cold):
        sys.exit("a start failed, or played another game")
    if notices or any("cannot keep" in told or "damaged" in told for _, told in cold):
        sys.exit(f"the cache was not whole: {notices or cold}")
    print("all played the same game, and the last compiled nothing")


if __name__ == "__main__":
    main()
