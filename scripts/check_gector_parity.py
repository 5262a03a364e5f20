"""Check that an imported model predicts what it does in the PyPI package `gector`.

    python -m venv peer && peer/bin/pip install gector==1.2.0 'transformers<5'
    python scripts/check_gector_parity.py peer/bin/python wi-A.m2 bea.txt -o runs/parity

The package trains a small model on our label file and saves it. Both sides then correct the sentences in
fp32 on a CPU. The exit status is 1 if a first-round tag differs when both read the same pieces.
"""

import argparse
import json
import os
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from gector_d.corpora.convert import label_lines
from gector_d.corpora.pairs import Skipped, read_pairs
from gector_d.edits.tags import DELETE, KEEP, UNKNOWN, VERBS, Op, Tag
from gector_d.edits.transforms import gector_transform, transform
from gector_d.files import read_lines, write_text
from gector_d.lang.languages import LANGUAGES
from gector_d.models.tagger.decoder import Decoder
from gector_d.models.tagger.draft import Draft
from gector_d.models.tagger.importing import import_model
from gector_d.models.tagger.loading import load_tagger
from gector_d.models.tagger.pieces import PieceEncoder
from gector_d.models.tagger.predictor import Prediction, Sentence, Tagger
from gector_d.models.tagger.vocabulary import Head, Vocabulary
from gector_d.models.thresholds import Thresholds

PEER = Path(__file__).with_name("gector_peer.py")
SENTENCES = 500
# The checkpoint's layout, the bias on KEEP and the threshold. A negative bias draws out a weak model's edits.
# With official weights the package leaves $START out of the sentence's error, so that run has no threshold.
RUNS = (("gotutiyan", -0.5, 0.2), ("gotutiyan", -0.8, 0.0), ("official", -0.5, 0.0))


def ask_peer(python: str, function: str, work: Path, *arguments: object) -> Any:
    """Call a function of gector_peer.py with the interpreter `python`."""
    return json.loads(subprocess.check_output([python, PEER, function, work, *map(json.dumps, arguments)]))


def prepare(corpus: Path, sentences: list[Sentence], work: Path, tags: int = 1000) -> None:
    """Write the peer's inputs. Its table of verb forms is made from our dictionary."""
    (work / "vocabulary").mkdir(parents=True, exist_ok=True)
    if not (work / "train.labels").exists():
        Vocabulary.build(read_pairs(corpus), Head.FLAT, tags).save(work / "vocabulary")
        with write_text(work / "train.labels") as file:
            file.writelines(label_lines(read_pairs(corpus), Skipped(corpus)))
    with write_text(work / "sentences.txt") as file:
        file.writelines(" ".join(tokens) + "\n" for tokens in sentences)
    words = {*Vocabulary.load(work / "vocabulary").words, *(word for each in sentences for word in each)}
    words |= {transform(word, tag) for word in words for tag in VERBS}
    with write_text(work / "verbs.txt") as file:
        forms = ((word, transform(word, tag), tag) for word in filter(str.isalpha, words) for tag in VERBS)
        file.writelines(f"{word}_{form}:{tag.arg}\n" for word, form, tag in forms if form != word)


def first_tags(tokens: Sentence, prediction: Prediction, thresholds: Thresholds) -> list[Tag]:
    """Each position's best tag, even if it is one that the decoder would drop for having no effect."""
    tags = [KEEP] * (len(tokens) + 1)
    if prediction.error >= thresholds.min_error_probability:
        for position, keep, delete, tag, probability, _ in prediction.guesses:
            score, best = max((keep + thresholds.keep_bias, KEEP), (delete, DELETE), (probability, tag))
            tags[position] = best if score >= thresholds.min_tag_probability else KEEP
    return tags


def unlimited(tagger: Tagger) -> Tagger:
    """The model without its windows and its limit on a word's pieces, neither of which the package has."""
    scheme = tagger.spec.settings.scheme.model_copy(update={"max_pieces": 512, "max_word_pieces": 512})
    encoder = PieceEncoder(tagger.spec.encoder.tokenizer, scheme)
    return Tagger(replace(tagger.spec, encoder=encoder), tagger.runtime)


def reason(tagger: Tagger, draft: Draft, thresholds: Thresholds) -> str:
    """The deliberate difference in applying tags that touches a sentence."""
    states = [*(each.tokens for each in draft.rounds), draft.tokens]
    for tokens, prediction in zip(states, tagger.predict(states, thresholds.floor), strict=True):
        for token, tag in zip(tokens, first_tags(tokens, prediction, thresholds)[1:], strict=True):
            if tag.op in (Op.CASE, Op.NUMBER) and transform(token, tag) != gector_transform(token, tag):
                return "case or number by the dictionary"
    return "stopped at an earlier state" if draft.tokens in states[:-1] else "other"


def compare(tagger: Tagger, thresholds: Thresholds, theirs: dict[str, tuple[list[str], str]]) -> Counter[str]:
    sentences = [tuple(line.split()) for line in theirs]
    predictions = tagger.predict(sentences, thresholds.floor)
    drafts = Decoder(tagger, thresholds, LANGUAGES["en"]).decode(sentences)
    counts: Counter[str] = Counter()
    for draft, prediction, (names, final) in zip(drafts, predictions, theirs.values(), strict=True):
        expected = [UNKNOWN if name == "<OOV>" else Tag.parse(name) for name in names]
        found = first_tags(draft.source, prediction, thresholds)
        counts.update(sentences=1, tags=len(expected), edits=len(expected) - expected.count(KEEP))
        counts["sentences changed"] += final.split() != list(draft.source)
        counts["tags that differ"] += sum(a != b for a, b in zip(found, expected, strict=True))
        if final.split() != list(draft.tokens):
            counts[f"outputs that differ: {reason(tagger, draft, thresholds)}"] += 1
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("python", help="the interpreter of the environment that has gector")
    parser.add_argument("corpus", type=Path, help="a corpus to train on")
    parser.add_argument("sentences", type=Path, help="tokenised sentences, one a line")
    parser.add_argument("-o", "--output", type=Path, required=True, help="a folder; finished steps are kept")
    arguments = parser.parse_args()
    os.environ["CUDA_VISIBLE_DEVICES"] = ""
    work = arguments.output.resolve()
    distinct = dict.fromkeys(tuple(line.split()) for line in read_lines(arguments.sentences))
    prepare(arguments.corpus, list(islice(filter(None, distinct), SENTENCES)), work)
    if not (work / "official.th").exists():
        ask_peer(arguments.python, "train", work, "distilbert/distilroberta-base", 2)
    failed = False
    for layout, keep_bias, threshold in RUNS:
        answers, model = work / f"{layout}{keep_bias}.json", work / f"{layout}-imported"
        if not answers.exists():
            theirs = ask_peer(arguments.python, "predict", work, layout, keep_bias, threshold)
            answers.write_text(json.dumps(theirs), encoding="utf-8")
        if layout == "official" and not model.exists():
            import_model(
                work / "official.th", model, vocabulary=work / "vocabulary", encoder=f"{work}/encoder"
            )
        elif not model.exists():
            import_model(work / layout, model)
        thresholds = Thresholds(
            keep_bias=keep_bias, min_tag_probability=threshold, min_error_probability=threshold
        )
        tagger, theirs = load_tagger(model), json.loads(answers.read_bytes())
        print(f"{layout}, KEEP bias {keep_bias}, threshold {threshold}")
        print("  as imported:", json.dumps(compare(tagger, thresholds, theirs)))
        counts = compare(unlimited(tagger), thresholds, theirs)
        print("  reading the same pieces:", json.dumps(counts), flush=True)
        failed |= counts["tags that differ"] > 0
    sys.exit(failed)


if __name__ == "__main__":
    main()
