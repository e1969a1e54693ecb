PYTHON ?= python3
BIN := .venv/bin
PORT ?= 8000

.PHONY: demo test lint bench translations

demo: .venv/.runtime
	$(BIN)/recoverflow demo --port $(PORT)

test: .venv/.dev
	$(BIN)/pytest -n 2 -q $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	RECOVERFLOW_HOME="$$(mktemp -d)" DATABASE_URL= $(BIN)/recoverflow makemigrations --check --dry-run

bench: .venv/.dev
	$(BIN)/python -m benchmarks $(ARGS)

translations: .venv/.dev
	$(BIN)/python -m recoverflow.locale

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Recoverflow needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.runtime: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[dev]'
	@touch $@ .venv/.runtime
