"""The `.th` files of grammarly/gector, which hold weights and nothing else."""

from pathlib import Path
from typing import Literal

from gector_d.corpora.labels import START
from gector_d.edits.tags import KEEP
from gector_d.errors import InputError
from gector_d.files import read_lines
from gector_d.models.folder import LABELS
from gector_d.models.tagger.encoders import load_pieces
from gector_d.models.tagger.importing.checkpoint import (
    DETECTOR,
    ENCODER,
    TAGS,
    Checkpoint,
    Weights,
    check_rows,
    load_config,
    read_weights,
    renamed,
)
from gector_d.models.tagger.pieces import PieceEncoder
from gector_d.models.tagger.vocabulary import Vocabulary

Version = Literal["v1", "v2"]

_PREFIXES = {
    "text_field_embedder.token_embedder_bert.bert_model.": ENCODER,
    "tag_labels_projection_layer._module.": TAGS,
    "tag_detect_projection_layer._module.": DETECTOR,
}
_DETECTION = "d_tags.txt"
_USUAL_DETECTION = ["CORRECT", "INCORRECT", "@@UNKNOWN@@", "@@PADDING@@"]
_MAX_WORD_PIECES = 5


def read_official(path: Path, folder: Path, encoder: str, version: Version | None) -> Checkpoint:
    """Read the weights at `path`, whose tags are in the vocabulary `folder`."""
    vocabulary = Vocabulary.load(folder)
    if vocabulary.tags[0] != KEEP:
        raise InputError(f"{folder / LABELS}: wrong vocabulary: GECToR's begin with {KEEP}")
    classes = _detection_classes(folder / _DETECTION)
    theirs = read_weights(path)
    weights = renamed(theirs, _PREFIXES, path)
    check_rows(weights, TAGS, len(vocabulary), path, folder / LABELS)
    check_rows(weights, DETECTOR, len(classes), path, folder / _DETECTION)
    config = load_config(encoder)
    rows = next((len(weight) for key, weight in weights.items() if ".word_embedding" in key), 0)
    if rows - config.vocab_size not in (0, 1):
        raise InputError(
            f"{path}: wrong encoder: it embeds {rows} pieces, but {encoder} has {config.vocab_size}"
        )
    added_start = rows > config.vocab_size
    version = _settled(version, theirs, path)
    if version == "v1" and added_start and config.model_type != "roberta":
        raise InputError(f"{path}: a v1 checkpoint with a row for {START} is supported only for RoBERTa")
    config.vocab_size = rows
    pieces = _pieces(load_pieces(encoder), version, added_start)
    detection = [classes.index(each) for each in _USUAL_DETECTION[:2]]
    return Checkpoint(str(path), weights, vocabulary, detection, pieces, encoder, config)


def _detection_classes(path: Path) -> list[str]:
    """The detection head's classes in order. A folder that lists only tags has the usual ones."""
    classes = " ".join(read_lines(path)).split() if path.exists() else _USUAL_DETECTION
    if not set(_USUAL_DETECTION[:2]) <= set(classes):
        raise InputError(f"{path}: wrong vocabulary: it must list CORRECT and INCORRECT")
    return classes


def _settled(version: Version | None, weights: Weights, path: Path) -> Version:
    """Only v2 saves `position_ids`, but not for every encoder, so their absence shows nothing."""
    if any(key.endswith(".position_ids") for key in weights):
        if version == "v1":
            raise InputError(f"{path}: wrong tokenisation scheme: it holds position_ids, so is v2, not v1")
        return "v2"
    if version is None:
        raise InputError(
            f"{path}: does not show its tokenisation scheme, and the wrong one ruins a model; "
            "give --scheme v2 (published as *_gectorv2.th) or --scheme v1 (*_gector.th)"
        )
    return version


def _pieces(usual: PieceEncoder, version: Version, added_start: bool) -> PieceEncoder:
    """No special tokens. v1 puts no space before a word, and spells `$START` out even if it has a row."""
    tokenizer = usual.tokenizer
    if hasattr(tokenizer.pre_tokenizer, "add_prefix_space"):
        tokenizer.pre_tokenizer.add_prefix_space = False
    spelt = tokenizer.encode(START, add_special_tokens=False).ids[:_MAX_WORD_PIECES]
    layout = {
        "prefix": [tokenizer.get_vocab_size()] if added_start and version == "v2" else spelt,
        "suffix": [],
        "space": " " if version == "v2" else "",
        "max_word_pieces": _MAX_WORD_PIECES,
    }
    return PieceEncoder(tokenizer, usual.scheme.model_copy(update=layout))
