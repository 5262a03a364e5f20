#!/usr/bin/env bash
# Train a three-stage recipe, or just its next stage. Run again, it resumes.
# Usage: scripts/train_stages.sh all|1|2|3 RECIPE DIR [more options of `gector-d train`]
# With PROCESSES=N it runs on N processes of this machine, one for each GPU if there are GPUs.
set -euo pipefail

case ${1:-} in
  1) until=(--until synthetic) ;;
  2) until=(--until errorful) ;;
  3 | all) until=(--until final) ;;
  *) echo "usage: $0 all|1|2|3 RECIPE DIR [OPTION...]" >&2 && exit 2 ;;
esac

launcher=(gector-d)
if [ "${PROCESSES:-1}" -gt 1 ]; then
  launcher=(torchrun --nproc-per-node "$PROCESSES" --master-addr 127.0.0.1 -m gector_d)
fi
exec "${launcher[@]}" train "${2:?name a recipe}" -o "${3:?name an output folder}" "${until[@]}" "${@:4}"
