#!/usr/bin/env bash
# Tests the lower bounds in pyproject.toml. Training needs torch, so its bounds are left out.
# Usage: .ci/oldest.sh smoke|envs
set -euo pipefail
cd "$(dirname "$0")/.."
export OMP_NUM_THREADS=1
install=(-m pip install --quiet --disable-pip-version-check --no-compile)
mkdir -p build/oldest

"${PYTHON:-python3}" - >build/oldest/requirements.txt <<'PYTHON'
import pathlib, tomllib
project = tomllib.loads(pathlib.Path("pyproject.toml").read_text())["project"]
extras = project["optional-dependencies"]
for requirement in project["dependencies"] + extras["play"] + extras["models"]:
    print(requirement.replace(">=", "=="))
PYTHON

# Another Numba compiles everything anew, so with all the oldest versions we run only a little.
# logikato is linked, because installing it would write into the checkout beside `make setup`.
smoke() {
    local python=build/oldest/venv/bin/python
    "${PYTHON:-python3}" -m venv --clear build/oldest/venv
    "$python" "${install[@]}" -r build/oldest/requirements.txt pytest
    ln -s "$PWD" "$("$python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')/logikato"
    "$python" -m pytest -q -p no:cacheprovider tests/oldest_versions.py tests/test_validation.py \
        tests/evaluation/test_report.py \
        tests/rules/test_kernels.py tests/rules/test_machine.py \
        tests/games/logofix/catalogue/test_catalogue_files.py
}

# The oldest Gymnasium and PettingZoo get all their tests, with the code that .venv has compiled.
envs() {
    local python=${VENV:-.venv}/bin/python
    grep -E '^(gymnasium|pettingzoo)==' build/oldest/requirements.txt |
        "$python" "${install[@]}" --no-deps --upgrade --target build/oldest/envs -r /dev/stdin
    export PYTHONPATH=$PWD/build/oldest/envs${PYTHONPATH:+:$PYTHONPATH}
    "$python" -c 'import gymnasium, pettingzoo
assert "oldest" in gymnasium.__file__ and "oldest" in pettingzoo.__file__'
    "$python" -m pytest -q -n 2 --dist loadfile tests/envs tests/wrappers tests/test_ids.py
}

"${1:?say smoke or envs}"
