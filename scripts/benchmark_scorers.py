"""Time the scorers as whole commands, and ERRANT's own tools beside them.

Usage: python scripts/benchmark_scorers.py CORPORA
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PROGRAMS = Path(sys.executable).parent


def timed(program: str, *arguments: str | Path) -> tuple[float, str]:
    start = time.perf_counter()
    output = subprocess.check_output([PROGRAMS / program, *arguments], text=True)
    return time.perf_counter() - start, output


def score(label: str, output: Path, references: Path, metric: str) -> float:
    seconds, printed = timed("gector-d", "score", output, "--ref", references, "--metric", metric, "--json")
    counts = "TP {tp}, FP {fp}, FN {fn}".format_map(json.loads(printed))
    print(f"{metric}, {label}: {seconds:.1f} s ({counts})")
    return seconds


def main(corpora: Path, scratch: Path) -> None:
    output, references = corpora / "scoring/gector-2024.bea.txt", corpora / "en/dev/bea.m2"
    ours = score("BEA-dev", output, references, "errant")
    source, edits = references.with_suffix(".txt"), scratch / "edits.m2"
    theirs = timed("errant_parallel", "-orig", source, "-cor", output, "-out", edits)[0]
    theirs += timed("errant_compare", "-hyp", edits, "-ref", references)[0]
    print(f"errant_parallel + errant_compare, BEA-dev: {theirs:.1f} s ({theirs / ours:.1f} times as long)")

    output, references = corpora / "scoring/gector-2024.conll14.txt", corpora / "en/test/conll14.m2"
    score("CoNLL-2014", output, references, "m2")
    lines = output.read_text(encoding="utf-8").splitlines()
    lines[::13] = [line + " we ran ," * 40 for line in lines[::13]]
    repetitive = scratch / "repetitive.txt"
    repetitive.write_text("\n".join(lines), encoding="utf-8")
    score(f"CoNLL-2014 with 'we ran ,' x 40 after {len(lines[::13])} lines", repetitive, references, "m2")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder))
