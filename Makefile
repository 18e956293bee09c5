# Each target sets up .venv first. PYTHON must be 3.11, 3.12 or 3.13.
PYTHON ?= $(firstword $(foreach name,python3 python3.13 python3.12 python3.11,$(shell \
	$(name) -c 'import sys; (3, 11) <= sys.version_info < (3, 14) and print(sys.executable)' 2>/dev/null)))
BIN := .venv/bin

.PHONY: install train test lint bench model

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	@test -n "$(PYTHON)" || { echo "gistgraph needs Python 3.11, 3.12 or 3.13: run make PYTHON=/path/to/python" >&2; exit 1; }
	test -x $(BIN)/pip || "$(PYTHON)" -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@

train: install
	$(BIN)/python -m src.train model=gcn graph=pdg $(ARGS)

test: install
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Both read the corpora in the folder CORPORA; see docs/corpora.md.
CORPORA ?= $(or $(GISTGRAPH_CORPORA),../shared/corpora)

bench: install
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[bench]"
	$(BIN)/python tests/benchmarks/run.py --corpora "$(CORPORA)" $(ARGS)

model: install
	$(BIN)/python -m src.train experiment=shipped data.root="$(CORPORA)" hydra.run.dir=outputs/shipped
	cp outputs/shipped/model/* src/gistgraph/shipped_model/
