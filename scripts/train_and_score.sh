#!/usr/bin/env bash
# Train the paper's recipe on SIGHAN with the bake-off's graphs, then score all three years. Run it again to resume.
# Later options win, so "--recipe adapter" or "--no-graph" gives a variant.
set -euo pipefail
if [ $# -lt 2 ]; then
  echo "usage: $0 SIGHAN_FOLDER OUTPUT [options of python -m spellgcn.train]" >&2
  echo "Make the folder with: spellgcn download-sighan SIGHAN_FOLDER" >&2
  exit 2
fi
data=$1 output=$2
shift 2

python -m spellgcn.train --recipe paper --output "$output" \
  --pairs "$data/merged/TrainingInputAll.txt" --graphs "$data/gcn_graph.ty_xj" "$@"
python "$(dirname "$0")/../eval/sighan.py" --data "$data" --model "$output" --convention strict --convention paper
