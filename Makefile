# Each target makes the virtual environment and installs what it needs.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
# The tests start hundreds of processes, and each would otherwise compile the source afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test quick soak lint bench wheel

demo: $(VENV)/.product
	@$(BIN)/turnwright demo
	@echo "To have the turnwright command in this shell, run: . $(BIN)/activate"

test: $(VENV)/.extra-test
	$(BIN)/python -m pytest -q -rs -n auto

# The store and the rules, less the parts that play many whole fights.
quick: $(VENV)/.extra-test
	$(BIN)/python -m pytest -q -n auto -m "not soak" tests/events tests/engine \
		--ignore=tests/engine/games/fifth --ignore=tests/engine/audit --ignore-glob="*random_play.py"

soak: $(VENV)/.extra-test
	TURNWRIGHT_SOAK=1 $(BIN)/python -m pytest -q -rs -n auto -m soak

lint: $(VENV)/.extra-test $(VENV)/.extra-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.extra-test $(VENV)/.extra-bench
	$(BIN)/python -m tests.benchmarks $(ONLY)

wheel: $(VENV)/.extra-test
	$(BIN)/python -m tests.installs $(PYTHONS)

$(VENV)/.product: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) -e .
	@touch $@

$(VENV)/.extra-%: $(VENV)/.product
	$(INSTALL) -e ".[$*]"
	@touch $@
