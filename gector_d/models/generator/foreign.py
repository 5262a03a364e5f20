"""Running a sequence-to-sequence corrector that was saved by transformers, as a baseline."""

import re
from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any

import torch
from pydantic import BaseModel, ConfigDict, Field

from gector_d.edits.tags import Tokens
from gector_d.errors import InputError, validating
from gector_d.lang.generic.spacing import Cling, cling_of_new
from gector_d.lang.languages import Code
from gector_d.models.generator.backbones import decoder_start, load_pretrained, wrapping
from gector_d.models.generator.folder import MAX_BEAMS
from gector_d.models.generator.network import GeneratorNetwork
from gector_d.models.generator.pieces import UNKNOWN, BaseCodec, Layout, Pieces
from gector_d.models.generator.rewriter import Rewriter
from gector_d.models.pretrained import load_tokenizer

_PLACE = "{source}"
_MOST_PIECES, _FEWEST_PIECES = 256, 32
_CLITIC = re.compile(r"(?i)n't|'(?:s|m|d|re|ve|ll)")


class Usage(BaseModel):
    """What such a model's folder does not say."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    prompt: str = ""
    """The text before each sentence, or round it if it has `{source}`."""
    language: Code = "en"
    beams: int | None = Field(default=None, ge=1, le=MAX_BEAMS)


class ForeignCodec(BaseCodec):
    """Takes any tokenizer of transformers, and spaces sentences as people do, which such models expect."""

    def __init__(self, tokenizer: Any, language: Code, lead: str) -> None:
        unknown = tokenizer.pad_token_id if tokenizer.unk_token_id is None else tokenizer.unk_token_id
        super().__init__(unknown, language, set(tokenizer.all_special_ids), len(tokenizer))
        self._tokenizer, self._lead = tokenizer, lead

    def text(self, pieces: Pieces) -> str:
        text: str = self._tokenizer.decode(self._plain(pieces), clean_up_tokenization_spaces=False)
        return text.replace(self._tokenizer.convert_ids_to_tokens(self.unknown), UNKNOWN)

    def pieces(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False, split_special_tokens=True))

    def _spaced(self, words: Tokens) -> str:
        clings, quoted = [], False
        for word in words:
            if word == '"':
                clings.append(Cling.LEFT if quoted else Cling.RIGHT)
                quoted = not quoted
            else:
                clings.append(
                    Cling.LEFT if _CLITIC.fullmatch(word) else cling_of_new(word, replaces_mark=True)
                )
        gaps = (
            " " * (Cling.RIGHT not in left and Cling.LEFT not in right) for left, right in pairwise(clings)
        )
        return "".join(gap + word for gap, word in zip([self._lead, *gaps], words, strict=False))


def load_foreign(folder: Path, search: Mapping[str, object], device: torch.device) -> Rewriter:
    with validating("search"):
        usage = Usage.model_validate(search)
    tokenizer = load_tokenizer(str(folder))
    if len(tokenizer) <= len(tokenizer.all_special_ids) + 1:
        raise InputError(f"{folder}: has no tokenizer")
    model = load_pretrained(str(folder), device)
    before, _, after = usage.prompt.partition(_PLACE)
    codec = ForeignCodec(tokenizer, usage.language, lead=" " * bool(before))
    prefix, suffix = wrapping(tokenizer)
    correct = prefix + codec.pieces(before.rstrip(" ")), codec.pieces(after) + suffix

    settings = model.generation_config
    forced = prefix if settings.forced_bos_token_id is None else [settings.forced_bos_token_id]
    end = tokenizer.sep_token_id if tokenizer.eos_token_id is None else tokenizer.eos_token_id
    layout = Layout(
        correct=correct,
        align=([], [], []),
        start=decoder_start(settings, forced) or suffix[-1:] or [end],
        end=end,
        unknown=codec.unknown,
        max_pieces=_room(model.config, sum(map(len, correct))),
    )
    beams = usage.beams or min(settings.num_beams or 1, MAX_BEAMS)
    return Rewriter(codec, GeneratorNetwork(model, layout).to(device).eval(), beams=beams)


def _room(config: Any, prompt: int) -> int:
    """The most pieces of a sentence, such that it fits with its prompt and so does its longest output."""
    positions = getattr(getattr(config, "encoder", config), "max_position_embeddings", None) or 1024
    if (room := min(positions - prompt, (positions - 12) * 2 // 3, _MOST_PIECES)) < _FEWEST_PIECES:
        raise InputError(f"prompt: leaves no room for a sentence in the model's {positions} positions")
    return room
