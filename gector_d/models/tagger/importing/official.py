"""The `.th` files of grammarly/gector, which hold weights and nothing else."""

from pathlib import Path
from typing import Literal

from tokenizers import models, normalizers, pre_tokenizers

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
    added_rows = 6 if config.model_type == "xlnet" else 1  # by special_tokens_fix=1; the first is $START's
    if rows - config.vocab_size not in (0, added_rows):
        raise InputError(
            f"{path}: wrong encoder: it embeds {rows} pieces, but {encoder} has {config.vocab_size}"
        )
    added_start = rows > config.vocab_size
    version = _settled(version, theirs, path)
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
    """The pieces of GECToR's `tokenizer_indexer.py` (v2) or `wordpiece_indexer.py` (v1)."""
    tokenizer = usual.tokenizer
    byte_level = hasattr(tokenizer.pre_tokenizer, "add_prefix_space")
    if byte_level:
        tokenizer.pre_tokenizer.add_prefix_space = False
    if version == "v1" and isinstance(tokenizer.model, models.WordPiece):  # do_basic_tokenize=False
        lowers = getattr(tokenizer.normalizer, "lowercase", False)
        tokenizer.normalizer = normalizers.Sequence([normalizers.Lowercase()] * lowers)
        tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()

    def pieces(word: str) -> list[int]:
        own = tokenizer.token_to_id(word)
        return tokenizer.encode(word, add_special_tokens=False).ids if own is None else [own]

    # v1 applies RoBERTa's merges by itself, so it never finds the added token.
    has_row = added_start and not (version == "v1" and byte_level)
    start = [tokenizer.get_vocab_size()] if has_row else pieces(START)[:_MAX_WORD_PIECES]
    # Without the fix, v1 puts BERT's two marks round a sentence, and other encoders read them as plain text.
    before, after = map(pieces, ("[CLS]", "[SEP]")) if version == "v1" and not added_start else ([], [])
    layout = {
        "prefix": before + start,
        "start": len(before),
        "suffix": after,
        "space": " " if version == "v2" else "",
        "max_word_pieces": _MAX_WORD_PIECES,
    }
    return PieceEncoder(tokenizer, usual.scheme.model_copy(update=layout))
