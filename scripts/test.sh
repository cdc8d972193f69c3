#!/usr/bin/env bash
# Set up .venv and run the tests. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."

[ -d .venv ] || python3 -m venv .venv
.venv/bin/pip install --quiet torch==2.13.0
.venv/bin/pip install --quiet --editable ".[test]"
# Two processes share the test files. If torch took both cores in each, they would wait for each other.
OMP_NUM_THREADS=1 exec .venv/bin/python -m pytest --numprocesses 2 --dist loadfile "$@"
