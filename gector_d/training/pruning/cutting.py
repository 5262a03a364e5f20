"""One cut: the weights of a network with fewer neurons, heads or channels, refitted to do as it did."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import torch
from torch import Tensor, nn

from gector_d.models.tagger.heads import FactorisedHead
from gector_d.models.tagger.network import Network
from gector_d.models.tagger.shapes import attention_blocks, feed_forward_blocks, head_size
from gector_d.training.inputs import LabelledBatch
from gector_d.training.pruning.choosing import Choice, choose
from gector_d.training.pruning.survey import Moments, Survey

_NEURON_STEPS = (64, 8)  # kernels are quickest on multiples of the first; the second is for tiny models
_LAST_BLOCK_COST = 0.3  # the share of positions at which an exported model runs its last block


class Size(NamedTuple):
    """Heads and neurons are means over the layers."""

    width: int
    heads: float
    neurons: float

    @classmethod
    def of(cls, network: Network) -> Size:
        encoder = network.encoder
        attention, neurons = (
            sum(block.writer.in_features for block in blocks) / len(blocks)
            for blocks in (attention_blocks(encoder), feed_forward_blocks(encoder))
        )
        return cls(encoder.config.hidden_size, attention / head_size(encoder), neurons)

    def __str__(self) -> str:
        return f"width {self.width}, with {self.heads:.1f} heads and {self.neurons:.0f} neurons a layer"


class Cut(NamedTuple):
    weights: dict[str, Tensor]
    kept: dict[str, dict[int, Tensor]]
    """For each weight, the indices that remain along each axis that is cut."""


def select(tensor: Tensor, kept: Mapping[int, Tensor]) -> Tensor:
    for axis, indices in kept.items():
        tensor = tensor.index_select(axis, indices.to(tensor.device))
    return tensor


def cut(network: Network, size: Size, sample: Iterable[LabelledBatch], bf16: bool) -> Cut:
    """What is left of `network` at `size`. The network itself is not changed."""
    encoder, now = network.encoder, Size.of(network)
    attention = attention_blocks(encoder) if size.heads < now.heads else []
    feed_forward = feed_forward_blocks(encoder) if size.neurons < now.neurons else []
    readers = dict(_readers(network)) if size.width < now.width else {}
    watched = [*(block.writer for block in attention + feed_forward), *readers]
    survey = Survey.of(network, watched, sample, bf16)

    step = head_size(encoder)
    heads = [Choice(block, survey, step, heads=True) for block in attention]
    choose(heads, size.heads * step * len(heads))
    step = next((each for each in _NEURON_STEPS if 8 * each <= size.neurons), 1)
    neurons = [
        Choice(block, survey, step, heads=False, cost=_LAST_BLOCK_COST if block is feed_forward[-1] else 1)
        for block in feed_forward
    ]
    choose(neurons, size.neurons * len(neurons))

    surgery = _Surgery(network)
    for choice in heads + neurons:
        surgery.keep_inputs(choice.block.writer, choice.kept, survey.inputs[choice.block.writer])
        for reader in choice.block.readers:
            surgery.keep_outputs(reader, choice.kept)
    if readers:
        _narrow(surgery, network, readers, survey, size.width)
    return surgery.result()


def _readers(network: Network) -> Iterator[tuple[nn.LayerNorm, Iterable[nn.Linear]]]:
    """Each of the encoder's norms, with the layers that read its output."""
    encoder, head = network.encoder, network.head
    norm = encoder.embeddings.LayerNorm
    for layer in zip(attention_blocks(encoder), feed_forward_blocks(encoder), strict=True):
        for block in layer:
            yield norm, block.readers
            norm = block.norm
    if isinstance(head, FactorisedHead):
        yield norm, (network.detector, head.operations, head.replace.dense, head.append.dense)
    else:
        yield norm, (network.detector, head.tags)


class _Surgery:
    """New values for a network's parameters, at their full size, and the indices to keep of each."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self.values: dict[Tensor, Tensor] = {each: each.detach() for each in network.parameters()}
        self.kept: dict[Tensor, dict[int, Tensor]] = defaultdict(dict)

    def keep_outputs(self, layer: nn.Module, kept: Tensor) -> None:
        for parameter in layer.parameters():
            self.kept[parameter][0] = kept

    def keep_inputs(self, layer: nn.Linear, kept: Tensor, inputs: Moments) -> None:
        """Fit the layer, by least squares, to give from the `kept` inputs what it gave from all."""
        old, covariance = self.values[layer.weight], inputs.covariance()[kept]
        fitted = torch.cholesky_solve(covariance @ old.T, torch.linalg.cholesky(covariance[:, kept]))
        new = torch.zeros_like(old).index_copy(1, kept, fitted.T)
        self.values[layer.weight] = new
        self.values[layer.bias] = self.values[layer.bias] + (old - new) @ inputs.mean
        self.kept[layer.weight][1] = kept

    def result(self) -> Cut:
        named = dict(self._network.named_parameters())
        kept = {
            name: {axis: at.cpu() for axis, at in self.kept[each].items()} for name, each in named.items()
        }
        return Cut({name: select(self.values[each], kept[name]).cpu() for name, each in named.items()}, kept)


def _narrow(
    surgery: _Surgery,
    network: Network,
    readers: Mapping[nn.LayerNorm, Iterable[nn.Linear]],
    survey: Survey,
    width: int,
) -> None:
    """Keep the same `width` channels of the hidden states from the embeddings to the heads."""
    encoder, head, values = network.encoder, network.head, surgery.values
    kept = survey.channels.topk(width).indices.sort().values
    for norm, layers in readers.items():
        # The kept channels are now standardised among themselves, which the norm's weights undo.
        mean = survey.inputs[norm].mean[kept].mean()
        deviation = (survey.inputs[norm].mean_square[kept].mean() - mean**2).sqrt()
        values[norm.bias] = values[norm.bias] + values[norm.weight] * mean
        values[norm.weight] = values[norm.weight] * deviation
        for layer in layers:
            surgery.keep_inputs(layer, kept, survey.outputs[norm])
    writers = [*readers, *(each.writer for each in attention_blocks(encoder) + feed_forward_blocks(encoder))]
    tables = [each.weight for each in encoder.modules() if isinstance(each, nn.Embedding)]
    if isinstance(head, FactorisedHead):
        writers += head.replace.dense, head.replace.norm, head.append.dense, head.append.norm
        tables.append(head.words.weight)
    for writer in writers:
        surgery.keep_outputs(writer, kept)
    for table in tables:
        surgery.kept[table][1] = kept
