# `make run` and `make test` install whatever they lack. See README.md for the plain uv commands.
PYTHON ?= python3
UV := $(shell command -v uv 2>/dev/null || echo .tools/bin/uv)
RUN := $(UV) run --quiet
INSTALL := sh packaging/system-packages.sh
CHECKS := tests/packaging
SMOKE := $(CHECKS)/check_commands.py $(CHECKS)/check_window.py
# Outside the checkout, where nothing can be found by accident.
WHEEL_ENV := $(or $(TMPDIR),/tmp)/covenant-wheel-$(shell pwd | cksum | cut -d' ' -f1)

.PHONY: run test lint bench lock package smoke wheel check-wheel check-debian check-windows check-current-qt start-time run-packages test-packages browser

run: $(UV) run-packages
	$(UV) run --no-dev covenant $(ARGS)

test: $(UV) test-packages browser
	$(UV) run pytest -n 2 $(ARGS)

lint: $(UV) node_modules
	@$(INSTALL) lint
	$(RUN) ruff check . packaging/covenant.spec
	$(RUN) ruff format --check . packaging/covenant.spec
	$(RUN) mypy
	$(RUN) mypy packaging
	$(RUN) lint-imports
	npm run --silent lint
	shellcheck .ci/run packaging/*.sh

bench: $(UV) test-packages
	$(RUN) python -m tests.benchmarks.run $(ARGS)

# docs/releasing.md describes the targets from here to start-time.
package: $(UV)
	@$(INSTALL) run package
	$(RUN) python packaging/make_package.py $(ARGS)

smoke: $(UV) test-packages
	@$(INSTALL) check-deb
	COVENANT_SUBJECT=dist/covenant/covenant $(RUN) pytest $(SMOKE)
	COVENANT_SUBJECT=$$(ls dist/*.deb) $(RUN) pytest $(CHECKS)/check_dist.py

check-debian: $(UV) test-packages
	@$(INSTALL) clean-debian
	COVENANT_SUBJECT=$$(ls dist/*.deb) $(RUN) pytest --timeout=1200 $(SMOKE) $(CHECKS)/check_debian.py $(ARGS)

check-windows: $(UV) test-packages
	@$(INSTALL) clean-debian node
	$(RUN) python -m tests.packaging.on_windows $(ARGS)

check-current-qt: $(UV)
	@$(INSTALL) clean-debian
	$(RUN) python -m tests.packaging.on_current_qt $(ARGS)

wheel: $(UV)
	$(UV) build --quiet --clear --out-dir build/wheel
	$(UV) venv --quiet --clear --python "$$($(UV) python find)" "$(WHEEL_ENV)"
	$(UV) pip install --quiet --compile-bytecode --python "$(WHEEL_ENV)" build/wheel/*.whl

check-wheel: wheel test-packages
	COVENANT_SUBJECT="$(WHEEL_ENV)/bin/covenant" $(RUN) pytest $(SMOKE)
	rm -r "$(WHEEL_ENV)"

start-time: wheel run-packages
	$(RUN) python -m tests.packaging.start_time dist/covenant/covenant "$(WHEEL_ENV)/bin/covenant"
	rm -r "$(WHEEL_ENV)"

# Move every pinned version in pyproject.toml to the newest that fits.
lock: $(UV)
	$(PYTHON) packaging/pin_versions.py $(UV)

run-packages:
	@$(INSTALL) run

test-packages:
	@$(INSTALL) run test

browser: node_modules
	@$(INSTALL) browser

# Only for checking the phones' page: the app needs no Node.
node_modules: package-lock.json
	@$(INSTALL) node
	npm ci --no-audit --no-fund --ignore-scripts
	@touch node_modules

.tools/bin/uv:
	@echo "Installing uv into .tools/"
	@$(PYTHON) -c "import ensurepip" 2>/dev/null || $(INSTALL) venv
	$(PYTHON) -m venv .tools
	.tools/bin/python -m pip install --quiet uv
