# Rebuilds the bundled emphasis models. DATA is a folder that holds semeval2020/ and cad21/.
# Each step is kept in WORK, so the same command goes on after a stop. Remove one to make it again.
WORK ?= build/model
FORTUNES ?= /usr/share/games/fortunes
WORDNET ?= /usr/share/wordnet
EMPHASIS_BUNDLED = src/phraselight/emphasis/bundled
SHORT = "$(DATA)/semeval2020/train.txt" data/emphasis/train
SLIDES = "$(DATA)/cad21/train-p1.txt" "$(DATA)/cad21/train-p2.txt"
SAYINGS = --unlabelled "$(FORTUNES)" --exclude "$(DATA)/semeval2020/dev.txt"
TEACHERS = $(WORK)/quotes $(WORK)/roberta
DISTIL = $(BIN)/phraselight train --recipe distil $(TEACHERS:%=--teacher %) -o $(@D) $(SHORT)

.PHONY: model model-multilingual emphasis-data

model: $(WORK)/english/model.json
	cp $(<D)/* $(EMPHASIS_BUNDLED)/

model-multilingual: $(WORK)/multilingual/model.json
	mkdir -p $(EMPHASIS_BUNDLED)/multilingual
	cp $(<D)/* $(EMPHASIS_BUNDLED)/multilingual/

# A last, gentle pass over the labels alone sharpens what the teachers' mean has blurred.
# It leaves out the slides, whose votes are too noisy for that.
$(WORK)/english/model.json: | $(WORK)/student/model.json
	$(BIN)/phraselight train $(SHORT) -o $(@D) --start-from $(WORK)/student \
		--epochs 1 --learning-rate 5e-5

$(WORK)/student/model.json: | emphasis-data $(TEACHERS:%=%/model.json)
	$(DISTIL) $(SLIDES) --start-from $(WORK)/quotes $(SAYINGS) --unlabelled "$(WORDNET)" \
		--unlabelled-limit 5000 --variants 2 --epochs 3 --learning-rate 2.5e-4

# English comes first, so that a model can rank the unmarked words of the other languages' lines.
$(WORK)/unpruned/model.json: | emphasis-data $(TEACHERS:%=%/model.json)
	$(DISTIL) --shared-vocabulary --float32 $(SAYINGS) \
		--unlabelled-limit 2500 --variants 1 --epochs 2 --learning-rate 2e-4

$(WORK)/multilingual/model.json: | $(WORK)/unpruned/model.json
	$(DISTIL) data/emphasis/languages --shared-vocabulary --start-from $(WORK)/unpruned \
		--teacher $(WORK)/unpruned --prune 0.4375 $(SAYINGS) --unlabelled-limit 2500 \
		--variants 1 --epochs 2 --learning-rate 1.5e-4

$(WORK)/roberta/model.json: | emphasis-data
	$(BIN)/phraselight train $(SHORT) -o $(@D) --base FacebookAI/roberta-base --float32 --epochs 3

# The model of quotes and slides that 414ea0b bundled. That commit's own `make model` trains it.
$(WORK)/quotes/model.json:
	mkdir -p $(@D)
	git archive 414ea0b:$(EMPHASIS_BUNDLED) | tar -x -C $(@D)

emphasis-data: $(READY)
	@test -d "$(DATA)" || { echo "Name the data folder: make model DATA=FOLDER" >&2; exit 2; }
	@test -d "$(FORTUNES)" -a -d "$(WORDNET)" || \
		{ echo "Install fortunes and wordnet-base, or set FORTUNES and WORDNET." >&2; exit 2; }
