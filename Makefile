PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready
DATA ?= $(PHRASELIGHT_DATA)
BIOME := npx --yes @biomejs/biome@2.6.12

# The demo and the app need only the base install.
BASE := .venv/base

.PHONY: setup demo app test lint pytest

setup: $(READY)

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-compile -c constraints.txt -e ".[dev]"
	touch $(BASE) $@

$(BASE): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -e .
	touch $@

app: $(BASE)
	@$(BIN)/phraselight app

demo: $(BASE)
	@printf '\nThe words to stress:\n\n'
	@$(BIN)/phraselight emphasize -i examples/quotes.txt
	@printf '\nPhrases, sorted into groups:\n\n'
	@$(BIN)/phraselight group examples/answers.csv --column Answer --other -o demo-output/groups.csv \
		--report demo-output/groups.html
	@$(BIN)/phraselight card "Small steps still move you forward." -o demo-output/card.png
	@printf '\nOpen card.png, groups.html and groups.csv in demo-output/.\n'

test: lint pytest

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	$(BIOME) check --error-on-warnings

# Setup compiles nothing, so the tests' many processes keep what the first of them compiles.
pytest: export PYTHONDONTWRITEBYTECODE =
pytest: $(READY)
	OMP_NUM_THREADS=1 $(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal

# The targets that rebuild the bundled models.
include make/*.mk
