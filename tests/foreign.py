"""Tiny checkpoints in GECToR's two layouts, with random weights."""

import json
from typing import NamedTuple

import torch
import transformers
from safetensors.torch import save_file
from tiny import tiny_encoder
from tokenizers import Tokenizer

TAGS = [
    *"$KEEP $DELETE $APPEND_the $APPEND__ $REPLACE_is $TRANSFORM_CASE_CAPITAL".split(),
    *"$TRANSFORM_VERB_VB_VBZ $TRANSFORM_AGREEMENT_PLURAL $MERGE_SPACE @@UNKNOWN@@ @@PADDING@@".split(),
]
ENCODER = "text_field_embedder.token_embedder_bert.bert_model."
TAG_HEAD = "tag_labels_projection_layer._module."
DETECTOR = "tag_detect_projection_layer._module."


class Foreign(NamedTuple):
    path: object
    arguments: list
    """What `import` needs to be told besides the path."""
    tokenizer: Tokenizer
    encoder: torch.nn.Module
    tags: torch.nn.Linear
    detector: torch.nn.Linear


def write_vocabulary(folder, tags=TAGS):
    folder.mkdir()
    (folder / "labels.txt").write_text("\n".join(tags) + "\n")
    (folder / "d_tags.txt").write_text("CORRECT\nINCORRECT\n@@UNKNOWN@@\n@@PADDING@@\n")
    return folder


def official(folder, architecture="roberta", *, added_start=True, position_ids=True):
    added_rows = added_start * (6 if architecture == "xlnet" else 1)
    name, tokenizer, *parts = _parts(folder, architecture, added_rows, len(TAGS), 4)
    with torch.no_grad():
        parts[2].bias[2:] = -50  # no position is ever labelled unknown or padding
    weights = _named(parts, [ENCODER, TAG_HEAD, DETECTOR])
    if position_ids:
        weights[ENCODER + "embeddings.position_ids"] = torch.arange(514)[None]
    torch.save(weights, folder / "model.th")
    arguments = ["--vocab", write_vocabulary(folder / "vocabulary"), "--encoder", name]
    return Foreign(folder / "model.th", arguments, tokenizer, *parts)


def gotutiyan(folder, architecture="roberta"):
    names = ["<OOV>", *TAGS[:-2], "<PAD>"]
    name, tokenizer, *parts = _parts(folder, architecture, 1, len(names) - 1, 2)
    saved = folder / "saved"
    saved.mkdir()
    save_file(_named(parts, ["bert.", "label_proj_layer.", "d_proj_layer."]), saved / "model.safetensors")
    tokenizer.add_special_tokens(["$START"])
    if architecture == "roberta":
        tokenizer.pre_tokenizer.add_prefix_space = True
    tokenizer.save(str(saved / "tokenizer.json"))
    config = {"model_id": name, "label2id": {tag: n for n, tag in enumerate(names)}, "max_length": 80}
    (saved / "config.json").write_text(json.dumps(config))
    return Foreign(saved, [], tokenizer, *parts)


def _parts(folder, architecture, added_rows, tags, classes):
    name = str(tiny_encoder(architecture, folder / "encoder"))
    config = transformers.AutoConfig.from_pretrained(name, initializer_range=0.2)
    config.vocab_size += added_rows
    encoder = transformers.AutoModel.from_config(config).eval()
    tokenizer = Tokenizer.from_file(f"{name}/tokenizer.json")
    return name, tokenizer, encoder, torch.nn.Linear(32, tags), torch.nn.Linear(32, classes)


def _named(parts, prefixes):
    return {
        prefix + key: weight
        for part, prefix in zip(parts, prefixes, strict=True)
        for key, weight in part.state_dict().items()
    }
