PYTHON ?= python3
BIN := .venv/bin
NODE_BIN := "$(CURDIR)/tests/node_modules/.bin"
STAGE ?= prod
CHECKS ?= stop
CDK := aws-cdk@2.1149.0
UV := uv==0.13.15
INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python --constraint requirements.lock

export AWS_EC2_METADATA_DISABLED := true
export CDK_DISABLE_CLI_TELEMETRY := true
unexport PYTHONDONTWRITEBYTECODE

# Each of these must reach 95% coverage by itself.
CRITICAL := 'shared/store/*' functions/http/tokens.py functions/http/owner.py \
	shared/business/journey.py shared/builder/starting.py shared/builder/stages.py \
	shared/chat/router.py shared/builder/review.py shared/catalog/edits.py 'shared/pricing/*'

.PHONY: run setup test lint bench chaos eval synth preflight deploy adopt template openapi lock node chromium

run: setup
	@$(BIN)/shingle serve $(ARGS)

setup: .venv/installed

test:
	$(MAKE) -j4 lint synth chromium
	$(BIN)/pytest --cov --cov-report= -q --numprocesses 3 --dist loadgroup --no-loadscope-reorder
	$(BIN)/coverage report --fail-under=80
	@for part in $(CRITICAL); do \
	  printf '%s ' "$$part"; \
	  $(BIN)/coverage report --include="$$part" --format=total --fail-under=95 || exit 1; \
	done

lint: .venv/installed-dev tests/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(NODE_BIN)/tsc --project tests/browser
	cd functions/web && $(NODE_BIN)/biome check --error-on-warnings

bench: .venv/installed-dev chromium
	$(BIN)/python -m tests.bench $(ARGS)

eval: .venv/installed-dev
	$(BIN)/python -m tests.evals $(ARGS)

chaos: .venv/installed-dev
	$(BIN)/python -m tests.chaos $(ARGS)

synth: .venv/installed-dev node
	STAGE=$(STAGE) $(BIN)/python -m infra.app
	$(BIN)/cfn-lint --ignore-checks W3005 --template cdk.out/Shingle-$(STAGE).template.json

preflight: synth
	@$(BIN)/python -m infra.deploy check --checks $(CHECKS) $(STAGE) $(SETTINGS)

adopt: synth
	@$(BIN)/python -m infra.deploy adopt $(STAGE) "$(TABLE)" "$(POOL)" "$(BUCKET)"

deploy: preflight
	npx --yes $(CDK) deploy --app cdk.out --no-notices --outputs-file build/outputs.json \
	  $(addprefix --parameters ,$(SETTINGS)) Shingle-$(STAGE)
	@$(BIN)/python -m infra.deploy finish build/outputs.json

openapi: .venv/installed
	$(BIN)/python -m functions.openapi

template: .venv/installed-dev node
	$(BIN)/python -m infra.local.synth

lock: $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --all-extras --generate-hashes \
	  --no-header --no-annotate --output-file requirements.lock pyproject.toml

node:
	@{ command -v node && command -v npm; } >/dev/null || { \
	  [ "$$(id -u)" = 0 ] && command -v apt-get >/dev/null && apt-get update && apt-get install -y nodejs npm; \
	} || { \
	  echo "The tests need Node and npm. Install them with 'sudo apt-get install nodejs npm'"; \
	  echo "or 'brew install node', and run this again."; exit 1; \
	}

# After node, because apt installs one thing at a time.
chromium: | node
	@[ -n "$$SHINGLE_CHROMIUM" ] || { command -v chromium-headless-shell || command -v chromium \
	  || command -v chromium-browser || command -v google-chrome; } >/dev/null || { \
	  [ "$$(id -u)" = 0 ] && command -v apt-get >/dev/null && apt-get update -qq \
	  && apt-get install -qq --no-install-recommends chromium-headless-shell fonts-liberation; \
	} || { \
	  echo "The browser tests need Chromium. Install it with 'sudo apt-get install chromium', or set"; \
	  echo "SHINGLE_CHROMIUM to the path of Chrome or Chromium, and run this again."; exit 1; \
	}

tests/node_modules: tests/package-lock.json | node
	cd tests && npm ci --silent --no-audit --no-fund --ignore-scripts
	@touch $@

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { \
	  echo "Shingle needs Python 3.11 or newer. Name one like this: make run PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check $(UV)

.venv/installed: pyproject.toml requirements.lock | $(BIN)/uv
	$(INSTALL) --compile-bytecode --editable .
	@touch $@

.venv/installed-dev: .venv/installed
	$(INSTALL) --editable '.[dev]'
	@touch $@
