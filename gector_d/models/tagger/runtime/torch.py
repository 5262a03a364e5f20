"""Running a network in torch, on whichever device holds it."""

from collections.abc import Iterable, Iterator

import torch

from gector_d.models.kernels import has_bf16, limit_threads
from gector_d.models.tagger.network import Network
from gector_d.models.tagger.runtime import Batch, Output


class TorchRuntime:
    """fp32 on a CPU, bf16 on a GPU that has it."""

    def __init__(self, network: Network) -> None:
        limit_threads()
        self.network = network
        self.device = next(network.parameters()).device
        self.pads = self.device.type == "cuda"
        self.bf16 = self.pads and has_bf16(self.device)
        self.batch_pieces = 16_384 if self.pads else 1024

    def run(self, batches: Iterable[Batch], floor: float) -> Iterator[Output]:
        self.network.eval()
        return (self._run(batch, floor) for batch in batches)

    @torch.inference_mode()
    def _run(self, batch: Batch, floor: float) -> Output:
        pieces, mask, starts, barred = (torch.from_numpy(array).to(self.device) for array in batch)
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self.bf16):
            outputs = self.network.predict(pieces, mask, starts, barred, torch.tensor(floor))
        return Output(*(output.cpu().numpy() for output in outputs))
