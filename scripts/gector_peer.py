"""The half of check_gector_parity.py that runs in the environment of the PyPI package `gector`.

It trains and saves a small model with that package, and records what the package predicts with it.
"""

import contextlib
import io
import json
import sys
from pathlib import Path

import gector
import torch
from gector.predict import _predict
from transformers import AutoModel, AutoTokenizer

ENCODER = "distilbert/distilroberta-base"
LAYERS = 2
UPDATES = 120
BATCH = 24
OFFICIAL_NAMES = {
    "bert.": "text_field_embedder.token_embedder_bert.bert_model.",
    "label_proj_layer.": "tag_labels_projection_layer._module.",
    "d_proj_layer.": "tag_detect_projection_layer._module.",
}


def train(work: Path) -> None:
    torch.manual_seed(0)
    encoder = str(work / "encoder")
    AutoModel.from_pretrained(ENCODER, num_hidden_layers=LAYERS).save_pretrained(encoder)
    tokenizer = AutoTokenizer.from_pretrained(ENCODER, add_prefix_space=True)
    tokenizer.save_pretrained(encoder)
    tokenizer.add_special_tokens({"additional_special_tokens": ["$START"]})
    tags, detection = gector.load_vocab_from_official(work / "vocabulary")
    dataset = gector.load_dataset(work / "train.labels", tokenizer, max_length=24)
    dataset.append_vocab(tags, detection)
    names = {number: tag for tag, number in tags.items()}
    model = gector.GECToR(gector.GECToRConfig(encoder, label2id=tags, id2label=names, max_length=80))
    model.bert.encoder.requires_grad_(True)
    heads = [*model.label_proj_layer.parameters(), *model.d_proj_layer.parameters()]
    groups = [{"params": model.bert.encoder.parameters(), "lr": 2e-4}, {"params": heads, "lr": 2e-3}]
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
        with contextlib.redirect_stdout(io.StringIO()):
            final = gector.predict(model, tokenizer, batch, *verbs, keep_bias, threshold)
        results.update(zip(batch, zip(tags, final, strict=True), strict=True))
    return results


if __name__ == "__main__":
    folder, *run = sys.argv[1:]
    if run:
        json.dump(predict(Path(folder), run[0], *map(float, run[1:])), sys.stdout)
    else:
        train(Path(folder))
