#!/usr/bin/env bash
# Train one round of the shipped model, from the model START. Run it again to resume, and give each round its own --seed.
# spellgcn/pretrained/README.md lists what DATA holds.
set -euo pipefail
if [ $# -lt 3 ]; then
  echo "usage: $0 DATA START OUTPUT [options of spellgcn train]" >&2
  exit 2
fi
data=$1 start=$2 output=$3
shift 3

scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
python "$(dirname "$0")/repair_sighan.py" "$data/sighan/merged/TrainingInputAll.txt" "$scratch/sighan_repaired.tsv"

# Each file with its weight. A weight of 1 is one pass over pairs, or --prose-limit characters of prose.
pairs=("$scratch/sighan_repaired.tsv=0.8"
  "$data"/train/{cscd_ns.tsv=0.8,ecspell_{law,med,odw}.tsv=0.6,sighan_traditional.tsv=0.15,wang_synthetic.tsv=0.2,git_typos.tsv=1}
  "$(dirname "$0")/miswritten_idioms.tsv=1")
prose=("$data"/corpus/{academic.txt=0.8,essays.txt=1.3,fiction.txt=0.5,finance.txt=0.6,law.txt=0.25,leisure.txt=1.1}
  "$data"/corpus/{medicine.txt=0.7,news.txt=1.1,software.txt=1.5,traditional.txt=0.9}
  "$data"/prose/{everyday.txt=0.25,news.txt=0.6,wikipedia.txt=0.25})

# glibc would otherwise hand large tensors back to the kernel, and fault them in again, at every step.
export MALLOC_MMAP_MAX_=0 MALLOC_TRIM_THRESHOLD_=500000000 GLIBC_TUNABLES=glibc.malloc.hugetlb=1
python -m spellgcn.train --from-model "$start" --grow --output "$output" \
  --pairs "${pairs[@]%=*}" --speech-pairs "$data/train/speech.tsv" --prose "${prose[@]%=*}" \
  --weight "${pairs[@]}" "$data/train/speech.tsv=0.4" "${prose[@]}" --epochs 1 --prose-limit 115000 --learning-rate 2e-4 \
  --homophone-rate 0.05 --ocr-share 0.12 --speech-share 0.06 --validate-every 100000 "$@"
