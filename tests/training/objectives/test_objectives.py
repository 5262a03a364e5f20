import math
from random import Random

import numpy as np
import pytest
import torch
from tiny import tiny_model
from torch import nn

from gector_d.edits.extract import extract_tags
from gector_d.edits.tags import DELETE, KEEP
from gector_d.errors import InputError
from gector_d.models.tagger.folder import ModelSpec
from gector_d.models.tagger.heads import FlatHead
from gector_d.models.tagger.network import Network
from gector_d.models.tagger.runtime import Batch
from gector_d.models.tagger.vocabulary import Vocabulary
from gector_d.training.cache import Block, Cache
from gector_d.training.inputs import NONE, LabelledBatch
from gector_d.training.objectives import Distillation, ReplaceFirst, TypeDistillation
from gector_d.training.objectives.distillation import DistillationLoss
from gector_d.training.objectives.type_distillation import CoTrainingLoss

PAIRS = [
    ("so we go to big park", "so , we went to the big park"),
    ("x he are here", "he is here now"),
    ("fine", "fine"),
]


class Table(nn.Module):
    """A network with a fixed p(KEEP) and p(DELETE) at each position, and an even detection head."""

    def __init__(self, *rows):
        super().__init__()
        self.logits = nn.Parameter(torch.tensor(rows).log())
        self.head = FlatHead(2, Vocabulary([KEEP, DELETE]))
        self.detector = nn.Linear(2, 2)
        with torch.no_grad():
            self.head.tags.weight.copy_(torch.eye(2))
            for parameter in (self.head.tags.bias, *self.detector.parameters()):
                parameter.zero_()

    def forward(self, pieces, mask, starts):
        return self.logits


def labelled_batch(labels, links=None):
    row = np.zeros((1, len(labels)), np.int64)
    return LabelledBatch(
        Batch(row, row, row[0], row[0]), np.array(labels), np.array(links or [NONE] * len(labels))
    )


@pytest.fixture
def small_case():
    """The student's position 1 is deleted, so its position 2 is the teacher's position 1."""
    student, teacher = Table([0.5, 0.5], [0.1, 0.9], [0.8, 0.2]), Table([0.75, 0.25], [0.6, 0.4])
    return student, teacher, [labelled_batch([0, 1, 0]), labelled_batch([0, 0], [0, 2])]


def test_the_co_training_loss_by_arithmetic(small_case):
    student, teacher, inputs = small_case
    loss = CoTrainingLoss(2.0, {"student": student, "delete": teacher})
    own_student = -(math.log(0.5) + math.log(0.9) + math.log(0.8)) / 3
    own_teacher = -(math.log(0.75) + math.log(0.6)) / 2
    # KL(p || q) + KL(q || p) is the sum of (p - q) log(p / q).
    both_ways = 0.25 * math.log(3), 0.2 * math.log(8 / 3)
    expected = [own_student, math.log(2), own_teacher, math.log(2), 2.0 * (sum(both_ways) / 2) / 2]
    assert (loss(inputs) / torch.tensor(loss.sizes(inputs))).tolist() == pytest.approx(expected)


def test_the_divergence_moves_both_sides_but_not_masked_positions(small_case):
    student, teacher, (source, _) = small_case
    loss = CoTrainingLoss(1.0, {"student": student, "delete": teacher})
    loss([source, labelled_batch([0, 0], [NONE, 2])])[-1].backward()
    assert student.logits.grad.any(1).tolist() == [False, False, True]
    assert teacher.logits.grad.any(1).tolist() == [False, True]


def test_the_distillation_loss_by_arithmetic():
    student, teacher = Table([0.5, 0.5]), Table([0.75, 0.25])
    loss = DistillationLoss(student, teacher, label_weight=0.5)(
        [labelled_batch([0]), labelled_batch([0], [0])]
    )
    divergence = 0.75 * math.log(1.5) + 0.25 * math.log(0.5)
    assert loss.tolist() == pytest.approx([math.log(2) / 2, math.log(2) / 2, divergence, 0])
    loss.sum().backward()
    assert student.logits.grad.any()
    assert teacher.logits.grad is None


def cached_inputs(objective, spec, folder):
    pairs = [(source.split(), target.split()) for source, target in PAIRS]
    examples = [objective.inputs(s, extract_tags(s, t, spec.vocabulary.name), Random(0)) for s, t in pairs]
    Cache.write(folder, [Block.encode(examples[:1], spec), Block.encode(examples[1:], spec)])
    return Cache(folder, spec.settings.scheme.padding).read(np.array([2, 0, 1]))


@pytest.mark.parametrize("head", ["flat", "factorised"])
def test_co_training_on_real_networks(tmp_path, head):
    model = tiny_model(tmp_path / "model", head=head)
    spec = ModelSpec.load(model)
    objective = TypeDistillation(teachers=["append", "delete", "replace"])
    student_labelled, *teacher_inputs = inputs = cached_inputs(objective, spec, tmp_path / "cache")

    def first_pieces(labelled):
        return labelled.inputs.pieces.ravel()[labelled.inputs.starts]

    for teacher_labelled, touched in zip(teacher_inputs, (3, 1, 2), strict=True):
        linked = teacher_labelled.links != NONE
        assert linked.sum() == len(student_labelled.labels) - touched
        assert (
            first_pieces(teacher_labelled)[linked]
            == first_pieces(student_labelled)[teacher_labelled.links[linked]]
        ).all()

    networks = {name: Network.load(model, spec) for name in ("student", *objective.co_trained)}
    objective.loss(networks, spec)(inputs)[8:].sum().backward()
    assert all(each.encoder.get_input_embeddings().weight.grad.any() for each in networks.values())


def test_replace_first_makes_replacements_and_tosses_for_the_rest():
    source, target = "he go to park .".split(), "he goes to the park .".split()
    outcomes = set()
    for seed in range(20):
        _, first, second = ReplaceFirst().inputs(source, extract_tags(source, target), Random(seed))
        outcomes.add((" ".join(map(str, first.tags[2:4])), " ".join(second.tokens), str(second.tags[3])))
    assert outcomes == {
        ("$INFLECT_VBZ $APPEND_the", "he goes to the park .", "$KEEP"),
        ("$INFLECT_VBZ None", "he goes to park .", "$APPEND_the"),
    }


def test_replace_first_leaves_out_sentences_with_fewer_than_two_edits(tmp_path):
    model = tiny_model(tmp_path / "model")
    spec = ModelSpec.load(model)
    inputs = cached_inputs(ReplaceFirst(), spec, tmp_path / "cache")
    assert [len(labelled.inputs.pieces) for labelled in inputs] == [3, 2, 2]
    nothing = Cache(tmp_path / "cache", 1).read(np.array([2]))
    assert ReplaceFirst().loss({"student": Network.load(model, spec)}, spec)(nothing)[2:].tolist() == [0] * 4


def test_a_teacher_must_read_the_same_pieces(tmp_path):
    student = ModelSpec.load(tiny_model(tmp_path / "student"))
    with pytest.raises(InputError, match="tokenizer"):
        Distillation(teacher=tiny_model(tmp_path / "teacher", "bert")).check(student)
