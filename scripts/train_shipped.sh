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

# Each file with its weight. A weight of 1 is one pass over documents or pairs, or --prose-limit characters of prose.
documents=("$data"/{documents/train.jsonl=0.8,train/doubted.tsv=0.35})
pairs=("$data"/train/{cscd_ns.tsv=1,ecspell_{law,med,odw}.tsv=1.3,git_typos{,_more}.tsv=1} "$(dirname "$0")/miswritten_idioms.tsv=1")
learners=("$scratch/sighan_repaired.tsv=1.8" "$data/train/sighan_traditional.tsv=0.15")
speech=("$data/train/speech.tsv=0.6")
prose=("$data"/corpus/{academic.txt=1,essays.txt=0.6,fiction.txt=0.6,finance.txt=0.6,law.txt=0.7,leisure.txt=1}
  "$data"/corpus/{medicine.txt=1,news.txt=1.4,software.txt=0.6,traditional.txt=1.2}
  "$data"/prose/{everyday.txt=0.5,news.txt=0.7,wikipedia.txt=0.3})

# glibc would otherwise hand large tensors back to the kernel, and fault them in again, at every step.
export MALLOC_MMAP_MAX_=0 MALLOC_TRIM_THRESHOLD_=500000000 GLIBC_TUNABLES=glibc.malloc.hugetlb=1
python -m spellgcn.train --from-model "$start" --grow --output "$output" \
  --documents "${documents[@]%=*}" --pairs "${pairs[@]%=*}" --learner-pairs "${learners[@]%=*}" \
  --speech-pairs "${speech[@]%=*}" --prose "${prose[@]%=*}" \
  --weight "${documents[@]}" "${pairs[@]}" "${learners[@]}" "${speech[@]}" "${prose[@]}" \
  --epochs 0.9 --prose-limit 135000 --batch-tokens 1536 --learning-rate 4e-4 --workers 0 \
  --corruption-rate 0.01 --homophone-rate 0.03 --slip-rate 0.024 --pair-corruption-rate 0.008 \
  --ocr-share 0.13 --speech-share 0.07 --validate-every 100000 "$@"
