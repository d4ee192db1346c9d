# Each target installs what it needs. ARGS goes to the command: make run ARGS='--port 8080'
export PATH := $(CURDIR)/.venv/bin:$(PATH)
BIN := .venv/bin

.PHONY: run package setup test test-slow test-ansible lint format fuzz bench

run:
	@scripts/setup run
	@mkdir -p games
	@$(BIN)/joinstick $(ARGS)

# The image's Debian package alone, for ansible/.
package:
	@scripts/setup packages package
	@mkdir -p dist
	image/package/build dist/joinstick.deb

setup:
	@scripts/setup dev

test: setup
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

test-slow: setup test-image-slow test-ansible
	$(BIN)/pytest -m 'slow and not image' --ignore tests/ansible $(ARGS)

# Its guest is not the image, but starts from the Debian packages that the image's build caches.
test-ansible: image-for-tests
	$(BIN)/pytest tests/ansible -m slow --exitfirst --durations=5

lint: setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	cd ansible && ../$(BIN)/ansible-lint --offline -q
	npm run --silent lint
	git ls-files -z | xargs -0 grep -lIZ -m1 -E '^#!/(usr/)?bin/(env )?(ba)?sh|^# shellcheck shell=' | xargs -0 shellcheck -x

format: setup
	$(BIN)/ruff check --fix
	$(BIN)/ruff format

SECONDS ?= 600
fuzz: setup
	$(BIN)/pip install --quiet --disable-pip-version-check atheris==3.1.0
	for name in $(or $(ARGS),protocol gamenight manifest key_guess settings_file); do \
		$(BIN)/python -m tests.fuzz $$name $(SECONDS) || exit; done

bench: setup
	$(BIN)/python -m benchmarks $(ARGS)

include image/image.mk
