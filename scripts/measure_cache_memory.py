"""Print the peak memory of training a tiny model on 100k pairs, and on as many more as are asked for.

python scripts/measure_cache_memory.py 1000000
"""

import os
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

ROOT = Path(__file__).parent.parent
JOINED = 2  # sentences of data/synthetic.tsv to a pair, which brings them to the length of real ones


def peak_megabytes(pairs: int) -> float:
    lines = (ROOT / "data/synthetic.tsv").read_text(encoding="utf-8").splitlines()
    stream = cycle(line.split("\t") for line in lines)
    with tempfile.TemporaryDirectory() as scratch:
        corpus = Path(scratch, "pairs.tsv")
        with corpus.open("w", encoding="utf-8") as file:
            for _ in range(pairs):
                print(*map(" ".join, zip(*islice(stream, JOINED), strict=True)), sep="\t", file=file)
        stage = f"stage.synthetic={{corpora=['{corpus}'], epochs=1, epoch_updates=200}}"
        train = ["train", ROOT / "configs/quick.toml", "-o", Path(scratch, "run"), "--until=synthetic"]
        process = subprocess.Popen([sys.executable, "-m", "gector_d", *train, "--set", stage])
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("training failed")
    return usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


if __name__ == "__main__":
    for size in (100_000, *map(int, sys.argv[1:])):
        print(f"{size:,} pairs: {peak_megabytes(size):.0f} MB", flush=True)
