"""Runs the files in examples/ as a user would, from an empty folder."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from logikato.evaluation.statistics import Estimate

EXAMPLES = Path(__file__).parents[2] / "examples"


def cpu_minutes_of_children():
    times = os.times()
    return (times.children_user + times.children_system) / 60


@pytest.fixture
def run_example(tmp_path):
    def run(name, *arguments):
        done = subprocess.run(
            [sys.executable, EXAMPLES / f"{name}.py", *arguments],
            cwd=tmp_path,
            env=os.environ | {"MINARI_DATASETS_PATH": str(tmp_path)},
            capture_output=True,
            text=True,
            timeout=900,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture
def score_of(run_example):
    """What a trainer's example prints last: its score, with the 95% interval.

    The examples' envs raise at an illegal move, as does the evaluation, so a score means none.
    """

    def score(name, *arguments):
        before = cpu_minutes_of_children()
        report = run_example(name, *arguments).splitlines()[-1]
        print(name, *arguments, report, f"in {cpu_minutes_of_children() - before:.1f} CPU minutes")
        figures = re.fullmatch(r"score: (\S+) \[(\S+), (\S+)\]", report).groups()
        return Estimate(*map(float, figures))

    return score
