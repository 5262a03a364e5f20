"""The folders that the PyPI package `gector` saves, as published under `gotutiyan/` on the hub."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict
from tokenizers import Tokenizer

from gector_d.corpora.labels import START
from gector_d.edits.tags import DELETE, KEEP, UNKNOWN, Tag
from gector_d.errors import InputError, validating
from gector_d.models.folder import TOKENIZER, TORCH_WEIGHTS
from gector_d.models.hub import FOREIGN_SETTINGS, locate
from gector_d.models.tagger.encoders import load_pieces
from gector_d.models.tagger.importing.checkpoint import (
    DETECTOR,
    ENCODER,
    TAGS,
    Checkpoint,
    check_rows,
    load_config,
    read_weights,
    renamed,
)
from gector_d.models.tagger.pieces import PieceEncoder
from gector_d.models.tagger.vocabulary import Vocabulary

_PREFIXES = {"bert.": ENCODER, "label_proj_layer.": TAGS, "d_proj_layer.": DETECTOR}
_WEIGHTS = (TORCH_WEIGHTS, "pytorch_model.bin")
_DETECTION = [0, 1]  # the package fixes these, whatever `d_label2id` says


class _Config(BaseModel):
    model_config = ConfigDict(protected_namespaces=())

    model_id: str
    label2id: dict[str, int]
    max_length: int = 128
    label_pad_token: str = "<PAD>"
    label_oov_token: str = "<OOV>"
    is_official_model: bool = False
    """The package converted it from a `.th` file, and reads it without special tokens."""


def read_gotutiyan(name: str | Path, encoder: str | None) -> Checkpoint:
    """Read a folder or hub id. `encoder` takes the place of the one that its settings name."""
    listing = _file(name, FOREIGN_SETTINGS)
    with validating(f"{listing}: not the settings of a GECToR model"):
        settings = _Config.model_validate_json(listing.read_bytes())
    vocabulary = _vocabulary(settings, listing)
    encoder = encoder or settings.model_id
    config = load_config(encoder)
    pieces = _pieces(_file(name, TOKENIZER), settings, encoder)
    weights = renamed(read_weights(_file(name, *_WEIGHTS)), _PREFIXES, name)
    check_rows(weights, TAGS, len(vocabulary), name, listing)
    check_rows(weights, DETECTOR, len(_DETECTION), name, "the detection head")
    config.vocab_size += 1  # for $START
    return Checkpoint(str(name), weights, vocabulary, _DETECTION, pieces, encoder, config)


def _file(name: str | Path, *choices: str) -> Path:
    """The first of `choices` that the model has. Only that one is downloaded."""
    for choice in choices:
        if (path := locate(name, [choice]) / choice).is_file():
            return path
    raise InputError(f"{name}: not a model saved by the gector package: it has no {' or '.join(choices)}")


def _vocabulary(settings: _Config, listing: Path) -> Vocabulary:
    """The tags by id. Padding has the last id, and no row in the head."""
    ids = {name: number for name, number in settings.label2id.items() if name != settings.label_pad_token}
    if sorted(ids.values()) != list(range(len(ids))) or not {str(KEEP), str(DELETE)} <= ids.keys():
        raise InputError(
            f"{listing}: wrong vocabulary: label2id must count from 0 and hold {KEEP} and {DELETE}"
        )
    names = sorted(ids, key=ids.__getitem__)
    try:
        return Vocabulary(UNKNOWN if name == settings.label_oov_token else Tag.parse(name) for name in names)
    except InputError as error:
        raise InputError(f"{listing}: {error}") from None


def _pieces(path: Path, settings: _Config, encoder: str) -> PieceEncoder:
    """Lay sentences out as the saved tokenizer does, once it is seen to be the encoder's plus `$START`."""
    try:
        tokenizer = Tokenizer.from_file(str(path))
    except Exception as error:  # tokenizers raises nothing narrower
        raise InputError(f"{path}: damaged tokenizer: {error}") from error
    usual = load_pieces(encoder)
    if tokenizer.get_vocab().keys() - {START} != usual.tokenizer.get_vocab().keys() - {START}:
        raise InputError(f"{path}: wrong encoder: these are not the pieces of {encoder}")
    if tokenizer.token_to_id(START) is None and not settings.is_official_model:
        raise InputError(f"{path}: wrong tokenisation scheme: the tokenizer has no {START} token")
    if not getattr(tokenizer.pre_tokenizer, "add_prefix_space", True):
        raise InputError(f"{path}: wrong tokenisation scheme: the tokenizer puts no space before a word")
    tokenizer.no_padding()
    probe = tokenizer.encode([START], is_pretokenized=True, add_special_tokens=not settings.is_official_model)
    start = probe.word_ids.index(0)
    end = start + probe.word_ids.count(0)
    max_pieces = min(max(settings.max_length, 32), 512)
    layout: dict[str, Any] = {
        "prefix": probe.ids[:end],
        "start": start,
        "suffix": probe.ids[end:],
        "max_pieces": max_pieces,
        "max_word_pieces": max_pieces // 2,  # the package has no limit, but a word must fit in a window
    }
    return PieceEncoder(tokenizer, usual.scheme.model_copy(update=layout))
