#!/usr/bin/env bash
# Runs the rule and agent tests with every array index in compiled code checked.
set -euo pipefail
cd "$(dirname "$0")/.."
export NUMBA_BOUNDSCHECK=1 OMP_NUM_THREADS=1
bin=${VENV:-.venv}/bin
"$bin/python" -m logikato.cli compile
"$bin/python" -m pytest -q -n 2 --dist loadfile tests/rules/bounds_checks_are_on.py \
    tests/games tests/agents tests/encoding tests/test_golden_games.py \
    --ignore tests/games/logofix/catalogue "$@"
