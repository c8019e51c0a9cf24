PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: demo test firefox lint bench rush catalogue

demo: .venv/installed
	$(BIN)/lossquiz demo --port $(PORT)

test: .venv/installed-dev .venv-edx/installed
	$(BIN)/python -m pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

firefox: .venv/installed-dev
	$(INSTALL) --editable '.[firefox]'
	$(BIN)/python -m pytest tests/firefox/test_firefox.py

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	LOSSQUIZ_DATA=.mypy_cache/data $(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks.cycle
	$(BIN)/python -m benchmarks.families
	$(BIN)/python -m benchmarks.checker
	$(BIN)/python -m benchmarks.keys
	$(BIN)/python -m benchmarks.vectors
	$(BIN)/python -m benchmarks.working
	$(BIN)/python -m benchmarks.deployment
	$(BIN)/python -m benchmarks.scaling
	$(BIN)/python -m benchmarks.course
	$(BIN)/python -m benchmarks.marking
	$(BIN)/python -m benchmarks.marking --scaled
	$(BIN)/python -m benchmarks.fairness
	$(BIN)/python -m benchmarks.explorer

rush: .venv/installed-dev .venv-locust/installed
	$(BIN)/python -m benchmarks.rush .venv-locust/bin/locust $(RUSH)

catalogue: .venv/installed
	$(BIN)/lossquiz families --markdown > docs/catalogue.md

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(INSTALL) --editable '.[dev]'
	touch $@

# Open edX's LTI platform, which the tests run as a process of its own. It is AGPL, and no part of the product.
.venv-edx/installed: tests/lti/open_edx/requirements.txt
	$(PYTHON) -m venv .venv-edx
	.venv-edx/bin/python -m pip install --quiet --disable-pip-version-check --requirement $<
	touch $@

.venv-locust/installed: benchmarks/rush/requirements.txt
	$(PYTHON) -m venv .venv-locust
	.venv-locust/bin/python -m pip install --quiet --disable-pip-version-check --requirement $<
	touch $@
