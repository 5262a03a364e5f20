"""Measure what the cache saves on a folder of pages, and what a table costs beside plain text.

python scripts/benchmark_files.py SENTENCES
"""

import csv
import json
import os
import subprocess
import sys
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from gector_d.files import read_lines, write_text

PAGES = ROWS = 1000
SENTENCES_A_PAGE = 3


def write_inputs(folder: Path, sentences: list[str]) -> None:
    (folder / "pages").mkdir()
    for number in range(PAGES):
        with write_text(folder / "pages" / f"{number}.md") as file:
            file.write(f"# A page\n\n{' '.join(sentences[number::PAGES])}\n")
    sentences = sentences[:ROWS]
    with write_text(folder / "a.txt") as file:
        file.writelines(f"{sentence}\n" for sentence in sentences)
    with write_text(folder / "a.csv") as file:
        csv.writer(file).writerows([("id", "text"), *enumerate(sentences)])
    with write_text(folder / "a.jsonl") as file:
        file.writelines(json.dumps({"id": id_, "text": text}) + "\n" for id_, text in enumerate(sentences))


def cpu_seconds(folder: Path, arguments: str) -> float:
    command = [sys.executable, "-m", "gector_d", "correct", "--cache-dir", "cache", *arguments.split()]
    before = os.times()
    subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def main(sentences: Path) -> None:
    with TemporaryDirectory() as name:
        write_inputs(Path(name), list(islice(read_lines(sentences), PAGES * SENTENCES_A_PAGE)))
        for arguments in ("pages", "pages", "a.txt", "a.csv --field text", "a.jsonl --field text"):
            print(f"{cpu_seconds(Path(name), arguments):6.2f} s  correct {arguments}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
