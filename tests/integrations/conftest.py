"""Runs the files in examples/ as a user would, from an empty folder."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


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
def lead_over_random(run_example):
    """The low end of the 95% interval of a trainer's score less random's, on evaluation deals.

    The examples' envs raise at an illegal move, as does the evaluation, so a result means none.
    """

    def lead(name, *arguments):
        report = run_example(name, *arguments).splitlines()[-1]
        print(name, *arguments, report)
        return float(re.search(r"same deals \S+ \[(\S+),", report)[1])

    return lead
