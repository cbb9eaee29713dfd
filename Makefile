PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# A version or a path, for uv. It downloads a version that is not installed.
OLDEST_PYTHON ?= 3.11
NEWEST_PYTHON ?= 3.15
ENVS := build/envs
UV := $(ENVS)/uv/bin/uv
# Files run in the order of their names, so that the browser's long ones start first.
PYTEST_FLAGS ?= -n auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder
# Container images often set this, and then every process that a test starts parses the package anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test quick compat compat-lowest compat-newest lint wheel-check bench strain screenshots

run: $(VENV)/.run-installed
	$(BIN)/ashdeck

test: $(VENV)/.dev-installed
	$(BIN)/pytest $(PYTEST_FLAGS)

quick: $(VENV)/.dev-installed
	$(BIN)/pytest -m "not browser and not slow" --hypothesis-profile quick $(PYTEST_FLAGS)

compat: compat-lowest compat-newest

compat-lowest: PYTHON_TO_TEST = $(OLDEST_PYTHON)
compat-lowest: RESOLUTION = lowest-direct
compat-newest: PYTHON_TO_TEST = $(NEWEST_PYTHON)
compat-newest: RESOLUTION = highest
# Only what users install is pinned: the tools that test it may be of any version.
compat-lowest compat-newest: $(UV)
	$(UV) venv --clear --python $(PYTHON_TO_TEST) $(ENVS)/$@
	$(UV) pip compile --quiet --python $(ENVS)/$@ --resolution $(RESOLUTION) --extra cluster \
		pyproject.toml --output-file $(ENVS)/$@/pins.txt
	$(UV) pip install --python $(ENVS)/$@ --requirements $(ENVS)/$@/pins.txt --editable ".[test]"
	ASHDECK_CACHE="$(CURDIR)/$(ENVS)/$@/cache" $(ENVS)/$@/bin/pytest \
		-m "not browser" $(PYTEST_FLAGS)

lint: $(VENV)/.dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel-check: $(VENV)/.dev-installed
	$(BIN)/python -m scripts.check_wheel

bench: $(VENV)/.dev-installed
	$(BIN)/python -m benchmarks.run $(ONLY) $(if $(AGAINST),--against $(AGAINST))

strain: $(VENV)/.dev-installed
	$(BIN)/python -m benchmarks.strain

screenshots: $(VENV)/.dev-installed
	$(BIN)/python -m scripts.screenshots

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(UV):
	$(PYTHON) -m venv $(ENVS)/uv
	$(ENVS)/uv/bin/python -m pip install uv

$(VENV)/.run-installed: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --editable .
	touch $@

$(VENV)/.dev-installed: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --editable ".[dev,cluster]"
	touch $@ $(VENV)/.run-installed
