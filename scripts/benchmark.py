"""Time the bundled model through the command and through Python, on essays and on news.

python scripts/benchmark.py DATA
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

from gector_d import Corrector
from gector_d.corpora.m2 import read_m2
from gector_d.files import read_lines

SENTENCES = 2000
ALONE = 200


def command(label: str, lines: list[str], *options: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "input.txt")
        path.write_text("\n".join(lines), encoding="utf-8")
        start = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, "-m", "gector_d", "correct", path, "-o", os.devnull, *options]
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    if status:
        sys.exit("correcting failed")
    megabytes = usage.ru_maxrss / 1e3
    print(f"command, {label}: {seconds:.1f} s, {len(lines) / seconds:.0f} lines/s, {megabytes:.0f} MB")


def main(data: Path) -> None:
    essays = list(dict.fromkeys(" ".join(each.source) for each in read_m2(data / "en/dev/fce.m2")))[
        :SENTENCES
    ]
    news = list(islice(read_lines(data / "en/clean/onestop.txt.gz"), SENTENCES))
    command("one sentence", news[:1])
    command("learners' essays, tokenised", essays, "--tokenized")
    command("news, raw", news)

    corrector = Corrector()
    latencies = []
    for text in news[: ALONE + 1]:
        start = time.perf_counter()
        corrector.correct(text)
        latencies.append(time.perf_counter() - start)
    print(f"correct, news: {1000 * statistics.median(latencies[1:]):.0f} ms a sentence (median)")
    start = time.perf_counter()
    list(corrector.correct_many(news))
    print(f"correct_many, news: {len(news) / (time.perf_counter() - start):.0f} lines/s")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
