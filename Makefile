PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt $(PIP_FLAGS)

.PHONY: run light test test-light setup larder

run: $(VENV)/.installed  ## Run the pipeline on the starter set, then ask the shipped larder.
	$(BIN)/python -m pipelines.full --out runs/demo
	@echo
	$(BIN)/mirepoix suggest apple chocolate --mode classic --top 5 --run larder
	@echo
	$(BIN)/mirepoix substitute egg --recipe flour --recipe sugar --recipe "baking powder" --diet vegan --top 2 --run larder
	@echo
	@echo "To have the mirepoix command in this shell: . $(BIN)/activate"

light: $(BIN)/python  ## Install only what answering, the page and MCP need.
	$(INSTALL) --no-compile --requirement requirements-light.txt
	$(INSTALL) --no-deps --editable .
	@echo "To have the mirepoix command in this shell: . $(BIN)/activate"

test: $(VENV)/.installed-dev  ## Lint, check types and imports, and run the tests.
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n 2

test-light:  ## Make the light install in a folder of its own, and try it.
	$(MAKE) light VENV=.venv-light
	.venv-light/bin/python tests/light_install.py

larder: $(VENV)/.installed  ## Train the larder again, and replace the shipped pack.
	$(BIN)/mirepoix full --dataset larder
	$(BIN)/mirepoix pack --run runs/larder --out runs/larder-pack
	rm -rf data/larder && cp -R runs/larder-pack data/larder

setup: $(VENV)/.installed  ## Only install.

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Mirepoix needs Python 3.11 or newer: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

# torch goes first and alone, so that a build of it that is already there, or that pip is set up to prefer, is kept.
$(VENV)/.installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into $(VENV). The first time takes a few minutes."
	$(INSTALL) $$(grep '^torch==' constraints.txt)
	$(INSTALL) --editable .
	@touch $@

$(VENV)/.installed-dev: $(VENV)/.installed
	$(INSTALL) --editable '.[bert,postgres,dev]'
	@touch $@
