#!/usr/bin/env bash
# Install the last commit outside the checkout, and use it as a new user would: from a wheel and from a git URL with the
# newest dependencies, and then with the oldest that pyproject.toml allows.
set -euo pipefail
repository=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
set -x

python3 -m venv newest
git clone --quiet "$repository" clone
newest/bin/pip wheel --quiet --no-deps --wheel-dir dist ./clone
wheel=$(echo dist/*.whl)
export SPELLGCN_CACHE=$scratch/newest/cache
for source in "$wheel" "git+file://$repository"; do
  newest/bin/pip install --quiet "$source"
  test "$(newest/bin/spellgcn correct 今天天汽很好)" = 今天天气很好
  [[ "$(LANGUAGE=zh newest/bin/spellgcn --help)" == 用法* ]]
  echo 今天天汽很好 >note.md
  newest/bin/spellgcn check --write note.md
  test "$(cat note.md)" = 今天天气很好
  newest/bin/python -c 'import importlib.util; assert importlib.util.find_spec("torch") is None'
  newest/bin/pip uninstall --quiet --yes spellgcn
done

# The extras that need torch are left out, since its oldest release would bring gigabytes of CUDA.
newest/bin/pip install --quiet uv
extras=$(newest/bin/python - <<'END'
import tomllib

with open("clone/pyproject.toml", "rb") as file:
    extras = tomllib.load(file)["project"]["optional-dependencies"]
for name, needs in extras.items():
    if name != "graphs" and not any(need.startswith(("torch", "spellgcn")) for need in needs):
        print("--extra", name)
END
)
python3 -m venv --without-pip oldest
uv=(newest/bin/uv --quiet --system-certs pip)
# shellcheck disable=SC2086
"${uv[@]}" compile --python oldest/bin/python --resolution lowest-direct $extras clone/pyproject.toml -o oldest.txt >/dev/null
"${uv[@]}" install --python oldest/bin/python --requirement oldest.txt "$wheel" pytest httpx hypothesis openpyxl python-docx
export SPELLGCN_CACHE=$scratch/oldest/cache
cd clone
../oldest/bin/python -m pytest --quiet tests/test_installed.py tests/storage/test_hub.py tests/engine/test_sessions.py \
  tests/proofreading/test_pdf.py tests/lsp/test_server.py
