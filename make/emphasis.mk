# Rebuilds the bundled model. DATA is a folder that holds semeval2020/ and cad21/.
# Each step is kept in WORK, so the same command goes on after a stop.
WORK ?= build/model
FORTUNES ?= /usr/share/games/fortunes
WORDNET ?= /usr/share/wordnet
SHORT = "$(DATA)/semeval2020/train.txt"
SLIDES = "$(DATA)/cad21/train-p1.txt" "$(DATA)/cad21/train-p2.txt"
TRAIN = $(BIN)/phraselight train

.PHONY: model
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
