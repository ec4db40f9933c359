# Needs only Python 3.11 or later. To choose one: make book PYTHON=python3.12
PYTHON ?= python3
BIN := .venv/bin
WEB := linbook/site/web

# Given this way, the tested versions also hold for the tools that build the package.
INSTALL := PIP_CONSTRAINT=constraints.txt PIP_BUILD_CONSTRAINT=constraints.txt \
	$(BIN)/python -m pip install --quiet --disable-pip-version-check

# Installing also bundles the web sources, so an edit to one calls for it again.
INPUTS := pyproject.toml constraints.txt $(WEB)/build.mjs $(WEB)/package.json \
	$(WEB)/package-lock.json $(shell find $(WEB)/src $(WEB)/styles)

.PHONY: book pdf serve test lint webr clean

book: .venv/installed
	$(BIN)/linbook build

pdf: .venv/installed
	$(BIN)/linbook build --pdf

serve: .venv/installed
	$(BIN)/linbook serve

test: .venv/installed
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile -rfEs

lint: .venv/linters
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	PATH="$(CURDIR)/$(BIN):$$PATH" npm --prefix $(WEB) run check

# R for the page, for LINBOOK_WEBR=.venv/webr. Installing leaves it out, for its size.
webr: .venv/linters
	rm -rf .venv/webr && mkdir .venv/webr
	export PATH="$(CURDIR)/$(BIN):$$PATH" && cd .venv/webr && npm pack --silent \
		"webr@$$(node -p 'require("../../$(WEB)/package.json").peerDependencies.webr')"
	tar -xzf .venv/webr/*.tgz -C .venv/webr --strip-components=1

clean:
	rm -rf _build

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed.")'
	$(PYTHON) -m venv .venv || (rm -rf .venv && false)

.venv/installed: .venv/pyvenv.cfg $(INPUTS)
	@echo "Setting up .venv. The first time takes a few minutes."
	$(INSTALL) --editable ".[book,test]"
	@touch $@

.venv/linters: .venv/installed
	$(INSTALL) --editable ".[lint]"
	@touch $< $@
