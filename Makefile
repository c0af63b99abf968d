PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed

ASSIGNMENT ?= ml-exam attention kernels
SUBMISSIONS ?=
OUT ?=

.PHONY: grade test lint setup

grade: $(READY)
	@for name in $(ASSIGNMENT); do $(BIN)/grader grade $$name submissions_example/$$name --out out/$$name || exit; done

test: $(READY)
	$(BIN)/python -m pytest

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

setup: $(READY)

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[kernels,dev]'
	@touch $@
