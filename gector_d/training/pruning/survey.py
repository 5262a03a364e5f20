"""What flows through a network on a sample of its training data, and how much the loss depends on it."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import ExitStack
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional

from gector_d.models.tagger.network import Network
from gector_d.training.inputs import LabelledBatch
from gector_d.training.objectives.base import Reading

_DAMPING = 0.01  # of the mean variance; a sample cannot pin down the quietest directions


class Moments:
    """The weighted mean and covariance of some rows."""

    def __init__(self) -> None:
        self._weight = self._sum = self._products = torch.tensor(0.0)

    def add(self, rows: Tensor, weights: Tensor) -> None:
        self._weight = self._weight + weights.sum()
        self._sum = self._sum + weights @ rows
        self._products = self._products + (rows.T * weights) @ rows

    @property
    def mean(self) -> Tensor:
        return self._sum / self._weight

    @property
    def mean_square(self) -> Tensor:
        return self._products.diagonal() / self._weight

    def covariance(self) -> Tensor:
        """Damped, so that it can be inverted."""
        covariance = self._products / self._weight - torch.outer(self.mean, self.mean)
        covariance.diagonal().add_(_DAMPING * covariance.diagonal().mean() + 1e-8)
        return covariance


class Survey:
    """A piece counts in the moments by the size of its gradient, so padding does not count at all."""

    def __init__(self) -> None:
        self.inputs: dict[nn.Module, Moments] = defaultdict(Moments)
        """For a norm, these are taken once they are standardised."""
        self.outputs: dict[nn.Module, Moments] = defaultdict(Moments)
        """Of norms."""
        self.fisher: dict[nn.Module, Tensor] = defaultdict(partial(torch.tensor, 0.0))
        """For a linear layer, the sum of the outer products of its output's gradient with itself."""
        self.channels = torch.tensor(0.0)
        """For each channel of the hidden states, what the loss would gain without it."""

    @classmethod
    def of(
        cls, network: Network, modules: Iterable[nn.Module], batches: Iterable[LabelledBatch], bf16: bool
    ) -> Survey:
        """Watch the linear layers and norms in `modules`."""
        survey = cls()
        first = network.encoder.embeddings.LayerNorm.weight
        with ExitStack() as hooks:
            for module in modules:
                hooks.enter_context(module.register_forward_hook(survey._watch))
            for batch in batches:
                with torch.autocast(first.device.type, torch.bfloat16, enabled=bf16):
                    loss = Reading.of(network.eval(), batch).own_loss().sum()
                torch.autograd.grad(loss, first)
        return survey

    def _watch(self, module: nn.Module, inputs: tuple[Tensor], output: Tensor) -> None:
        output.register_hook(partial(self._add, module, inputs[0].detach(), output.detach()))

    def _add(self, module: nn.Module, *tensors: Tensor) -> None:
        source, output, gradient = (each.flatten(0, -2).float() for each in tensors)
        weights = gradient.norm(dim=-1)
        if isinstance(module, nn.LayerNorm):
            source = functional.layer_norm(source, source.shape[-1:])
            self.outputs[module].add(output, weights)
            self.channels = self.channels + (gradient * output).square().sum(0)
        else:
            self.fisher[module] = self.fisher[module] + gradient.T @ gradient
        self.inputs[module].add(source, weights)
