# Rebuilds the bundled phrase encoders. The teacher's readings are kept in ENCODER_WORK.
ENCODER_WORK ?= build/encoder
WORDNET ?= /usr/share/wordnet
ENCODER_SETUP = $(BIN)/pip install --quiet -c constraints.txt -e ".[rebuild]"
ENCODER_STEP = $(BIN)/python -m phraselight.research.encoder

.PHONY: encoder vocabulary
encoder: $(READY) $(ENCODER_WORK)/labels.npz
	$(ENCODER_STEP) english $(ENCODER_WORK) data/emphasis/train
	$(ENCODER_STEP) multilingual $(ENCODER_WORK) data/emphasis/languages
	mkdir -p src/phraselight/phrases/bundled
	cp -R $(ENCODER_WORK)/english $(ENCODER_WORK)/multilingual src/phraselight/phrases/bundled/

$(ENCODER_WORK)/labels.npz: | $(READY)
	@test -d "$(WORDNET)" || { echo "Install wordnet-base, or set WORDNET." >&2; exit 2; }
	$(ENCODER_SETUP)
	$(ENCODER_STEP) label $(ENCODER_WORK) "$(WORDNET)"

# Both multilingual models rest on this table, so rebuild them after it.
vocabulary: $(READY)
	$(ENCODER_SETUP)
	$(ENCODER_STEP) vocabulary $(ENCODER_WORK)
	cp $(ENCODER_WORK)/vocabulary/* src/phraselight/runtime/bundled/
