"""From a user's pairs to an exported tagger in one step."""

import json
import math
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from gector_d.corpora.pairs import Pair, format_tsv, read_annotated, read_pairs
from gector_d.edits.tags import KEEP, WORD_OPS, Op, Tag
from gector_d.errors import InputError
from gector_d.files import new_folder, read_lines, write_text
from gector_d.lang.attempt import Attempt
from gector_d.lang.languages import LANGUAGES
from gector_d.models.card import card_text, save_card
from gector_d.models.folder import PROVENANCE
from gector_d.models.hub import find_model
from gector_d.models.tagger.export import export_model
from gector_d.models.tagger.folder import ModelSpec, Settings
from gector_d.models.tagger.growing import average
from gector_d.models.tagger.loading import load_tagger
from gector_d.models.tagger.vocabulary import Vocabulary
from gector_d.scoring.tags import TagScorer
from gector_d.training.examples import digest
from gector_d.training.objectives import Distillation
from gector_d.training.recipe import Recipe
from gector_d.training.records.provenance import checksums
from gector_d.training.run import train
from gector_d.training.tables import Corpus, Model, Stage
from gector_d.training.tagger.nudging import nudged
from gector_d.training.tagger.tuning import Tuner

_FEWEST = 10
_MOST_HELD_OUT = 500
_MOST_NEW_TAGS = 4000
_RULE_EXAMPLES = 3
_WATCHED = 30  # development sentences whose score shows progress; training runs on them in slow fp32
_REHEARSAL = Path(__file__).with_name("rehearsal.txt")
"""General English, mostly with learners' errors. It was model-written for this project."""
_FEW = 1000  # with fewer pairs, there are more and smaller updates
_MANY = 8000  # with as many, one epoch is enough
_CARD = """\
# An adapted gector-d tagger

It was fine-tuned on {pairs:,} pairs. On {sentences:,} others, its F0.5 went from {before:.1f} to {after:.1f}.
It inherits the terms of its pairs and of the model that it started from, whose card follows.

---

{inherited}"""


class Adaptation(NamedTuple):
    """F0.5 on the development set, by the `tags` metric."""

    before: float
    after: float
    sentences: int
    """The size of the development set."""


class _Plan(NamedTuple):
    epochs: int
    batch_pieces: int
    own_share: float
    """Of the final weights; the rest are the start's. Longer training strays further, so gets less."""

    @classmethod
    def of(cls, pairs: int) -> _Plan:
        return cls(4, 384, 0.7) if pairs < _FEW else cls(2 if pairs < _MANY else 1, 1024, 0.5)


def adapt(
    corpus: str | Path,
    output: str | Path,
    *,
    model: str | Path = "bundled",
    dev: str | Path | None = None,
    columns: Sequence[str] = (),
) -> Adaptation:
    """Fine-tune a tagger on `corpus`, and export it into the new folder `output`.

    Args:
        corpus: Pairs of sentences before and after correction, in any format that training reads.
        output: A folder that is new or empty.
        model: The tagger to start from, which may be exported.
        dev: Pairs to judge the result on. By default, a tenth of `corpus` is held out.
        columns: The source and target columns of a table, if their names are unusual.
    """
    start = find_model(model)
    spec = ModelSpec.load(start)
    language = spec.settings.language
    read = partial(read_pairs, language=language, columns=columns)
    pairs = list(read(Path(corpus)))
    pairs, held_out = (pairs, list(read(Path(dev)))) if dev else _hold_out(pairs)
    if _corrected(pairs) < _FEWEST:
        raise InputError(f"{corpus}: too little to learn from; training needs {_FEWEST} corrected sentences")
    with (
        new_folder(Path(output)) as folder,
        TemporaryDirectory(dir=folder.parent, prefix=folder.name) as name,
    ):
        work = Path(name)
        edits = list(_edits(spec, pairs))
        taught = _house_rules(pairs, edits)
        examples = {tuple(each.tokens) for each in edits if each.rule in taught and len(pairs) < _FEW}
        _write(work / "train.tsv", pairs + 2 * [pair for pair in pairs if tuple(pair.source) in examples])
        _write(work / "dev.tsv", held_out)
        _write(work / "watched.tsv", held_out[:_WATCHED])
        shutil.copyfile(_REHEARSAL, work / _REHEARSAL.name)
        _grown(spec.vocabulary, edits).save(work)
        plan = _Plan.of(len(pairs))
        train(_recipe(start, language, work, pairs, plan), work / "trained")
        network, mixed = average([work / "trained", start], [plan.own_share, 1 - plan.own_share])
        (work / "mixed").mkdir()
        network.save(work / "mixed", mixed)
        export_model(work / "mixed", folder, ancestor=start)

        rules = tuple(sorted({*spec.settings.house_rules, *taught}))
        settings = ModelSpec.load(folder).settings.model_copy(update={"house_rules": rules})
        scorer = TagScorer(read_annotated(work / "dev.tsv", language=language))
        before, usual = _tuner(start, spec.settings, scorer).measure(spec.settings.thresholds)
        measure = _tuner(folder, settings, scorer).measure
        thresholds, after = nudged(settings.thresholds, measure, _corrected(held_out), usual)
        settings.model_copy(update={"thresholds": thresholds}).save(folder)
        result = Adaptation(before, after, len(scorer.sources))
        text = _CARD.format(pairs=len(pairs), inherited=card_text(start), **result._asdict())
        save_card(folder, text, base=str(model), dev=Path(dev or corpus).name, f05=result.after)
        _keep_provenance(work, folder, start, str(model))
    return result


def _hold_out(pairs: list[Pair]) -> tuple[list[Pair], list[Pair]]:
    """The pairs to train on, and the rest. Copies of one source stay on one side."""
    sources = list(dict.fromkeys(tuple(pair.source) for pair in pairs))
    chosen = set(Random(0).sample(sources, min(math.ceil(len(sources) / 10), _MOST_HELD_OUT)))
    sides: tuple[list[Pair], list[Pair]] = [], []
    for pair in pairs:
        sides[tuple(pair.source) in chosen].append(pair)
    return sides


def _corrected(pairs: Sequence[Pair]) -> int:
    return sum(pair.source != pair.target for pair in pairs)


def _write(path: Path, pairs: Sequence[Pair]) -> None:
    with write_text(path) as file:
        file.writelines(format_tsv(pair.source, pair.target) for pair in pairs)


def _edits(spec: ModelSpec, pairs: Sequence[Pair]) -> Iterator[Attempt]:
    for source, target, _ in pairs:
        for position, chain in enumerate(spec.vocabulary.extract(source, target, spec.settings.language)):
            yield from (Attempt.of(source, position, tag) for tag in chain if tag != KEEP)


def _grown(vocabulary: Vocabulary, edits: Sequence[Attempt]) -> Vocabulary:
    """With the commonest words that `edits` need. Training lays them out for the head."""
    tags = (Tag(Op.REPLACE, each.tag.arg.lower()) if each.tag.op is Op.SPELL else each.tag for each in edits)
    needed = Counter(tag for tag in tags if tag.op in WORD_OPS and tag not in vocabulary.ids)
    return Vocabulary([*vocabulary.tags, *(tag for tag, _ in needed.most_common(_MOST_NEW_TAGS))])


def _house_rules(pairs: Sequence[Pair], edits: Sequence[Attempt]) -> set[tuple[str, str]]:
    """The words that are changed in one way, several times, and in most places where they are written."""
    written = Counter(token.lower() for pair in pairs for token in pair.source)
    changes = Counter(each.rule for each in edits if each.old)
    return {rule for rule, count in changes.items() if count >= max(_RULE_EXAMPLES, written[rule[0]] / 2)}


def _rehearsal(pairs: Sequence[Pair]) -> Iterator[Corpus]:
    """Text with errors that the pairs lack, on which the start stays the teacher.

    Unchanged pairs would teach that the user's kind of text needs no edits, so for every two, one of the
    user's sentences is given errors. More would let the teacher contradict what the corrections teach.
    """
    yield Corpus(text=_REHEARSAL.name, errors=0.7, take=len(pairs) // 2)
    if take := (len(pairs) - _corrected(pairs)) // 2:
        yield Corpus(text="train.tsv", errors=1.5, slips=0.7, take=take)


def _recipe(start: Path, language: str, work: Path, pairs: Sequence[Pair], plan: _Plan) -> Recipe:
    stage = Stage(
        corpora=[Corpus(pairs="train.tsv", plain=True), *(_rehearsal(pairs) if language == "en" else ())],
        objective=Distillation(teacher=start),
        later_rounds=1,
        keep="last",
        epochs=plan.epochs,
        batch_pieces=plan.batch_pieces,
        learning_rate=4e-5,
        head_learning_rate=6e-4,
        warmup_updates=10,
    )
    return Recipe(
        model=Model(start_from=start, vocabulary=work, dropout=0, freeze_embeddings=True),
        stage={"adapt": stage},
        dev="watched.tsv",
        data=work,
        language=language,
    )


def _tuner(folder: Path, settings: Settings, scorer: TagScorer) -> Tuner:
    """It also counts the general sentences that the model changes."""
    language = LANGUAGES[settings.language].allowing(settings.house_rules)
    general = list(map(language.tokenize, read_lines(_REHEARSAL))) if settings.language == "en" else []
    return Tuner(load_tagger(folder), scorer, language, general)


def _keep_provenance(work: Path, folder: Path, start: Path, name: str) -> None:
    """The start is listed under the `name` that it was given, since its full path may show a user's home."""
    facts = json.loads((work / "trained" / PROVENANCE).read_bytes())
    facts["data"]["dev.tsv"] = digest(work / "dev.tsv")
    facts["models"] = {name: checksums(start)}
    with write_text(folder / PROVENANCE) as file:
        file.write(json.dumps(facts, indent=2, ensure_ascii=False) + "\n")
