PYTHON ?= python3
BIN := .venv/bin

.PHONY: all test lint

all: .venv/installed
	$(BIN)/snakemake --cores 8 --rerun-incomplete $(ARGS)

test: .venv/installed
	$(BIN)/pytest $(ARGS)

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflow
	$(BIN)/snakemake --lint

.venv/installed: pyproject.toml envs/constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --constraint envs/constraints.txt --editable ".[cluster,dev]"
	touch $@
