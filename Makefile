# Every target installs what it needs under .tools/. It takes Python 3.11 or later and make.
PYTHON ?= python3
PORT ?= 8000
# Many tests wait for a browser or a server, so one more worker than the usual two cores pays.
WORKERS ?= 3
LINTED_REGIONS := us-east-1 eu-central-1 eu-north-1 ap-southeast-3 sa-east-1

UV := .tools/uv/bin/uv
DEV := .tools/dev/bin
SAM := SAM_CLI_TELEMETRY=0 .tools/sam/bin/sam
# Only deploy, key, revoke and usage may reach AWS. Everything else gets dummy keys and an endpoint where nothing listens.
NO_AWS := AWS_EC2_METADATA_DISABLED=true AWS_ACCESS_KEY_ID=test AWS_SECRET_ACCESS_KEY=test \
	AWS_DEFAULT_REGION=us-east-1 AWS_ENDPOINT_URL=http://127.0.0.1:9
# The tests start hundreds of programs. Without bytecode, each would compile all that it imports.
WITH_BYTECODE := PYTHONDONTWRITEBYTECODE=

LAYER := PYTHONPATH=layers/matcher:functions/api .tools/layer/bin/python
SCRIPTS := SAM_OPTIONS="$$ARGS" PYTHONPATH=layers/matcher .tools/scripts/bin/python
OPENAPI := $(LAYER) -c \
	"from maycrawl_api.http import assets; print(assets.openapi().text)"

.PHONY: serve site test web lint lint-python lint-js lint-template reference bench fuzz deploy smoke key revoke usage \
	new-crawlers pins wheels clean build-MatcherLayer build-ApiFunction build-KeeperFunction

serve: .tools/layer/ready
	@$(NO_AWS) $(LAYER) scripts/serve.py --port $(PORT) $(ARGS)

# Without an API the library runs in the browser, on Pyodide from npm.
site: .tools/layer/ready $(if $(strip $(API)),,node_modules/ready)
	@$(NO_AWS) $(LAYER) scripts/static_site.py site "$$API"

# Some tests take axe-core, Pyodide and MCP's schemas from npm. Without npm they say so and skip.
test: .tools/dev/ready .tools/layer/ready .tools/peers/ready .tools/clients/ready .tools/sam/ready .tools/emulator/ready .tools/scripts/ready $(if $(shell command -v npm),node_modules/ready)
	$(WITH_BYTECODE) $(DEV)/pytest --numprocesses $(WORKERS) $(ARGS)

lint: lint-python lint-js lint-template

lint-python: .tools/dev/ready
	$(DEV)/ruff check .
	$(DEV)/ruff format --check .
	$(DEV)/mypy
	PYTHONPATH=layers/matcher:functions/api:functions/keeper $(DEV)/lint-imports --no-cache

lint-js: node_modules/ready .tools/layer/ready
	npm run --silent lint
	$(OPENAPI) | node scripts/bundle.js --check

# The bundles are committed, so that `make serve` and `make deploy` need no npm.
web: node_modules/ready .tools/layer/ready
	$(OPENAPI) | node scripts/bundle.js

# W2001 is off, because the translator puts AllowedOrigins' value in place of its name.
lint-template: .tools/sam/ready
	$(PYTHON) scripts/quiet_sam.py .tools/sam/config
	$(NO_AWS) __SAM_CLI_APP_DIR=.tools/sam/config $(SAM) validate --lint
	$(NO_AWS) .tools/sam/bin/python scripts/translate.py template.yaml >.tools/sam/translated.json
	$(NO_AWS) .tools/sam/bin/cfn-lint --ignore-checks W2001 --regions $(LINTED_REGIONS) --template .tools/sam/translated.json

reference: .tools/dev/ready
	PYTHONPATH=layers/matcher $(DEV)/python scripts/reference.py >docs/library.md

bench: .tools/dev/ready .tools/peers/ready .tools/layer/ready $(if $(shell command -v npm),node_modules/ready)
	PYTHONPATH=.:layers/matcher:functions/api:functions/keeper:scripts $(NO_AWS) $(DEV)/python -m tests.benchmarks $(ARGS)

fuzz: .tools/dev/ready
	$(UV) pip install --quiet --python $(DEV)/python --target .tools/fuzz atheris
	PYTHONPATH=.:layers/matcher:functions/api:scripts:.tools/fuzz POWERTOOLS_METRICS_DISABLED=true $(NO_AWS) \
		$(DEV)/python -W ignore -m tests.$(if $(filter slow,$(firstword $(ARGS))),slow_inputs,fuzz) $(ARGS)

deploy: .tools/sam/ready .tools/scripts/ready
	$(SAM) build
	@SAM_CLI_TELEMETRY=0 $(SCRIPTS) scripts/deploy.py .tools/sam/bin/sam

# make puts URL, KEY, NAME and the like from its command line into the scripts' environment.
smoke: .tools/layer/ready
	@$(LAYER) scripts/smoke.py "$$URL"

key revoke usage: .tools/scripts/ready
	@$(SCRIPTS) scripts/keys.py $@

new-crawlers: .tools/layer/ready
	@$(LAYER) scripts/new_crawlers.py "$$LIST"

# Hashed requirements files name no download address, as a uv.lock would.
pins: $(UV)
	for name in uv layer action peers clients scripts dev sam emulator runtime; do \
		$(UV) pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header --no-annotate \
			--constraints requirements/macos.in $(ARGS) requirements/$$name.in \
			--output-file requirements/$$name.txt || exit; \
	done

wheels: $(UV)
	$(PYTHON) scripts/wheels.py

clean:
	rm -rf .tools .aws-sam node_modules

$(UV): requirements/uv.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: set PYTHON=")'
	$(PYTHON) -m venv .tools/uv
	.tools/uv/bin/pip install --quiet --disable-pip-version-check --require-hashes -r $<
	@touch $@

# Some tools have no wheels for a newer Python, so uv finds or downloads one of these. The layer runs on any.
TOOLS_PYTHON := >=3.11,<3.14
.tools/layer/ready: TOOLS_PYTHON := .tools/uv/bin/python

.tools/%/ready: requirements/%.txt | $(UV)
	PATH="$$PWD/.tools/uv/bin:$$PATH" $(UV) venv --quiet --clear --python '$(TOOLS_PYTHON)' .tools/$*
	$(UV) pip install --quiet --python .tools/$*/bin/python --require-hashes -r $<
	@touch $@

node_modules/ready: package-lock.json
	@command -v npm >/dev/null || { echo 'This needs npm, which comes with Node.js 20 or later.' >&2; exit 1; }
	npm ci --silent --no-audit --no-fund
	@touch $@

# `sam build` calls these, with ARTIFACTS_DIR set.
build-MatcherLayer: $(UV)
	$(PYTHON) scripts/build.py layer "$(ARTIFACTS_DIR)"

build-ApiFunction: $(UV)
	$(PYTHON) scripts/build.py function "$(ARTIFACTS_DIR)"

build-KeeperFunction: $(UV)
	$(PYTHON) scripts/build.py keeper "$(ARTIFACTS_DIR)"
