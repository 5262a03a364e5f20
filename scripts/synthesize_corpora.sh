#!/usr/bin/env bash
# Write the synthetic corpora of the bundled model and the experiment into DATA/synthetic/.
# Usage: scripts/synthesize_corpora.sh DATA [--tokenized]      (docs/reference/corpora.md has the layout of DATA)
set -euo pipefail
cd "${1:?name the folder of corpora}"
clean_options=("${@:2}")
mkdir -p synthetic

like_learners=()
for corpus in en/train/*.m2; do like_learners+=(--learn-from "$corpus"); done
for list in en/misspellings/*; do like_learners+=(--misspellings "$list"); done

make() {
  local name=$1 seed=$2
  [ -e "synthetic/$name.tsv" ] ||
    gector-d synthesize "${@:3}" "${like_learners[@]}" --seed "$seed" -o "synthetic/$name.tsv"
}

prose=(en/clean/{blog_18f,common_voice,oanc,onestop,openstax,sotu,storyweaver,tatoeba}.txt*)
make encyclopedia 1 en/clean/wikipedia.txt* --rate 1.5 "${clean_options[@]}"
make prose-1 2 "${prose[@]}" --rate 1.5 "${clean_options[@]}"
make prose-2 3 "${prose[@]}" "${clean_options[@]}"

# Every tenth sentence of professionally edited text, with few errors.
gzip -cdf en/clean/{blog_18f,oanc,onestop,openstax}.txt* | awk 'NR % 10 == 0' >synthetic/edited.txt
make edited 4 synthetic/edited.txt --rate 0.15 "${clean_options[@]}"

# Learners' own sentences: corrected ones with new errors, and uncorrected ones with more. The latter keep
# errors that their targets do not fix, so they are only for distillation, which takes no labels.
sed -n 's/^S //p' en/train/*.m2 >synthetic/uncorrected.txt
make essays 5 en/train/*.m2 en/train/*.m2 en/train/wi-*.m2 en/train/wi-*.m2 en/train/wi-*.m2
make noisier-1 6 synthetic/uncorrected.txt --tokenized --rate 0.3
make noisier-2 7 synthetic/uncorrected.txt{,,} --tokenized --rate 0.6
