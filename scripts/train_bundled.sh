#!/usr/bin/env bash
# Reproduce the bundled model in runs/bundled. It needs a GPU. Run again, it resumes.
# Usage: scripts/train_bundled.sh DATA      (docs/reference/corpora.md has the layout of DATA)
set -euo pipefail
data=$(realpath "${1:?name the folder of corpora}")
cd "$(dirname "$0")/.."

scripts/synthesize_corpora.sh "$data"
gector-d train configs/bundled/teacher.toml --data "$data" -o runs/teacher
gector-d train configs/bundled/student.toml --data "$data" -o runs/student
[ -e runs/bundled ] || gector-d export runs/student -o runs/bundled --max-mb 59.855
gector-d tune runs/bundled --dev "$data/en/dev/bea.m2" --metric errant --by-kind \
  --clean "$data/en/dev/cweb-G.m2" --clean "$data/en/dev/cweb-S.m2" --max-changed 4.5
