"""A recipe small enough to train in a second, and ways to look at what it made."""

from pathlib import Path

from safetensors.torch import load_file

from gector_d.training.recipe import Recipe

ROOT = Path(__file__).parents[1]

_TINY = """\
dev = "dev.tsv"
data = "."
precision = "fp32"
model.scratch = { layers = 1, hidden_size = 32, pieces = 400 }

[stage.one]
corpora = ["train.tsv"]
epochs = 2
frozen_epochs = 1
batch_size = 13
learning_rate = 1e-3

[stage.two]
corpora = ["train.tsv"]
sentences = "errorful"
objective.name = "type-distillation"
batch_size = 13
learning_rate = 1e-3
warmup_updates = 2

[stage.three]
corpora = ["train.tsv"]
objective.name = "type-distillation"
batch_size = 13
learning_rate = 1e-3
"""


class Killed(BaseException):
    pass


def write_recipe(folder):
    """The 40 pairs leave one example for an epoch's last batch."""
    pairs = (ROOT / "data/train.tsv").read_text(encoding="utf-8").splitlines(keepends=True)
    (folder / "train.tsv").write_text("".join(pairs[::10][:40]), encoding="utf-8")
    (folder / "dev.tsv").write_text("".join(pairs[1:6]), encoding="utf-8")
    (folder / "recipe.toml").write_text(_TINY)
    return folder / "recipe.toml"


def tiny_recipe(folder, *settings):
    return Recipe.load(write_recipe(folder), settings=settings)


_GENERATOR = """\
dev = "dev.tsv"
data = "."
precision = "fp32"
model = {{ {origin}, max_pieces = 32 }}
generator.held_out = 0.5
every_stage = {{ corpora = ["train.tsv"], part = "held-out", batch_size = 4, learning_rate = 1e-2 }}
stage.corrector.part = "main"
stage.forward.objective.name = "align"
stage.reverse.objective = {{ name = "align", order = "reverse" }}
stage.distil.objective.name = "alirector"
"""
SCRATCH = "scratch = { layers = 1, hidden_size = 32, pieces = 300 }"


def write_generator_recipe(folder, origin=SCRATCH):
    """Every step of Alirector, on twelve pairs of two words."""
    pairs = [
        f"{subject} {verb}\t{subject} {verb}s\n"
        for subject in ("he", "it", "a")
        for verb in ("go", "do", "is", "in")
    ]
    (folder / "train.tsv").write_text("".join(pairs))
    (folder / "dev.tsv").write_text(pairs[0])
    (folder / "recipe.toml").write_text(_GENERATOR.format(origin=origin))
    return folder / "recipe.toml"


def kill_at(monkeypatch, owner, method, call):
    """Let the `call`th call finish its work, and then die."""
    original, calls = getattr(owner, method), iter(range(call - 1, -1, -1))

    def dying(*arguments, **options):
        result = original(*arguments, **options)
        if not next(calls, True):
            raise Killed
        return result

    monkeypatch.setattr(owner, method, dying)


def weights(model):
    return load_file(model / "model.safetensors")
