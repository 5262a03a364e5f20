"""Having a network write out any number of sentences, in batches of a bounded size."""

import logging
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gector_d.models.generator.failures import Failure, failure_of
from gector_d.models.generator.network import GeneratorNetwork
from gector_d.models.generator.pieces import BaseCodec, Pieces, longest_output
from gector_d.models.generator.search import Output, Room, Task, search

log = logging.getLogger(__name__)

_ONE_AT_A_TIME = threading.Lock()  # a search puts hooks on its model, and may switch its adapter


class Written(NamedTuple):
    """An output that fails is replaced by the source."""

    output: Output
    failure: Failure | None = None


def write(
    network: GeneratorNetwork,
    codec: BaseCodec,
    beams: int,
    sources: Sequence[Pieces],
    drafts: Sequence[Pieces] | None = None,
    templates: Sequence[Pieces] | None = None,
) -> list[Written]:
    """What a corrector makes of `sources` or of their `templates`, or an aligner of them and `drafts`."""
    tasks = [
        Task(network.layout.prompt(network.role, read, draft), draft, longest_output(len(source)))
        for source, read, draft in zip(sources, templates or sources, drafts or sources, strict=True)
    ]
    outputs: dict[int, Output | None] = {}
    for batch in _batches([len(task.prompt) for task in tasks], Room.of(network), beams):
        with _ONE_AT_A_TIME:
            outputs.update(zip(batch, search(network, [tasks[index] for index in batch], beams), strict=True))
    return [checked(codec, source, outputs[index]) for index, source in enumerate(sources)]


def report(failures: Sequence[Failure | None]) -> None:
    """Count in the log the sentences that were left as they were. There is an item for every sentence."""
    if counts := Counter(filter(None, failures)):
        causes = ", ".join(f"{count} {cause}" for cause, count in counts.most_common())
        log.warning(
            "left %d of %d sentences unchanged for bad output: %s", counts.total(), len(failures), causes
        )


def _batches(lengths: Sequence[int], room: Room, beams: int) -> Iterator[list[int]]:
    pieces = room.pieces // max(beams // 4, 1)
    order = sorted(range(len(lengths)), key=lengths.__getitem__)
    while order:
        size = min(max(pieces // lengths[order[-1]], 1), room.tasks)
        yield order[-size:]
        del order[-size:]


def checked(codec: BaseCodec, source: Pieces, output: Output | None) -> Written:
    if output and tuple(output.pieces) == tuple(source):
        return Written(output)
    failure = failure_of(codec.decode(source), codec.decode(output.pieces)) if output else Failure.UNFINISHED
    return Written(output if output and not failure else Output(source, ()), failure)
