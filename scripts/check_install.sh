#!/usr/bin/env bash
# Install the last commit outside the checkout, from a wheel and from a git URL, and use each as a new user would.
set -euo pipefail
repository=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export SPELLGCN_CACHE=$scratch/cache
set -x

python3 -m venv venv
git clone --quiet "$repository" clone
venv/bin/pip wheel --quiet --no-deps --wheel-dir dist ./clone
for source in dist/*.whl "git+file://$repository"; do
  venv/bin/pip install --quiet "$source"
  test "$(venv/bin/spellgcn correct 今天天汽很好)" = 今天天气很好
  echo 今天天汽很好 >note.md
  venv/bin/spellgcn check --write note.md
  test "$(cat note.md)" = 今天天气很好
  venv/bin/python -c 'import importlib.util; assert importlib.util.find_spec("torch") is None'
  venv/bin/pip uninstall --quiet --yes spellgcn
done
