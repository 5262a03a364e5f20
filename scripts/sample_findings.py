"""Print the findings in a random sample of Markdown and reStructuredText pages, to be read one by one.

    python scripts/sample_findings.py FOLDER... [--sentences 3000] [--model FOLDER]

The folders take turns to give a page, until enough sentences have been read.
"""

import argparse
from itertools import chain, zip_longest
from pathlib import Path
from random import Random

from gector_d import Corrector

SYNTAXES = {".md": "markdown", ".rst": "rst"}
CONTEXT = 70  # characters on each side of a finding
LARGEST = 15_000  # bytes, so that no one page fills the sample


def pages(folder: Path) -> list[Path]:
    found = sorted(
        each for each in folder.rglob("*") if each.suffix in SYNTAXES and each.stat().st_size < LARGEST
    )
    return Random(0).sample(found, len(found))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--sentences", type=int, default=3000)
    parser.add_argument("--model")
    options = parser.parse_args()
    traces: list[str] = []
    corrector, findings = Corrector(options.model, trace=traces.append), 0
    for page in filter(None, chain.from_iterable(zip_longest(*map(pages, options.folders)))):
        text = page.read_text(encoding="utf-8")
        for edit in corrector.correct(text, syntax=SYNTAXES[page.suffix]).edits:
            findings += 1
            before, after = (
                text[max(edit.start - CONTEXT, 0) : edit.start],
                text[edit.end : edit.end + CONTEXT],
            )
            shown = " ".join(f"{before}⟦{edit.original}→{edit.replacement}⟧{after}".split())
            print(f"{findings} {page.parent.name} {edit.confidence:.2f}: {shown}")
        if len(traces) >= options.sentences:
            break
    print(f"{findings} findings in {len(traces):,} sentences, headings and cells")


if __name__ == "__main__":
    main()
