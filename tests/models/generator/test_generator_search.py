"""The search against a plain one, which reads every prefix afresh with no cache, batch, guess or bound."""

import math
from random import Random
from types import SimpleNamespace

import pytest
import torch

from gector_d.models.generator.search import Room, Task, search
from gector_d.models.generator.steps import Stepper

ARCHITECTURES = ["scratch", "t5", "bart", "bert", "llama", "gpt2"]
PIECES = [5, 6, 7]
LIMIT = 6


def narrowed(network):
    """Give a random network few pieces to choose from, so that guesses hold and outputs end."""
    head = network.model.get_output_embeddings()
    kept = [*PIECES, network.layout.end]
    weight = torch.randn(len(kept), head.in_features, generator=torch.Generator().manual_seed(1))

    def narrow(_, states, logits):
        logits = torch.full_like(logits, -1e4)
        logits[..., kept] = 3 * torch.sin(torch.nn.functional.normalize(states[0], dim=-1) @ weight.T * 9)
        return logits

    head.register_forward_hook(narrow)
    return network


@torch.no_grad()
def plain_search(network, prompt, beams):
    live, ended = [(0.0, ())], []
    for _ in range(LIMIT):
        options = [
            (score + value, (*pieces, piece))
            for score, pieces in live
            for value, piece in zip(
                *(each.tolist() for each in network([prompt], [pieces])[-1].log_softmax(0).topk(beams)),
                strict=True,
            )
        ]
        best = sorted(options, reverse=True)[:beams]
        ended += [each for each in best if each[1][-1] == network.layout.end]
        live = [each for each in best if not ended or each[0] > max(ended)[0]]
    return ended


@pytest.mark.parametrize(
    ("architecture", "copying"), [*((each, False) for each in ARCHITECTURES), ("t5", True), ("llama", True)]
)
def test_greedy_and_beam_search_find_what_plain_ones_do(untrained, architecture, copying):
    network = narrowed(untrained(architecture, f"generator.copying={str(copying).lower()}")[0])
    random = Random(0)
    sources = [random.choices(PIECES, k=length) for length in (1, 3, 4, 7)]
    tasks = [Task(network.layout.prompt("student", source), source, LIMIT) for source in sources]
    found = [[] for _ in tasks]
    for beams in (1, 3):
        for task, output, ended in zip(tasks, search(network, tasks, beams), found, strict=True):
            ended += plain_search(network, task.prompt, beams)
            assert (output is None) == (not ended)
            if output:
                score, pieces = max(ended)
                assert output.pieces == pieces[:-1]
                assert math.log(math.prod(output.probabilities)) == pytest.approx(score, abs=1e-3)
    assert any(found)


@pytest.mark.parametrize("architecture", ["t5", "llama"])
def test_a_right_guess_takes_one_pass_and_a_wrong_one_changes_nothing(untrained, architecture, monkeypatch):
    network = narrowed(untrained(architecture)[0])
    tasks = [Task(network.layout.prompt("student", PIECES[:1] * length), [], 20) for length in range(1, 9)]
    together = [
        (task, output) for task, output in zip(tasks, search(network, tasks, 1), strict=True) if output
    ]
    task, output = max(together, key=lambda each: len(each[1].pieces))
    passes, run = [], Stepper.run
    monkeypatch.setattr(Stepper, "run", lambda self, steps: passes.append(steps) or run(self, steps))
    assert len(output.pieces) > 1
    assert search(network, [task._replace(guide=output.pieces)], 1)[0].pieces == output.pieces
    assert len(passes) == 1
    assert search(network, [task._replace(guide=PIECES * 5)], 1)[0].pieces == output.pieces


@pytest.mark.parametrize(
    ("device", "gigabytes", "larger"), [("cpu", 80, False), ("cuda", 8, False), ("cuda", 80, True)]
)
def test_batches_are_larger_only_on_a_gpu_with_memory_to_spare(monkeypatch, device, gigabytes, larger):
    weights = [torch.empty(250_000_000, device="meta")]
    network = SimpleNamespace(device=torch.device(device), parameters=lambda: weights)
    card = SimpleNamespace(total_memory=gigabytes * 10**9)
    monkeypatch.setattr(torch.cuda, "get_device_properties", lambda _: card)
    assert (Room.of(network) > Room()) == larger


def test_a_search_in_bf16_leaves_the_weights_as_they_were_and_trainable(untrained):
    network, _ = untrained("t5")
    before = {name: each.clone() for name, each in network.state_dict().items()}
    network.searches_in_bf16, seen = True, set()
    with network.model.lm_head.register_forward_hook(lambda layer, *_: seen.add(layer.weight.dtype)):
        search(network, [Task(PIECES, PIECES, LIMIT)], 1)
    assert seen == {torch.bfloat16}
    torch.testing.assert_close(network.state_dict(), before, rtol=0, atol=0)
    network([PIECES], [PIECES]).sum().backward()
    assert all(each.grad.dtype == torch.float32 for each in network.parameters())
