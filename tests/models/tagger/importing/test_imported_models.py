import json

import pytest
import torch
from foreign import TAGS, gotutiyan, official, write_vocabulary
from recipes import ROOT, weights

from gector_d import Corrector
from gector_d.models.tagger.folder import ModelSpec
from gector_d.models.tagger.loading import load_tagger

WORDS = ("He", "go", "in", "house", ".")


@pytest.fixture
def imported(run, tmp_path):
    def imported(foreign, *arguments):
        status, _, err = run("import", foreign.path, *foreign.arguments, *arguments, "-o", tmp_path / "ours")
        assert status == 0, err
        return tmp_path / "ours"

    return imported


@torch.no_grad()
def assert_reads_as(folder, foreign, pieces, starts):
    """The imported model gives what the original's layers give for `pieces`."""
    tagger = load_tagger(folder)
    assert tagger.spec.encoder.encode(WORDS) == (pieces, starts)
    hidden = foreign.encoder(torch.tensor([pieces])).last_hidden_state[0, starts]
    ((_, found),) = tagger.distributions([WORDS], 0)
    assert found.probabilities == pytest.approx(foreign.tags(hidden).softmax(-1).numpy(), abs=1e-5)
    assert found.error == pytest.approx(foreign.detector(hidden).softmax(-1)[:, 1].numpy(), abs=1e-5)


def first_pieces(encoding):
    return [encoding.word_to_tokens(word)[0] for word in range(len(WORDS) + 1)]


@pytest.mark.parametrize("architecture", ["roberta", "bert", "xlnet", "deberta"])
def test_a_gotutiyan_folder_reads_as_its_own_tokenizer_does(imported, tmp_path, architecture):
    foreign = gotutiyan(tmp_path, architecture)
    folder = imported(foreign)
    encoding = foreign.tokenizer.encode(["$START", *WORDS], is_pretokenized=True)
    assert_reads_as(folder, foreign, encoding.ids, first_pieces(encoding))
    spec = ModelSpec.load(folder)
    assert list(map(str, spec.vocabulary.tags)) == ["@@UNKNOWN@@", *TAGS[:-2]]
    assert foreign.tokenizer.token_to_id("$START") not in spec.encoder.word("$START")


@pytest.mark.parametrize(
    ("architecture", "added_start", "scheme"),
    [
        ("roberta", True, None),
        ("bert", False, None),
        ("xlnet", False, "v2"),
        ("xlnet", True, "v2"),
        ("roberta", True, "v1"),
    ],
)
def test_an_official_file_has_no_special_tokens_and_five_pieces_a_word(
    imported, tmp_path, architecture, added_start, scheme
):
    foreign = official(tmp_path, architecture, added_start=added_start, position_ids=not scheme)
    folder = imported(foreign, *(["--scheme", scheme] if scheme else []))
    texts = ["$START", *(word if scheme == "v1" else f" {word}" for word in WORDS)]
    words = [foreign.tokenizer.encode(text, add_special_tokens=False).ids[:5] for text in texts]
    if added_start and scheme != "v1":
        words[0] = [foreign.tokenizer.get_vocab_size()]
    starts = [sum(map(len, words[:number])) for number in range(len(words))]
    assert_reads_as(folder, foreign, [piece for word in words for piece in word], starts)


@pytest.mark.parametrize(
    ("architecture", "added_start", "before", "start", "word", "after"),
    [
        ("bert", False, "[CLS]", "$ ##S ##T ##A ##R", "n ##' ##t", "[SEP]"),
        ("bert", True, "", "$START", "n ##' ##t", ""),
        ("xlnet", False, "▁ [ C L S ]", "▁ $ S T A", "▁ n ' t", "▁ [ S E P ]"),
        ("xlnet", True, "", "$START", "▁ n ' t", ""),
        ("roberta", False, "[ C L S ]", "$ S T A R", "n ' t", "[ S E P ]"),
    ],
)
def test_v1_has_berts_marks_unless_it_has_a_start_row(
    imported, tmp_path, architecture, added_start, before, start, word, after
):
    foreign = official(tmp_path, architecture, added_start=added_start, position_ids=False)
    pieces, starts = ModelSpec.load(imported(foreign, "--scheme", "v1")).encoder.encode(["n't"])
    foreign.tokenizer.add_tokens(["$START"])
    assert list(map(foreign.tokenizer.id_to_token, pieces)) == f"{before} {start} {word} {after}".split()
    assert starts == [len(before.split()), len(f"{before} {start}".split())]


def test_a_folder_that_the_package_made_of_an_official_file_has_no_special_tokens(imported, tmp_path):
    foreign = gotutiyan(tmp_path)
    config = foreign.path / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | {"is_official_model": True}))
    encoding = foreign.tokenizer.encode(["$START", *WORDS], is_pretokenized=True, add_special_tokens=False)
    assert_reads_as(imported(foreign), foreign, encoding.ids, first_pieces(encoding))


def test_an_imported_model_exports(run, imported, tmp_path):
    folder = imported(official(tmp_path))
    assert run("export", folder, "-o", tmp_path / "int8").status == 0
    (_, fp32), (_, int8) = (
        next(load_tagger(f).distributions([WORDS], 0)) for f in (folder, tmp_path / "int8")
    )
    assert int8.probabilities == pytest.approx(fp32.probabilities, abs=0.05)
    assert Corrector(tmp_path / "int8", guards=False).correct("He go in house.").edits


def train_on_labels(run, folder, model):
    """Train for a moment on a GECToR label file, with the keys of `model`."""
    pairs = (ROOT / "data/train.tsv").read_text(encoding="utf-8").splitlines(keepends=True)
    (folder / "pairs.tsv").write_text("".join(pairs[:16]), encoding="utf-8")
    assert run("preprocess", folder / "pairs.tsv", "-o", folder / "train.labels").status == 0
    lines = ['data = "."', 'dev = "train.labels"', 'stage.one.corpora = ["train.labels"]']
    lines += (f"model.{key} = {json.dumps(str(value))}" for key, value in model.items())
    (folder / "recipe.toml").write_text("\n".join(lines))
    status, _, err = run("train", folder / "recipe.toml", "-o", folder / "trained")
    assert status == 0, err
    return folder / "trained"


def test_an_imported_model_trains_further_and_grows_by_tag_name(run, imported, tmp_path):
    before = imported(gotutiyan(tmp_path))
    tags = ["$KEEP", "$APPEND_new", *TAGS[1:]]
    vocabulary = write_vocabulary(tmp_path / "grown", tags)
    after = train_on_labels(run, tmp_path, {"start_from": before, "vocabulary": vocabulary})
    assert ModelSpec.load(after).settings.scheme == ModelSpec.load(before).settings.scheme
    old, new = (weights(folder)["head.tags.weight"] for folder in (before, after))
    kept = new[[tags.index(tag) for tag in ["@@UNKNOWN@@", *TAGS[:-2]]]]
    assert len(new) == len(tags)
    assert 0 < (kept - old).abs().max() < 1e-3


def test_training_takes_gectors_label_file_and_vocabulary_folder(run, tmp_path):
    _, vocabulary, _, encoder = official(tmp_path).arguments
    folder = train_on_labels(run, tmp_path, {"encoder": encoder, "vocabulary": vocabulary, "head": "flat"})
    assert (folder / "labels.txt").read_text().split() == TAGS


def test_a_label_file_may_call_a_modal_a_participle(run, tmp_path):
    start = "$STARTSEPL|||SEPR$KEEP"
    items = ["CanSEPL|||SEPR$TRANSFORM_VERB_VB_VBN", "wouldSEPL|||SEPR$TRANSFORM_VERB_VBN_VB"]
    (tmp_path / "in").write_text(
        f"{start} {' '.join(items)}\n{start} blorpSEPL|||SEPR$TRANSFORM_VERB_VB_VBN\n"
    )
    _, out, err = run("teacher-data", tmp_path / "in", "--type", "append")
    assert out == "Can would\tCould will\n"
    assert "skipped 1 with a verb form that the dictionary lacks (line 2)" in err
