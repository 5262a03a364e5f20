#!/usr/bin/env bash
# Reproduce the bundled model in runs/bundled. Run again, it resumes.
# Usage: scripts/train_bundled.sh DATA      (docs/reference/corpora.md has the layout of DATA)
#
# The first two steps need a GPU. Their result was the bundled model of version 0.2.0, so to skip them, copy
# gector_d/bundled from that version to runs/learners.
set -euo pipefail
data=$(realpath "${1:?name the folder of corpora}")
cd "$(dirname "$0")/.."

if [ ! -e runs/learners ]; then
  scripts/synthesize_corpora.sh "$data"
  gector-d train configs/bundled/teacher.toml --data "$data" -o runs/teacher
  gector-d train configs/bundled/student.toml --data "$data" -o runs/student
  gector-d export runs/student -o runs/learners --max-mb 59.855
fi
gector-d train configs/bundled/fluent.toml --data "$data" -o runs/fluent
[ -e runs/mixed ] || gector-d average runs/fluent runs/learners --weight 0.9 --weight 0.1 -o runs/mixed
[ -e runs/bundled ] || gector-d export runs/mixed -o runs/bundled --max-mb 59.98
