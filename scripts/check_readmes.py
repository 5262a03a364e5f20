"""Correct the Markdown READMEs of installed packages, and print each finding and the rate per 1,000 words.

    python scripts/check_readmes.py [--set studied|held-out] [--model FOLDER]

The guards were written against the studied packages. The held-out ones are all others that are installed.
"""

import argparse
import re
from importlib.metadata import distributions

from gector_d import Corrector
from gector_d.formats.ignores import IgnoreComments
from gector_d.formats.syntaxes import MARKDOWN

STUDIED = frozenset(
    "accelerate annotated-types bitsandbytes blis build catalogue click cloudpathlib confection errant "
    "fastapi fsspec httpx2 huggingface-hub idna jinja2 lemminflect markdown-it-py numpy onnx peft requests "
    "rich ruff sentencepiece spacy srsly torch typer wasabi".split()
)
CONTEXT = 60  # characters on each side of a finding


def readmes(studied: bool) -> dict[str, str]:
    found = {}
    for package in distributions():
        name = re.sub("[_.]", "-", package.name.lower())
        is_markdown = package.metadata.get("Description-Content-Type", "").startswith("text/markdown")
        if is_markdown and (name in STUDIED) == studied and name != "gector-d":
            found[name] = (package.read_text("METADATA") or "").partition("\n\n")[2]
    return dict(sorted(found.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", choices=["studied", "held-out"], default="studied")
    parser.add_argument("--model")
    arguments = parser.parse_args()
    texts = readmes(arguments.set == "studied")
    results = Corrector(arguments.model).correct_many(texts.values(), markdown=True)
    words = findings = 0
    for (name, text), result in zip(texts.items(), results, strict=True):
        words += sum(
            any(map(str.isalpha, word)) for word in MARKDOWN.read(text, IgnoreComments({})).text.split()
        )
        for edit in result.edits:
            findings += 1
            before, after = (
                text[max(edit.start - CONTEXT, 0) : edit.start],
                text[edit.end : edit.end + CONTEXT],
            )
            shown = f"{before}⟦{edit.original}→{edit.replacement}⟧{after}".replace("\n", "⏎")
            print(f"{findings} {name} {edit.confidence:.2f}: {shown}")
    print(
        f"{len(texts)} READMEs, {words} words, {findings} findings: {1000 * findings / words:.1f} per 1,000"
    )


if __name__ == "__main__":
    main()
