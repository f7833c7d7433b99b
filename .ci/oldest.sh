#!/usr/bin/env bash
# Runs the env and wrapper tests on the oldest Gymnasium and PettingZoo that pyproject.toml allows.
# They go to build/oldest, and hide the versions in .venv (or $VENV) for this run only.
set -euo pipefail
cd "$(dirname "$0")/.."
python=${VENV:-.venv}/bin/python
gymnasium=1.0.0
pettingzoo=1.25.0

"$python" -m pip install --quiet --disable-pip-version-check --no-deps --upgrade \
    --target build/oldest "gymnasium==$gymnasium" "pettingzoo==$pettingzoo"
export PYTHONPATH=$PWD/build/oldest${PYTHONPATH:+:$PYTHONPATH}

imported=$("$python" -c 'import gymnasium as g, pettingzoo as p; print(g.__version__, p.__version__)')
if [[ $imported != "$gymnasium $pettingzoo" ]]; then
    echo "expected Gymnasium and PettingZoo $gymnasium $pettingzoo, but imported $imported" >&2
    exit 1
fi
echo "Gymnasium $gymnasium, PettingZoo $pettingzoo"
OMP_NUM_THREADS=1 "$python" -m pytest -q -n 2 \
    tests/envs tests/wrappers tests/test_ids.py "$@"
