"""Tokenised inputs on disk, memory-mapped so that a corpus of any size trains in little memory.

`records` holds every input end to end as int32: its pieces, then for each position its start, barred tag,
label and link. `sizes.npy` holds each input's numbers of pieces and positions. A generator's inputs are its
`Sentences`, which have pieces alone.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from gector_d.errors import InputError
from gector_d.files import new_folder
from gector_d.models.generator.pieces import Pieces
from gector_d.models.tagger.folder import ModelSpec
from gector_d.models.tagger.runtime import Batch, Ids
from gector_d.training.inputs import NONE, Labelled, LabelledBatch, Sentences

_RECORDS = "records"
_SIZES = "sizes.npy"
_POSITION_FIELDS = 4


class Block(NamedTuple):
    """Some examples, ready to be written."""

    records: NDArray[np.int32]
    sizes: NDArray[np.int16]
    """[examples, inputs, 2]"""

    @classmethod
    def encode(cls, examples: Iterable[Sequence[Labelled | None]], spec: ModelSpec) -> Block:
        records: list[int] = []
        sizes = []
        label, own_replacement = spec.vocabulary.label, spec.vocabulary.own_replacement
        for inputs in examples:
            row = []
            for labelled in inputs:
                if labelled is None:
                    row.append((0, 0))
                    continue
                pieces, starts = spec.encoder.encode(labelled.tokens)
                barred = (NONE, *map(own_replacement, labelled.tokens))
                labels = (label(tag) if tag else NONE for tag in labelled.tags)
                records += chain(pieces, starts, barred, labels, labelled.links or [NONE] * len(starts))
                row.append((len(pieces), len(starts)))
            sizes.append(row)
        return cls(np.array(records, np.int32), np.array(sizes, np.int16))

    @classmethod
    def of_pieces(cls, examples: Sequence[Sequence[Pieces]]) -> Block:
        records = [piece for inputs in examples for labelled in inputs for piece in labelled]
        sizes = [[(len(labelled), 0) for labelled in inputs] for inputs in examples]
        return cls(np.array(records, np.int32), np.array(sizes, np.int16))


class Examples[Inputs](ABC):
    """What an epoch trains on."""

    def __init__(self, folder: Path) -> None:
        self._records = folder / _RECORDS
        with reading_cache(folder / _SIZES, folder):
            self._sizes: NDArray[np.int16] = np.load(folder / _SIZES)
        extents = (self._sizes[..., 0] + _POSITION_FIELDS * self._sizes[..., 1]).sum(1, np.int64)
        self._offsets = np.cumsum(extents) - extents
        with reading_cache(self._records, folder):
            if self._records.stat().st_size != extents.sum() * np.int32().itemsize:
                raise EOFError

    @staticmethod
    def write(folder: Path, blocks: Iterable[Block]) -> None:
        with new_folder(folder) as scratch, (scratch / _RECORDS).open("wb") as file:
            sizes = []
            for block in blocks:
                if len(block.sizes):
                    file.write(block.records.tobytes())
                    sizes.append(block.sizes)
            np.save(scratch / _SIZES, np.concatenate(sizes))

    @property
    def lengths(self) -> NDArray[np.int16]:
        """The number of pieces in the first input of each example."""
        return self._sizes[:, 0, 0].clip(1)

    @abstractmethod
    def read(self, examples: Ids) -> Inputs:
        """A batch of each input of `examples`."""

    def _mapped(self) -> NDArray[np.int32]:
        """Mapped afresh each time, so that the pages read do not pile up in this process."""
        return np.memmap(self._records, np.int32, "r")


class PieceCache(Examples[Sentences]):
    """A generator's examples."""

    def read(self, examples: Ids) -> Sentences:
        records = self._mapped()
        inputs = []
        cursors = self._offsets[examples]
        for lengths in self._sizes[examples, :, 0].T:
            inputs.append(
                [records[start : start + size].tolist() for start, size in zip(cursors, lengths, strict=True)]
            )
            cursors = cursors + lengths
        return Sentences(*inputs)


class Cache(Examples[Sequence[LabelledBatch]]):
    """A tagger's examples."""

    def __init__(self, folder: Path, padding: int) -> None:
        super().__init__(folder)
        self._padding = padding

    def read(self, examples: Ids) -> list[LabelledBatch]:
        records = self._mapped()
        sizes = self._sizes[examples].astype(np.int64)
        first_positions = np.cumsum(sizes[:, 0, 1]) - sizes[:, 0, 1]
        cursors = self._offsets[examples]
        batches = []
        for lengths, counts in sizes.transpose(1, 2, 0):
            fields = []
            for size in (lengths, *[counts] * _POSITION_FIELDS):
                fields.append(np.asarray(records[_ranges(cursors, size)], np.int64))
                cursors = cursors + size
            pieces, starts, barred, labels, links = fields
            present = counts > 0
            inputs = Batch.pad(pieces, lengths[present], starts, counts[present], barred, self._padding)
            links = np.where(links == NONE, NONE, links + np.repeat(first_positions, counts))
            batches.append(LabelledBatch(inputs, labels, links))
        return batches


@contextmanager
def reading_cache(path: Path, whole: Path) -> Iterator[None]:
    """Report a failure to read `path`, which is made again once `whole` is deleted."""
    try:
        yield
    except (OSError, EOFError, ValueError, BadZipFile) as error:
        raise InputError(f"{path}: damaged cache; delete {whole} and it will be built again") from error


def _ranges(starts: Ids, sizes: Ids) -> Ids:
    """`range(start, start + size)` for each start and size, end to end."""
    indices: Ids = np.arange(sizes.sum()) + np.repeat(starts - (np.cumsum(sizes) - sizes), sizes)
    return indices
