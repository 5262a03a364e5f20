"""Spreading a job over the processes that torchrun starts.

Passages are dealt out in blocks, in turn. The first process, which leads, gathers the results in order and
alone writes anything, so the machines need no shared file system.
"""

import json
import os
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from itertools import islice, starmap
from typing import Any

from gector_d.errors import InputError, needs_extra
from gector_d.parallel import chunks, cores, take_share_of_cores
from gector_d.workflow.progress import Piece

type Work = Callable[[Callable[[int], bool]], Iterator[Piece]]
"""Takes a test of which passages are wanted, by their index, and gives a piece for each of those."""

_LARGEST_BLOCK = 1000  # one batch of lines
_BLOCKS_AHEAD = 4  # so that a process need not wait while the leader is busy with its own
_PATIENCE = timedelta(days=1)


@dataclass(frozen=True)
class ProcessGroup:
    rank: int = 0
    size: int = 1

    @classmethod
    def of_environment(cls) -> ProcessGroup:
        if "TORCHELASTIC_RUN_ID" not in os.environ:  # schedulers set the other two for their own ends
            return cls()
        return cls(int(os.environ["RANK"]), int(os.environ["WORLD_SIZE"]))

    @contextmanager
    def joined(self) -> Iterator[None]:
        """Take this process's share of the machine, and stay in touch with the others during the block."""
        if self.size == 1:
            yield
            return
        index, neighbours = int(os.environ["LOCAL_RANK"]), int(os.environ["LOCAL_WORLD_SIZE"])
        take_share_of_cores(index, neighbours)
        if neighbours == self.size and sys.platform == "linux":
            os.environ.setdefault("GLOO_SOCKET_IFNAME", "lo")
        with needs_extra("train"):
            import torch
        torch.set_num_threads(cores())  # torchrun would allow each process one
        if torch.cuda.is_available():
            torch.cuda.set_device(index % torch.cuda.device_count())
        with _talking():
            torch.distributed.init_process_group("gloo", timeout=_PATIENCE)
        yield
        with _talking():
            torch.distributed.barrier()
        torch.distributed.destroy_process_group()

    def lead(self, work: Work, fingerprint: str, start: int, total: int) -> Iterator[Piece]:
        """Yield the pieces from `start` on, whichever process makes them."""
        if self.size == 1:
            yield from work(lambda index: index >= start)
            return
        block = max(1, min(_LARGEST_BLOCK, (total - start) // (4 * self.size)))
        for rank in range(1, self.size):
            if _receive(rank) != fingerprint:
                raise InputError(f"process {rank} has another input, model, device or options than process 0")
            _wait(_send([start, block], rank))
        own = work(self._share(start, block))
        for turn in range(len(range(start, total, block))):
            rank = turn % self.size
            yield from starmap(Piece, _receive(rank)) if rank else islice(own, block)
        yield from own  # there are no more, but reading to the end finds an input that has changed

    def follow(self, work: Work, fingerprint: str) -> None:
        """Make this process's pieces, and send them to the leader."""
        _wait(_send(fingerprint, 0))
        start, block = _receive(0)
        sending: deque[list[Any]] = deque()
        for pieces in chunks(work(self._share(start, block)), block):
            sending.append(_send(pieces, 0))
            if len(sending) > _BLOCKS_AHEAD:
                _wait(sending.popleft())
        for requests in sending:
            _wait(requests)

    def _share(self, start: int, block: int) -> Callable[[int], bool]:
        return lambda index: index >= start and (index - start) // block % self.size == self.rank


def _send(value: object, rank: int) -> list[Any]:
    """Start to send `value`. It goes as JSON, since torch's own way is pickle, which runs what it reads."""
    import torch

    data = torch.frombuffer(bytearray(json.dumps(value), "ascii"), dtype=torch.uint8)
    with _talking():
        return [torch.distributed.isend(each, rank) for each in (torch.tensor([len(data)]), data)]


def _wait(requests: list[Any]) -> None:
    with _talking():
        for request in requests:
            request.wait()


def _receive(rank: int) -> Any:
    import torch

    size = torch.tensor([0])
    with _talking():
        torch.distributed.recv(size, rank)
        data = torch.empty(int(size), dtype=torch.uint8)
        torch.distributed.recv(data, rank)
    return json.loads(data.numpy().tobytes())


@contextmanager
def _talking() -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        raise ConnectionError("another process of this job has stopped, or cannot be reached") from error
