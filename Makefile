# `make test` and `make demo` work on a fresh clone. PYTHON names the interpreter for .venv.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
DEMO := runs/demo-$(shell date +%Y%m%d-%H%M%S)
PACKAGES := $(patsubst %/__init__.py,-p logikato.%,$(wildcard */__init__.py))
MODULES := $(patsubst %.py,-m logikato.%,$(filter-out __init__.py,$(wildcard *.py)))

.PHONY: setup browser test test-integrations lint types docs demo speed

setup: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(PIP) -e '.[train,play,dev]'
	touch $@

browser:
	@bash .ci/browser.sh

test: setup browser
	$(BIN)/logikato compile
	OMP_NUM_THREADS=1 $(BIN)/python -m pytest --ignore=tests/integrations -n 2 --dist loadfile

test-integrations: setup
	bash tests/integrations/run.sh

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

# mypy needs the package under its own name, and the checkout may have any.
types: setup
	mkdir -p build/types && ln -sfn ../.. build/types/logikato
	cd build/types && ../../$(BIN)/mypy --config-file ../../pyproject.toml -m logikato $(MODULES) $(PACKAGES)

docs: setup
	$(BIN)/sphinx-build -q -E -W --keep-going -c docs -d build/doctrees . build/site

demo: setup
	$(BIN)/logikato train unikato-points --minutes 2 --out $(DEMO)
	$(BIN)/logikato evaluate unikato-points $(DEMO) --deals 1000
	$(BIN)/logikato evaluate unikato-points $(DEMO) greedy --deals 1 --record $(DEMO)/game.jsonl >/dev/null
	$(BIN)/logikato replay $(DEMO)/game.jsonl --seat 0 --gif $(DEMO)/game.gif
	@echo "Look at $(DEMO)/curve.png and $(DEMO)/game.gif"

# BESIDE names an interpreter with another version of logikato, to compare with.
speed: setup
	$(PIP) --target build/peers --upgrade --no-deps -r benchmarks/peers.txt
	PYTHONPATH=build/peers $(BIN)/python benchmarks/speed.py $(if $(BESIDE),--beside $(BESIDE))
