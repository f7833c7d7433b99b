#!/usr/bin/env bash
# Tests the lower bounds in pyproject.toml. Training needs torch, so its bounds are left out.
set -euo pipefail
cd "$(dirname "$0")/.."
export OMP_NUM_THREADS=1
python=${VENV:-.venv}/bin/python
install=(-m pip install --quiet --disable-pip-version-check)
mkdir -p build/oldest

"$python" - >build/oldest/requirements.txt <<'PYTHON'
import pathlib, tomllib
project = tomllib.loads(pathlib.Path("pyproject.toml").read_text())["project"]
extras = project["optional-dependencies"]
for requirement in project["dependencies"] + extras["play"] + extras["models"]:
    print(requirement.replace(">=", "=="))
PYTHON

# Another Numba compiles everything anew, so with all the oldest versions we run only a little.
smoke_test() {
    local old=build/oldest/venv/bin/python
    "$python" -m venv --clear build/oldest/venv
    "$old" "${install[@]}" --no-compile -r build/oldest/requirements.txt pytest -e .
    "$old" -m pytest -q -p no:cacheprovider tests/oldest_versions.py tests/test_validation.py \
        tests/evaluation/test_report.py \
        tests/rules/test_kernels.py tests/rules/test_machine.py \
        tests/games/logofix/catalogue/test_catalogue_files.py
}

# The oldest Gymnasium and PettingZoo also get all their tests, with the code that is compiled.
env_tests() {
    grep -E '^(gymnasium|pettingzoo)==' build/oldest/requirements.txt |
        "$python" "${install[@]}" --no-deps --upgrade --target build/oldest/envs -r /dev/stdin
    export PYTHONPATH=$PWD/build/oldest/envs${PYTHONPATH:+:$PYTHONPATH}
    "$python" -c 'import gymnasium, pettingzoo
assert "oldest" in gymnasium.__file__ and "oldest" in pettingzoo.__file__'
    "$python" -m pytest -q tests/envs tests/wrappers tests/test_ids.py
}

smoke_test &
env_tests
wait $!
