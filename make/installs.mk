# Installs the wheel afresh, and runs each command of the base install and of [video] once.
# Each Python is a version or a path. uv fetches a version that it does not find.
OLDEST_PYTHON ?= 3.11
NEWEST_PYTHON ?= 3.14
UV = $(BIN)/uv --quiet

.PHONY: installs installs-lowest installs-newest
installs: installs-lowest installs-newest

installs-lowest: INSTALL_PYTHON = $(OLDEST_PYTHON)
installs-lowest: RESOLUTION = lowest-direct
installs-newest: INSTALL_PYTHON = $(NEWEST_PYTHON)
installs-newest: RESOLUTION = highest

# Named as a source of requirements, pyproject.toml makes the wheel's own count as direct.
INSTALL = $(UV) pip install --python build/$@/venv --resolution $(RESOLUTION) --only-binary :all: \
	build/$@/*.whl -r pyproject.toml
RUN_EACH = build/$@/venv/bin/python tests/installs/run_each_command.py

installs-lowest installs-newest: $(READY)
	rm -rf build/$@
	$(UV) build --wheel --python $(BIN)/python -o build/$@
	$(UV) venv --python $(INSTALL_PYTHON) build/$@/venv
	$(INSTALL)
	$(RUN_EACH) base
	$(INSTALL) --extra video
	$(RUN_EACH) video
