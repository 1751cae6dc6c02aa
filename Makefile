# Each target sets up .venv first. Pass more to Snakemake with: make run ARGS="--config preset=laptop"
PYTHON ?= python3
CORES ?= all
WORKERS ?= 2
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: run test test-slow test-slurm bench lint format install

run: $(INSTALLED)
	$(BIN)/snakemake --cores $(CORES) results/tables.md results/report.html $(ARGS)

test: lint .venv/spacy.json
	$(BIN)/pytest -n $(WORKERS)

test-slow: .venv/spacy.json
	$(BIN)/pytest -n $(WORKERS) -m slow

# Needs root and Debian's SLURM packages; see tests/cluster/slurm.sh.
test-slurm: .venv/spacy.json
	$(BIN)/pytest -m slurm

# On the real corpora: make bench ARGS="--data-dir DIR"
bench: $(INSTALLED)
	$(BIN)/python -m benchmarks $(ARGS)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/snakefmt --check Snakefile workflow

format: $(INSTALLED)
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(BIN)/snakefmt Snakefile workflow

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

# spaCy's model is fetched beforehand, so that the tests need no host but the model hub.
.venv/spacy.json: $(INSTALLED)
	$(BIN)/python -m seamline.steps.fetch_parser --pipeline spacy --output $@
