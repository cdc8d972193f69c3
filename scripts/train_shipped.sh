#!/usr/bin/env bash
# Train the shipped model, in two rounds. Run it again to resume. spellgcn/pretrained/README.md lists what DATA holds.
set -euo pipefail
if [ $# -lt 2 ]; then
  echo "usage: $0 DATA OUTPUT [options of python -m spellgcn.train]" >&2
  exit 2
fi
data=$1 output=$2
shift 2

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
python "$(dirname "$0")/repair_sighan.py" "$data/sighan/merged/TrainingInputAll.txt" "$scratch/sighan_repaired.tsv"

# glibc would otherwise hand large tensors back to the kernel, and fault them in again, at every step.
export MALLOC_MMAP_MAX_=0 MALLOC_TRIM_THRESHOLD_=4000000000 GLIBC_TUNABLES=glibc.malloc.hugetlb=1
pairs=("$scratch/sighan_repaired.tsv"
  "$data"/train/{cscd_ns,ecspell_law,ecspell_med,ecspell_odw,sighan_traditional,wang_synthetic}.tsv)

if [ ! -f "$output-first/config.json" ]; then
  python -m spellgcn.train --output "$output-first" --revision 8f23c25b06e129b6c986331a13d8d025a92cf0ea \
    --prose "$data"/prose/{everyday,law,news,tech,traditional,wikipedia}.txt --prose-limit 340000 \
    --corruption-rate 0.04 --homophone-rate 0 --name-rate 0 \
    --pairs "${pairs[@]}" --no-ranker --validate-every 1400 "$@"
fi
python -m spellgcn.train --output "$output" --from-model "$output-first" --seed 1 \
  --prose "$data"/prose/{everyday,news,tech,traditional,wikipedia}.txt --prose-limit 380000 \
  --pairs "${pairs[@]}" "$(dirname "$0")/miswritten_idioms.tsv" --epochs 1 \
  --learning-rate 5e-4 --mask-rate 0.12 --validate-every 10000 "$@"
