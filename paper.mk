# The SumPhrase paper's tables, from documents. Run it as `make paper`; see docs/paper.md.
# Every file takes its name only once it is whole, so a stopped run goes on where it was.

SHELL := bash
.SHELLFLAGS := -eu -o pipefail -c
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:

OUT := $(WORK)/paper/$(SCALE)
whole = > $@.partial && mv $@.partial $@

# The corpus is dealt into SHARDS parts. OP_SHARDS says how many of them each kind of data uses.
# BUDGET is for every run but `default`. The runs that decide the paper's claims get CLAIM_SEEDS.
ifeq ($(SCALE),smoke)
SHARDS := 1
ENCODER ?= cross-encoder/ms-marco-MiniLM-L6-v2
BUDGET ?= --steps 2 --batch-size 4 --evaluations 1 --lora-layers 1
DEFAULT_BUDGET ?= $(BUDGET)
else ifeq ($(SCALE),cpu)
SHARDS := 12
para_SHARDS := 2
comp_SHARDS := 3
ref_SHARDS := 3
factcc_SHARDS := 1
rules_SHARDS := 1
ENCODER ?= cross-encoder/ms-marco-MiniLM-L6-v2
BUDGET ?= --full --steps 320 --batch-size 10 --learning-rate 1e-4 --evaluations 1
DEFAULT_BUDGET ?= --steps 640 --evaluations 2 --lower-case 0.3
else ifeq ($(SCALE),full)
SHARDS := 100
ENCODER ?= $(OUT)/electra-base
BUDGET ?= --full --epochs 3 --batch-size 10 --learning-rate 3e-5 --evaluations 9 --evidence first
DEFAULT_BUDGET ?= --evaluations 9 --lower-case 0.3
OTHER_EVIDENCE := selected
SEEDS ?= 0 1 2
JOBS ?= 1
else
$(error SCALE must be smoke, cpu or full)
endif
OTHER_EVIDENCE ?= first
SEEDS ?= 0
CLAIM_SEEDS ?= $(SEEDS)

# On a CPU, a job for each core is faster than one job on all of them.
JOBS ?= 2
MAKEFLAGS += --jobs=$(JOBS)
export OMP_NUM_THREADS ?= $(shell echo $$(( ($$(getconf _NPROCESSORS_ONLN) + $(JOBS) - 1) / $(JOBS) )))

data_set = $(or $(firstword $(wildcard $(addprefix $(DATA)/$1.,jsonl.gz jsonl json))),\
    $(error $(DATA)/$1.jsonl.gz, .jsonl or .json is missing; docs/paper.md says where to get it))
CORPUS := $(call data_set,corpus/cnndm)
DEV := $(call data_set,dev/k2020)
K2020 := $(call data_set,test/k2020)
RERANKING := $(call data_set,test/reranking)

# A run is named DATA-VARIANT, where DATA joins kinds of data with +.
ALL := fusion+comp+para+ref
CLAIM_RUNS := $(ALL)-multi $(ALL)-phrase $(ALL)-arc $(ALL)-average fusion-phrase para-phrase
OTHER_RUNS := $(ALL)-$(OTHER_EVIDENCE) $(ALL)-sentence factcc-sentence factcc-arc para-arc \
    $(addsuffix -phrase,comp fusion+comp fusion+para fusion+comp+para fusion+ref para+comp para+ref)
DEFAULT_RUN := $(ALL)+factcc+rules-default

seeded = $(foreach seed,$2,$(addsuffix .$(seed),$1))
RUNS := $(call seeded,$(DEFAULT_RUN) $(OTHER_RUNS),$(SEEDS)) $(call seeded,$(CLAIM_RUNS),$(CLAIM_SEEDS))
LOCATING := $(call seeded,$(DEFAULT_RUN) $(ALL)-multi $(ALL)-$(OTHER_EVIDENCE),$(SEEDS))

PAPER := --encoder $(ENCODER) $(BUDGET) --sentence-weight 0 --plain-calibration
phrase_OPTIONS := $(PAPER) --alpha 0
multi_OPTIONS := $(PAPER) --alpha 0.5
arc_OPTIONS := $(phrase_OPTIONS) --units arc
sentence_OPTIONS := $(phrase_OPTIONS) --units sentence
average_OPTIONS := $(phrase_OPTIONS) --pooling average
$(OTHER_EVIDENCE)_OPTIONS := $(multi_OPTIONS) --evidence $(OTHER_EVIDENCE)
default_OPTIONS := $(DEFAULT_BUDGET) --plain-calibration

factcc_OPS := copy entity number pronoun negation
rules_OPS := splice no-support
GENERATE := $(if $(GENERATOR),--generator $(GENERATOR))

shards = $(foreach kind,$1,$(patsubst %,$(OUT)/data/$(kind)/%.jsonl,\
    $(shell seq $(or $($(kind)_SHARDS),$(SHARDS)))))
part = $(word $2,$(subst -, ,$(basename $1)))
EXAMPLES := $(call shards,fusion para comp ref factcc rules)

$(OUT)/tables.md: $(RUNS:%=$(OUT)/scored/%.jsonl) $(LOCATING:%=$(OUT)/located/%.jsonl) \
        $(EXAMPLES) recipes/paper.py recipes/published.py
	$(PY) -m recipes.paper $(filter %.jsonl,$^) $(whole)

.PHONY: data
data: $(EXAMPLES)

$(OUT)/selected/%.jsonl: $(CORPUS)
	@mkdir -p $(@D)
	gzip -cdf $< | awk 'NR % $(SHARDS) == $* - 1' | bin/fc-select $(whole)

$(OUT)/data/%.jsonl: $(OUT)/selected/$$(*F).jsonl
	@mkdir -p $(@D)
	bin/fc-generate $(GENERATE) $(addprefix --op ,$(or $($(*D)_OPS),$(*D))) $< \
	    | bin/fc-parse | bin/fc-arclabel | bin/fc-phrases $(whole)

$(OUT)/models/%.log: $$(call shards,$$(subst +, ,$$(call part,$$*,1))) $(DEV) \
        | $(filter $(OUT)/%,$(ENCODER))
	@mkdir -p $(@D)
	@bin/fc-train $(filter $(OUT)/%,$^) --dev $(DEV) $($(call part,$*,2)_OPTIONS) \
	    --seed $(subst .,,$(suffix $*)) --resume -o $(basename $@) >> $@.partial
	mv $@.partial $@

$(OUT)/scored/%.jsonl: $(OUT)/models/%.log $(K2020) $(RERANKING)
	@mkdir -p $(@D)
	bin/fc-score --brief --model $(basename $<) $(K2020) $(RERANKING) $(whole)

$(OUT)/located/%.jsonl: $(OUT)/models/%.log $(OUT)/articles.jsonl
	@mkdir -p $(@D)
	bin/fc-score --brief --model $(basename $<) --source-field article $(OUT)/articles.jsonl $(whole)

$(OUT)/articles.jsonl: $(RERANKING)
	@mkdir -p $(@D)
	$(PY) -m recipes.articles $< $(wildcard $(DATA)/test/cnndm.jsonl*) $(whole)

# ELECTRA is published as a pickle, which fc-train does not open.
$(OUT)/electra-base:
	$(PY) -c "import transformers as t; [kind.from_pretrained('google/electra-base-discriminator')\
	    .save_pretrained('$@.partial') for kind in (t.AutoModel, t.AutoTokenizer)]"
	mv $@.partial $@
