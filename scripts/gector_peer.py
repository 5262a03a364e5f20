"""The half of benchmark.py and check_gector_parity.py that runs beside the PyPI package `gector`.

`gector_peer.py FUNCTION WORK ARGUMENT...` calls one of the functions below and prints its result as JSON.
"""

import contextlib
import io
import json
import sys
import time
from itertools import islice
from pathlib import Path

import gector
import torch
from gector.predict import _predict
from transformers import AutoModel, AutoTokenizer, PreTrainedTokenizerBase

UPDATES = 120
BATCH = 24
THEIR_BATCH = 16
THEIR_LENGTH = 80
OFFICIAL_NAMES = {
    "bert.": "text_field_embedder.token_embedder_bert.bert_model.",
    "label_proj_layer.": "tag_labels_projection_layer._module.",
    "d_proj_layer.": "tag_detect_projection_layer._module.",
}


def untrained(work: Path, name: str, **changes: int) -> tuple[gector.GECToR, PreTrainedTokenizerBase]:
    torch.manual_seed(0)
    encoder = str(work / "encoder")
    AutoModel.from_pretrained(name, **changes).save_pretrained(encoder)
    tokenizer = AutoTokenizer.from_pretrained(name, add_prefix_space=True)
    tokenizer.save_pretrained(encoder)
    tokenizer.add_special_tokens({"additional_special_tokens": ["$START"]})
    tags, _ = gector.load_vocab_from_official(work / "vocabulary")
    names = {number: tag for tag, number in tags.items()}
    config = gector.GECToRConfig(encoder, label2id=tags, id2label=names, max_length=THEIR_LENGTH)
    return gector.GECToR(config), tokenizer


def make(work: Path, name: str) -> None:
    """Save a model that keeps every token. A pass takes as long as with any other weights."""
    model, tokenizer = untrained(work, name)
    model.label_proj_layer.bias.data[model.config.label2id["$KEEP"]] = 20
    for part in (model, tokenizer):
        part.save_pretrained(work / "gotutiyan")


def train(work: Path, name: str, layers: int) -> None:
    """Train a model just enough to make some edits, and save it in both layouts."""
    model, tokenizer = untrained(work, name, num_hidden_layers=layers)
    dataset = gector.load_dataset(work / "train.labels", tokenizer, max_length=24)
    dataset.append_vocab(*gector.load_vocab_from_official(work / "vocabulary"))
    model.bert.encoder.requires_grad_(True)
    heads = [*model.label_proj_layer.parameters(), *model.d_proj_layer.parameters()]
    groups = [{"params": model.bert.encoder.parameters(), "lr": 4e-4 / layers}, {"params": heads, "lr": 2e-3}]
    optimizer = torch.optim.Adam(groups)
    model.train()
    for _, batch in zip(range(UPDATES), torch.utils.data.DataLoader(dataset, BATCH, True), strict=False):
        model(**batch).loss.backward()
        optimizer.step()
        optimizer.zero_grad()
    for part in (model, tokenizer):
        part.save_pretrained(work / "gotutiyan")
    torch.save(as_official(model), work / "official.th")


def as_official(model: gector.GECToR) -> dict[str, torch.Tensor]:
    """The same weights, named and laid out as in an official v2 checkpoint."""
    weights = {**model.state_dict(), "bert.embeddings.position_ids": model.bert.embeddings.position_ids}
    for name, weight in weights.items():
        if "proj_layer" in name:
            never = torch.full_like(weight[:1], -100 if name.endswith("bias") else 0)
            rows = [weight[1:], weight[:1], never] if "label" in name else [weight, never, never]
            weights[name] = torch.cat(rows)
    return {
        new + name.removeprefix(old): weight
        for name, weight in weights.items()
        for old, new in OFFICIAL_NAMES.items()
        if name.startswith(old)
    }


def predict(work: Path, layout: str, keep_bias: float, threshold: float) -> dict[str, tuple[list[str], str]]:
    """Each sentence's tags in round one, and its final correction."""
    tokenizer = AutoTokenizer.from_pretrained(work / "gotutiyan")
    if layout == "official":
        model = gector.GECToR.from_official_pretrained(
            work / "official.th", 1, str(work / "encoder"), work / "vocabulary"
        )
    else:
        model = gector.GECToR.from_pretrained(work / "gotutiyan")
    model.eval()
    verbs = gector.load_verb_dict(work / "verbs.txt")
    lines = (work / "sentences.txt").read_text(encoding="utf-8").splitlines()
    lengths = {line: len(tokenizer(line).input_ids) for line in lines}
    lines.sort(key=lengths.__getitem__)
    results = {}
    for start in range(0, len(lines), 20):
        batch = lines[start : start + 20]
        # The package pads to this length and cuts at it. Fitting it to the batch saves time and cuts nothing.
        model.config.max_length = lengths[batch[-1]] + 10
        tags, _ = _predict(
            model, tokenizer, [["$START", *line.split()] for line in batch], keep_bias, threshold
        )
        final = gector.predict(model, tokenizer, batch, *verbs, keep_bias, threshold)
        results.update(zip(batch, zip(tags, final, strict=True), strict=True))
    return results


def time_pass(work: Path, device: str, count: int) -> float:
    """The seconds that one pass over `count` sentences takes."""
    tokenizer = AutoTokenizer.from_pretrained(work / "gotutiyan")
    model = gector.GECToR.from_pretrained(work / "gotutiyan").eval().to(device)
    verbs = gector.load_verb_dict(work / "verbs.txt")
    lines = (work / "sentences.txt").read_text(encoding="utf-8").splitlines()[:count]
    gector.predict(model, tokenizer, lines[:1], *verbs, n_iteration=1)
    start = time.perf_counter()
    gector.predict(model, tokenizer, lines, *verbs, n_iteration=1)
    return time.perf_counter() - start


def time_training(work: Path, device: str, updates: int) -> float:
    """Sentences a second with the encoder unfrozen, in fp32 and padded, as the package's trainer has it."""
    tokenizer = AutoTokenizer.from_pretrained(work / "gotutiyan")
    model = gector.GECToR.from_pretrained(work / "gotutiyan").train().to(device)
    model.tune_bert()
    dataset = gector.load_dataset(work / "train.labels", tokenizer, max_length=THEIR_LENGTH)
    dataset.append_vocab(model.config.label2id, model.config.d_label2id)
    optimizer = torch.optim.Adam(model.parameters(), 1e-5)
    ends = []
    for batch in islice(torch.utils.data.DataLoader(dataset, THEIR_BATCH, True), 1 + updates):
        loss = model(**{name: tensor.to(device) for name, tensor in batch.items()}).loss
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()
        loss.item()
        ends.append(time.perf_counter())
    return updates * THEIR_BATCH / (ends[-1] - ends[0])


if __name__ == "__main__":
    function, folder, *arguments = sys.argv[1:]
    with contextlib.redirect_stdout(io.StringIO()):
        result = globals()[function](Path(folder), *map(json.loads, arguments))
    json.dump(result, sys.stdout)
