# `make help` lists the targets. DATA is the folder of data sets that docs/models.md describes.
SCALE ?= cpu
DATA ?= $(if $(filter smoke,$(SCALE)),examples/paper,../shared/data)
PYTHON ?= python3
WORK ?= work

SHELL := bash
.SHELLFLAGS := -eu -o pipefail -c
.DELETE_ON_ERROR:
.PHONY: help setup demo test lint manual screenshot parser generator heads model paper accuracy \
    untrained calibration bench

READY := .venv/.ready
PY := $(CURDIR)/.venv/bin/python
ASSETS := $(CURDIR)/factcheck/assets

help:  ## list these targets
	@sed -n 's/^\([a-z]*\):.*## /\1\t/p' Makefile | expand -t 12

setup: $(READY)  ## build .venv

$(READY): setup.cfg constraints.txt
	$(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet -c constraints.txt -e '.[dev]'
	$(PY) -m compileall -q factcheck  # as pip does for a package that is not editable
	touch $@

demo: $(READY)  ## check a few examples and draw the result
	@bin/fc-score --format text examples/summaries.jsonl

test: $(READY)  ## run the tests
	$(PY) -m pytest -q

lint: $(READY)  ## run ruff and mypy
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy

manual: $(READY)  ## rewrite man/ and docs/commands.md from each command's --help
	$(PY) -m recipes.manual

screenshot: $(READY)  ## retake the README's picture of the inspector
	bin/fc-attn examples/games.jsonl | $(PY) -m recipes.screenshot > docs/inspector.svg

# The parser. Each step marks its end, since Stanza saves models while it is still training.

PARSER_STEP = cd $(WORK)/parser && OMP_NUM_THREADS=1 PYTHONPATH=$(CURDIR) $(PY) -m recipes.parser

$(WORK)/parser/prepare.done: | $(READY)
	mkdir -p $(@D)
	$(PARSER_STEP) prepare $(abspath $(DATA))/ud
	touch $@

$(WORK)/parser/%.done: $(WORK)/parser/prepare.done
	$(PARSER_STEP) $*
	touch $@

$(WORK)/parser/depparse.done: $(WORK)/parser/pos.done

parser: $(addprefix $(WORK)/parser/,tokenize.done pos.done depparse.done)  ## rebuild the shipped parser
	$(PARSER_STEP) pack $(ASSETS)/parser

# The generator.

$(WORK)/generator: | $(READY)
	$(PY) -m recipes.generator $(DATA) $@.partial
	mv $@.partial $@

generator: $(WORK)/generator  ## rebuild the shipped generator for fusion and paraphrase
	cp $</adapter_{config.json,model.safetensors} $(ASSETS)/generator/

heads: $(READY)  ## measure which attention heads to read, and what a fine-tune changes
	$(PY) -m recipes.heads $(DATA) google/flan-t5-small
	$(PY) -m recipes.heads $(DATA) google/flan-t5-base
	$(PY) -m recipes.heads $(DATA) google/flan-t5-small --tune $(WORK)/writer

# The checker: two teachers, then the model that learns from them. Each file takes its name only
# once it is whole.

LARGE := MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli
DEV := $(patsubst %,$(WORK)/dev/%.jsonl,k2020 aggrefact-cnndm aggrefact-xsum ragtruth-summary)
FUSED := $(patsubst %,$(WORK)/paper/cpu/data/fusion/%.jsonl,$(shell seq 12))
GENERATED := $(FUSED) $(patsubst %,$(WORK)/paper/cpu/data/para/%.jsonl,1 2)
HUMAN := $(WORK)/labelled.phrases.jsonl $(WORK)/pronouns.phrases.jsonl
TWINS := $(WORK)/synthetic.phrases.jsonl
TRAIN := bin/fc-train $(addprefix --dev ,$(DEV)) --evaluations 1 --resume

whole = > $@.partial && mv $@.partial $@
percent = <(awk 'NR % 100 < $1' $2)

$(DEV): $(WORK)/dev/%.jsonl: | $(READY)
	mkdir -p $(@D)
	gzip -cd $(DATA)/dev/$*.jsonl.gz $(whole)

$(GENERATED) &: | $(READY)
	$(MAKE) -f paper.mk SCALE=cpu DATA=$(DATA) WORK=$(WORK) PY=$(PY) $(GENERATED)

$(patsubst %,$(WORK)/%.jsonl,labelled synthetic pronouns): $(WORK)/%.jsonl: | $(DEV)
	$(PY) -m recipes.$* $(DATA) $(whole)

$(WORK)/written.jsonl: | $(DEV)
	$(PY) -m recipes.synthetic --written --claims 5500 $(DATA) $(whole)

$(WORK)/unlabelled.phrases.jsonl: $(GENERATED)
	$(PY) -m recipes.unlabelled $(DATA) $^ | bin/fc-parse | bin/fc-phrases $(whole)

$(WORK)/%.phrases.jsonl: $(WORK)/%.jsonl
	bin/fc-parse $< | bin/fc-arclabel | bin/fc-phrases $(whole)

$(WORK)/large.log: $(HUMAN) $(TWINS) $(WORK)/written.phrases.jsonl $(FUSED) $(DEV)
	$(TRAIN) $(HUMAN) $(WORK)/written.phrases.jsonl $(call percent,45,$(TWINS)) \
	    $(call percent,50,$(FUSED)) --encoder $(LARGE) --lora-rank 8 --lora-layers 24 \
	    --learning-rate 2e-4 --batch-size 32 -o $(WORK)/large $(whole)

$(WORK)/base.log: $(HUMAN) $(TWINS) $(DEV)
	$(TRAIN) $(HUMAN) $(call percent,60,$(TWINS)) --batch-size 32 -o $(WORK)/base $(whole)

model: $(WORK)/large.log $(WORK)/base.log $(WORK)/unlabelled.phrases.jsonl  ## rebuild the shipped checker
	$(TRAIN) $(HUMAN) $(WORK)/unlabelled.phrases.jsonl $(call percent,25,$(TWINS)) \
	    --teacher $(WORK)/large --teacher $(WORK)/base --batch-size 48 -o $(WORK)/sumphrase
	rm -f $(ASSETS)/checker/*.safetensors
	cp $(WORK)/sumphrase/{model.json,weights-*.safetensors} $(ASSETS)/checker/

$(WORK)/untrained: $(DEV)
	$(PY) -m recipes.untrained $@.partial $^
	mv $@.partial $@

# Measurements.

paper: $(READY)  ## build the paper's tables; SCALE is smoke, cpu or full
	@$(MAKE) --no-print-directory -f paper.mk SCALE=$(SCALE) DATA=$(DATA) WORK=$(WORK) PY=$(PY)
	@cat $(WORK)/paper/$(SCALE)/tables.md

TEST_SETS ?= k2020 reranking aggrefact-cnndm aggrefact-xsum cliff ragtruth-summary \
    ragtruth-data

accuracy: $(READY)  ## measure the parser and the checker on the test sets
	$(PY) -m benchmarks.parser $(DATA)/ud
	@for set in $(TEST_SETS); do \
	    printf '\n%s\n' $$set; bin/fc-score $(SCORE_OPTIONS) $(DATA)/test/$$set.jsonl.gz \
	        | bin/fc-eval --format text; \
	done
	@for rule in attention combined; do \
	    printf '\ndev/basketball, --rule %s\n' $$rule; \
	    bin/fc-attn --rule $$rule $(DATA)/dev/basketball.jsonl.gz | bin/fc-eval --format text; \
	done

untrained: $(WORK)/untrained  ## the same for the encoder as it is published
	@$(MAKE) --no-print-directory accuracy SCORE_OPTIONS='--model $<'

calibration: $(DEV)  ## redraw docs/reliability.svg from the dev sets
	bin/fc-score --brief $^ > $(WORK)/dev/checked.jsonl
	$(PY) -m recipes.reliability $(WORK)/dev/checked.jsonl -o docs/reliability.svg

bench: $(READY)  ## time every command beside the baselines
	$(PY) -m benchmarks.speed $(DATA)
