PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench

run: .venv/run.stamp
	$(BIN)/python main.py $(ARGS)

test: .venv/dev.stamp
	$(BIN)/python -m pytest -n 2 --dist loadfile $(ARGS)

compile-%: .venv/dev.stamp
	$(BIN)/python -m tests.warm_up $*

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev.stamp
	$(BIN)/python -m tests.bench $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 14) or sys.exit("Foresight needs Python 3.14 or newer; name one with PYTHON=")'
	$(PYTHON) -m venv .venv

.venv/run.stamp: requirements.txt pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --disable-pip-version-check --editable .
	touch $@

.venv/dev.stamp: requirements.txt pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --disable-pip-version-check --editable '.[dev]'
	touch $@ .venv/run.stamp
