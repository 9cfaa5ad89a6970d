PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready
DATA ?= $(PHRASELIGHT_DATA)

.PHONY: setup demo test model

setup: $(READY)

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -c constraints.txt -e ".[dev]"
	touch $@

demo: $(READY)
	@printf '\nThe words to stress:\n\n'
	@$(BIN)/phraselight emphasize -i examples/quotes.txt
	@printf '\nPhrases, sorted into groups (the first run downloads two models, 360 MB):\n\n'
	@$(BIN)/phraselight group examples/things.txt -o demo-output/groups.csv \
		--report demo-output/groups.html
	@$(BIN)/phraselight card "Small steps still move you forward." -o demo-output/card.png
	@printf '\nOpen card.png, groups.html and groups.csv in demo-output/.\n'

test: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	$(BIN)/pytest

# Rebuilds the bundled model. DATA is a folder that holds semeval2020/ and cad21/.
# Each step is kept in WORK, so the same command goes on after a stop.
WORK ?= build/model
FORTUNES ?= /usr/share/games/fortunes
WORDNET ?= /usr/share/wordnet
SHORT = "$(DATA)/semeval2020/train.txt"
SLIDES = "$(DATA)/cad21/train-p1.txt" "$(DATA)/cad21/train-p2.txt"
TRAIN = $(BIN)/phraselight train

model: $(READY)
	@test -d "$(DATA)" || { echo "Name the data folder: make model DATA=FOLDER" >&2; exit 2; }
	@test -d "$(FORTUNES)" -a -d "$(WORDNET)" || \
		{ echo "Install fortunes and wordnet-base, or set FORTUNES and WORDNET." >&2; exit 2; }
	test -d $(WORK)/teachers/roberta || $(TRAIN) $(SHORT) -o $(WORK)/teachers/roberta \
		--base FacebookAI/roberta-base --float32 --epochs 4
	test -d $(WORK)/teachers/mpnet || $(TRAIN) $(SHORT) -o $(WORK)/teachers/mpnet \
		--base sentence-transformers/all-mpnet-base-v2 --float32 --epochs 4
	test -d $(WORK)/teachers/large || $(TRAIN) $(SHORT) -o $(WORK)/teachers/large \
		--base FacebookAI/roberta-large --float32 --epochs 3
	test -d $(WORK)/slides || $(TRAIN) $(SLIDES) -o $(WORK)/slides \
		--base FacebookAI/roberta-base --float32 --epochs 2
	test -d $(WORK)/first || $(TRAIN) $(SHORT) $(SLIDES) -o $(WORK)/first --epochs 3
	$(TRAIN) $(SHORT) $(SLIDES) -o $(WORK)/student --recipe distil --epochs 3 \
		--start-from $(WORK)/first --prune 0.625 \
		--teacher $(WORK)/teachers/large --teacher $(WORK)/teachers/roberta \
		--teacher $(WORK)/teachers/mpnet --teacher $(WORK)/slides \
		--unlabelled "$(FORTUNES)" --unlabelled "$(WORDNET)" --unlabelled-limit 3500 \
		--exclude "$(DATA)/semeval2020/dev.txt"
	cp $(WORK)/student/* src/phraselight/emphasis/bundled/
