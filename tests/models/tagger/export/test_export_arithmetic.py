import numpy as np
import pytest
from onnxscript import ir

from gector_d.models.tagger.export.embeddings import DECODER_BYTES, compress_embeddings
from gector_d.models.tagger.export.graph import Editor, serialise
from gector_d.models.tagger.export.rounding import Rounding
from gector_d.models.tagger.export.tiers import Tier, plan_tiers, rank_pieces, size_of
from gector_d.models.tagger.folder import ModelSpec
from gector_d.models.tagger.onnx_runtime import open_session


def normal(*shape, seed=0):
    return np.random.default_rng(seed).standard_normal(shape, np.float32)


@pytest.fixture(scope="module")
def spec(source_of):
    return ModelSpec.load(source_of("roberta", "factorised"))


@pytest.mark.parametrize("inputs", [64, 65])
def test_no_pair_of_weights_can_saturate_16_bits(inputs):
    matrix = normal(inputs, 300)
    matrix[:, 0], matrix[:, 1], matrix[:, 2] = 1, -1, 0
    codes = Rounding.fit(normal(50, inputs, seed=1), matrix).round_weights(matrix).codes.astype(int)
    for part in (codes.clip(min=0), -codes.clip(max=0)):
        assert 255 * (part[0:-1:2] + part[1::2]).max() < 2**15
    assert np.abs(codes).max() > 100  # finer than seven bits
    assert not codes[:, 2].any()


def test_outlier_channels_do_not_take_the_range_of_a_byte():
    rows, matrix = normal(400, 256), normal(256, 64, seed=1)
    rows[:, 5] += 80
    rows[:, 9] *= 40
    matrix[[5, 9]] /= 40
    rounding = Rounding.fit(rows[:200], matrix)
    codes, scales, offset = rounding.round_weights(matrix)
    values = (rows[200:] - rounding.shift) * rounding.gain
    steps = np.abs(values).max(1, keepdims=True) / 127
    result = np.rint(values / steps) @ codes * scales * steps + offset
    exact = rows[200:] @ matrix
    assert np.std(result - exact) < 0.015 * exact.std()


def test_one_sided_activations_get_most_of_the_range():
    rounding = Rounding.fit((3 * normal(100, 64)).clip(min=-0.17), normal(64, 8, seed=1))
    assert rounding.zero < 20
    assert not rounding.shift.any()


@pytest.mark.parametrize("budget", [4e6, 9e6, 20e6, 38e6])
def test_tiers_cover_the_table_and_use_the_budget(budget):
    tiers = plan_tiers(50_265, 768, budget)
    assert [tier.start for tier in tiers] + [50_265] == [0] + [tier.end for tier in tiers]
    assert [tier.span for tier in tiers] == sorted({tier.span for tier in tiers})
    assert 0.99 * budget < size_of(tiers, 768) <= budget


def test_tiers_at_the_extremes():
    assert plan_tiers(1000, 768, float("inf")) == [Tier(0, 1000, span=1)]
    assert plan_tiers(1000, 768, -5) == [Tier(0, 1000, span=16)]
    assert plan_tiers(1000, 20, 0) == [Tier(0, 1000, span=4)]


def test_the_pieces_of_tag_words_rank_early(spec):
    order = rank_pieces(spec, 400).tolist()
    assert sorted(order) == list(range(400))
    [piece] = spec.encoder.word("a")
    assert order.index(piece) < 20 < piece


def test_embeddings_fit_their_budget_and_lose_most_on_rare_pieces(spec):
    table, budget = normal(3000, 96) + 2, 130_000
    ids = ir.val("ids", ir.DataType.INT64, ["sentences", "length"])
    graph = ir.Graph([ids], [], nodes=[], opset_imports={"": 21}, name="lookup")
    graph.append(ir.node("Gather", [Editor(graph).weight(table), ids]))
    graph.append(ir.node("Identity", graph[0].outputs))
    graph.outputs.extend(graph[1].outputs)
    model = ir.Model(graph, ir_version=10)
    compress_embeddings(model, spec, budget)
    data = serialise(model)
    assert budget - DECODER_BYTES < len(data) <= budget

    order = rank_pieces(spec, len(table))
    [rows] = open_session(data, 1).run(None, {"ids": order.reshape(30, 100)})
    losses = np.square(rows.reshape(table.shape) - table[order]).mean(1)
    assert losses[:10].max() < 1e-3
    assert losses[100:200].mean() < 0.02 < losses[-100:].mean()
    assert losses.max() < 0.5
