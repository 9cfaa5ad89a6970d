# Rebuilds the bundled emphasis models. DATA is a folder that holds semeval2020/, cad21/ and authors/.
# Each step is kept in WORK, so the same command goes on after a stop. Remove one to make it again.
WORK ?= build/model
SHARE ?= /usr/share
EMPHASIS_BUNDLED = src/phraselight/emphasis/bundled
EMPHASIS_PACKAGES = fortunes wordnet-base postgresql-doc-15 python-django-doc python-sklearn-doc \
	python-sqlalchemy-doc
emphasis-step = $(BIN)/python -m phraselight.research.emphasis $(1) $(WORK) "$(DATA)" "$(SHARE)"

.PHONY: model model-multilingual emphasis-data

model: $(WORK)/english/model.json
	cp $(<D)/* $(EMPHASIS_BUNDLED)/

model-multilingual: $(WORK)/multilingual/model.json
	cp $(<D)/* $(EMPHASIS_BUNDLED)/multilingual/

emphasis-models = $(foreach name,$(1),$(WORK)/$(name)/model.json)

$(call emphasis-models,english): | $(call emphasis-models,first second)
$(call emphasis-models,first): | $(call emphasis-models,shallow)
$(call emphasis-models,shallow second multilingual): | $(WORK)/english.json
$(call emphasis-models,prose votes): | emphasis-data
$(call emphasis-models,english first second shallow multilingual prose votes):
	$(call emphasis-step,$(notdir $(@D)))

$(WORK)/english.json: | $(call emphasis-models,quotes talk prose votes)
	$(BIN)/pip install --quiet -c constraints.txt -e ".[rebuild]"
	$(BIN)/python -m spacy download en_core_web_sm
	$(call emphasis-step,english-lessons)

# The other teachers are what two earlier commits bundled. Their own `make model` trains them.
$(WORK)/quotes/model.json: COMMIT = 414ea0b
$(WORK)/talk/model.json: COMMIT = 07eb6d9
$(WORK)/quotes/model.json $(WORK)/talk/model.json:
	mkdir -p $(@D)
	git archive $(COMMIT):$(EMPHASIS_BUNDLED) | tar -x -C $(@D)

emphasis-data: $(READY)
	@test -d "$(DATA)" || { echo "Name the data folder: make model DATA=FOLDER" >&2; exit 2; }
	@for package in $(EMPHASIS_PACKAGES); do test -d "$(SHARE)/doc/$$package" || \
		{ echo "Install Debian's $$package, or unpack it and set SHARE." >&2; exit 2; }; done
