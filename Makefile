# Every target sets up what it needs in .venv.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet
# It runs on the node that is on PATH. The variable stops it asking PyPI for a newer version.
PYRIGHT := PYRIGHT_PYTHON_IGNORE_WARNINGS=1 $(BIN)/pyright --pythonpath $(BIN)/python

.PHONY: demo test properties mutants lint docs schema web bench package

demo: .venv/.library
	$(BIN)/python examples/quickstart.py

# The tests start Python many times, so the library is compiled once, first.
test: .venv/.test
	$(BIN)/python -m compileall -q src
	$(BIN)/python -m pytest -n auto --maxprocesses 4 --dist loadfile

# Neither of these is part of CI. See tests/properties/README.md.
properties: .venv/.test
	$(BIN)/python -m pytest tests/properties -n auto --hypothesis-profile=long

mutants: .venv/.test .venv/.mutants
	$(BIN)/python tools/mutants.py $(ONLY)

lint: .venv/.test .venv/.lint .venv/.docs
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(PYRIGHT) examples src/trickrules/games tests/typed_*.py
	$(BIN)/lint-imports

docs: .venv/.docs
	NO_MKDOCS_2_WARNING=1 $(BIN)/mkdocs build --strict

schema: .venv/.library
	$(BIN)/python tools/schema.py

web: .venv/.library
	$(INSTALL) --editable ".[web]"
	$(BIN)/trickrules web

bench: .venv/.test .venv/.bench
	for name in speed records simulation dds bots calls bridge_games studies rl web; do $(BIN)/python -m benchmarks.$$name || exit; done

package: .venv/.package
	PATH="$(CURDIR)/$(BIN):$$PATH" bash .ci/package

.venv/.library: pyproject.toml
	$(PYTHON) -m venv .venv
	$(INSTALL) "pip>=25.1"
	$(INSTALL) --editable .
	touch $@

.venv/.test: .venv/.library examples/plugin/pyproject.toml
	$(INSTALL) --group test --editable ".[cli,rl,study,testing,web]" --editable examples/plugin
	$(INSTALL) --only-binary open-spiel,endplay --group peer || echo "No peers here: their tests will skip."
	touch $@

.venv/.%: .venv/.library
	$(INSTALL) --group $*
	touch $@
