# The first Python that gensim can be installed for.
SUPPORTED := import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))
PYTHON ?= $(shell for python in python3 python3.13 python3.12 python3.11; do \
	$$python -c '$(SUPPORTED)' 2>/dev/null && echo $$python && break; done)
BIN := .venv/bin
STUDY ?= switchboard
# Where torch comes from with no CUDA. For a GPU, set it to nothing: make install TORCH_INDEX=
TORCH_INDEX ?= https://download.pytorch.org/whl/cpu
INSTALL := $(BIN)/pip install --constraint envs/constraints.txt

.PHONY: all install test lint reproduce fuzz

all: .venv/installed
	$(BIN)/lexadapt run --cores 8 $(ARGS)

# It always runs, as TORCH_INDEX may have changed. pip would take torch's CPU build for any other.
install:
	@$(or $(PYTHON),false) -c '$(SUPPORTED)' || { \
		echo "lexadapt needs Python 3.11, 3.12 or 3.13: gensim does not build on 3.14."; \
		echo "Install one, or name it: make PYTHON=/path/to/python3.13"; exit 1; } >&2
	$(PYTHON) -m venv .venv
ifeq ($(TORCH_INDEX),)
	if $(BIN)/pip list | grep -q '^torch .*+cpu'; then $(BIN)/pip uninstall --yes torch; fi
else
	$(INSTALL) --no-deps --extra-index-url $(TORCH_INDEX) torch
endif
	$(INSTALL) --editable ".[cluster,dev]"
	touch .venv/installed

# Of TalkBank's batchalign, the tests need only the validator of CHAT, and none of its models.
test: .venv/installed
	$(INSTALL) --quiet --no-deps batchalign
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflow
	$(BIN)/snakemake --lint

reproduce: .venv/installed
	$(BIN)/lexadapt run reproduce --cores 8 --config 'study=$(STUDY)' $(ARGS)

fuzz: .venv/installed
	$(INSTALL) --quiet atheris
	$(BIN)/python tests/fuzz.py $(ARGS)

.venv/installed: pyproject.toml envs/constraints.txt
	$(MAKE) install
