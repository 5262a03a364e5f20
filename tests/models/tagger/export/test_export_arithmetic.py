import numpy as np
import pytest
from onnxscript import ir

from gector_d.models.tagger.export.embeddings import compress_tables
from gector_d.models.tagger.export.graph import CONTRIB, Editor, serialise
from gector_d.models.tagger.export.layers import PRODUCT
from gector_d.models.tagger.export.rounding import Rounding, as_codes
from gector_d.models.tagger.export.tiers import DECODER_BYTES, Tier, plan_tiers, rank_pieces, size_of
from gector_d.models.tagger.export.words import WordMatrix
from gector_d.models.tagger.folder import ModelSpec
from gector_d.models.tagger.runtime.onnx import open_session


def normal(*shape, seed=0):
    return np.random.default_rng(seed).standard_normal(shape, np.float32)


@pytest.fixture(scope="module")
def spec(source_of):
    return ModelSpec.load(source_of("roberta", "flat"))


@pytest.mark.parametrize("inputs", [64, 65])
def test_no_pair_of_weights_can_saturate_16_bits(inputs):
    matrix = normal(inputs, 300)
    matrix[:, 0], matrix[:, 1], matrix[:, 2] = 1, -1, 0
    codes = Rounding.fit(normal(50, inputs, seed=1), matrix).round_weights(matrix).codes.astype(int)
    for part in (codes.clip(min=0), -codes.clip(max=0)):
        assert 255 * (part[0:-1:2] + part[1::2]).max() < 2**15
    assert np.abs(codes).max() > 100  # finer than seven bits
    assert not codes[:, 2].any()


@pytest.mark.parametrize("fixed", [False, True])
def test_outlier_channels_do_not_take_the_range_of_a_byte(fixed):
    rows, matrix = normal(400, 256), normal(256, 64, seed=1)
    rows[:, 5] += 80
    rows[:, 9] *= 40
    matrix[[5, 9]] /= 40
    rounding = Rounding.fit(rows[:200], matrix, fixed=fixed)
    codes, scales, offset = rounding.round_weights(matrix)
    values = (rows[200:] - rounding.shift) * rounding.gain
    steps = 1 if fixed else np.abs(values).max(1, keepdims=True) / 127
    result = np.rint(values / steps).clip(-128, 127) @ codes * scales * steps + offset
    exact = rows[200:] @ matrix
    assert np.std(result - exact) < (0.02 if fixed else 0.015) * exact.std()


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
    assert plan_tiers(20, 768, 0) == [Tier(0, 20, span=1)]


def test_the_pieces_of_tag_words_rank_early(spec):
    order = rank_pieces(spec, 400).tolist()
    assert sorted(order) == list(range(400))
    [piece] = spec.encoder.word("a")
    assert order.index(piece) < 20 < piece


def test_embeddings_fit_their_budget_and_lose_most_on_rare_pieces(spec, tmp_path):
    table, budget = normal(3000, 96) + 2, 130_000
    ids = ir.val("ids", ir.DataType.INT64, ["sentences", "length"])
    graph = ir.Graph([ids], [], nodes=[], opset_imports={"": 21}, name="lookup")
    graph.append(ir.node("Gather", [Editor(graph).weight(table), ids]))
    graph.append(ir.node("Identity", graph[0].outputs))
    graph.outputs.extend(graph[1].outputs)
    model = ir.Model(graph, ir_version=10)
    compress_tables(model, spec, budget, tmp_path)
    data = serialise(model)
    assert budget - DECODER_BYTES < len(data) <= budget

    order = rank_pieces(spec, len(table))
    [rows] = open_session(data, 1).run(None, {"ids": order.reshape(30, 100)})
    losses = np.square(rows.reshape(table.shape) - table[order]).mean(1)
    assert losses[:10].max() < 1e-3
    assert losses[100:200].mean() < 0.02 < losses[-100:].mean()
    assert losses.max() < 0.5


def test_words_fit_their_budget_and_decode_to_weights_that_cannot_saturate():
    codes, scales = as_codes((normal(12_000, 96) + normal(96, seed=1)).T)
    tokens = ir.val("tokens", ir.DataType.UINT8, ["rows", 96])
    graph = ir.Graph([tokens], [], nodes=[], opset_imports={"": 21, CONTRIB: 1}, name="words")
    weights = map(Editor(graph).weight, (codes, np.float32(1), scales))
    graph.append(ir.node(PRODUCT, [tokens, *weights], domain=CONTRIB))
    graph.outputs.extend(graph[0].outputs)
    words, budget = WordMatrix(graph), 400_000
    words.compress(budget)
    graph.outputs.append(graph[-1].inputs[1])
    data = serialise(ir.Model(graph, ir_version=10))
    assert 0.9 * budget < len(data) <= budget

    rows, decoded = open_session(data, 1).run(None, {"tokens": np.eye(96, dtype=np.uint8)})
    assert np.abs(decoded[0::2].astype(int) + decoded[1::2]).max() <= 128
    losses = np.square(rows.T - (words.rows - words.rows.mean(0))).mean(1)
    assert losses[:10].max() < 1e-3
    assert losses[100:200].mean() < 0.02 < losses[-100:].mean() < 0.3


@pytest.mark.parametrize("fixed", [False, True])
def test_a_small_change_to_thawed_weights_survives_another_export(fixed):
    random = np.random.default_rng(0)
    rows, matrix, direction = random.standard_normal((3, 256, 256), np.float32)

    def exported(matrix):
        rounding = Rounding.fit(rows, matrix, fixed=fixed)
        codes, scales, _ = rounding.round_weights(matrix)
        return rounding.gain[:, None] * codes * scales

    thawed, change = exported(matrix), direction * 0.003
    kept = ((exported(thawed + change) - thawed) * change).sum() / np.square(change).sum()
    assert kept == pytest.approx(1, abs=0.1)
