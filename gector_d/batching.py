"""Putting the sentences of many texts through a model in batches, and giving the texts back in order.

While the model runs on other cores, the caller's thread sifts the batch before and reads the batch after.
No other thread touches the caller's texts or callbacks.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Protocol

from gector_d.edits.tags import Tokens
from gector_d.lang.sentence import Sentence
from gector_d.models.loading import Decoded
from gector_d.parallel import meanwhile

# Sentences are decoded once this many tokens, texts or characters are waiting.
BATCH_TOKENS = 20_000
BATCH_TEXTS = 1000
BATCH_CHARACTERS = 10_000_000
_AHEAD = 2.0  # batches' worth, where a text counts both by itself and by its sentences


class Job(Protocol):
    """One text."""

    @property
    def characters(self) -> int: ...


class Batches[AnyJob: Job]:
    """Gives back each of `jobs` once `sift` has had the model's answers for all that `split` cuts it into.

    `ready` says whether another job can be had without waiting. If not, those so far are finished.
    With a `size`, a batch has at most that many sentences, and nothing is read ahead of it.
    """

    def __init__(
        self,
        jobs: Iterable[AnyJob],
        ready: Callable[[], bool],
        split: Callable[[AnyJob], Iterable[Sentence]],
        decode: Callable[[Iterable[Tokens]], Sequence[Decoded]],
        sift: Callable[[AnyJob, Sentence, Decoded], None],
        size: int | None,
    ) -> None:
        self._steps = _Steps(((job, each) for job in jobs for each in chain(split(job), [None])), ready)
        self._decode, self._sift, self._size = decode, sift, size
        self._unsifted: deque[tuple[tuple[AnyJob, Sentence], Decoded]] = deque()
        self._decoded: deque[AnyJob] = deque()

    def __iter__(self) -> Iterator[AnyJob]:
        try:
            for batch, jobs in self._batches():
                with meanwhile(None if self._size else self._chore):
                    drafts = self._decode(sentence.tokens for _, sentence in batch) if batch else []
                yield from self._sifted()
                self._unsifted += zip(batch, drafts, strict=True)
                self._decoded += jobs
                if not self._steps.held:  # otherwise there is more to decode, and they can wait for that
                    yield from self._sifted()
        except Exception as error:
            if error is self._steps.failure:
                yield from self._sifted()
            raise

    def _batches(self) -> Iterator[tuple[list[tuple[AnyJob, Sentence]], list[AnyJob]]]:
        """Each batch, with the jobs that have no sentences after it."""
        batch: list[tuple[AnyJob, Sentence]] = []
        jobs: list[AnyJob] = []
        tokens = characters = 0
        for job, sentence in self._steps:
            if sentence is None:
                jobs.append(job)
                characters += job.characters
                is_full = len(jobs) >= BATCH_TEXTS or characters >= BATCH_CHARACTERS
                is_due = is_full or not (batch or self._unsifted) or not self._steps.ready()
            else:
                batch.append((job, sentence))
                tokens += len(sentence.tokens)
                is_due = tokens >= BATCH_TOKENS or len(batch) == self._size
            if is_due:
                yield batch, jobs
                batch, jobs, tokens, characters = [], [], 0, 0
        yield batch, jobs

    def _chore(self) -> bool:
        return self._sift_one() or self._steps.read_ahead()

    def _sift_one(self) -> bool:
        if not self._unsifted:
            return False
        (job, sentence), draft = self._unsifted.popleft()
        self._sift(job, sentence, draft)
        return True

    def _sifted(self) -> Iterator[AnyJob]:
        while self._sift_one():
            pass
        while self._decoded:
            yield self._decoded.popleft()


class _Steps[AnyJob: Job]:
    """Each job with each of its sentences, and then with None. A failure is raised in its turn."""

    def __init__(self, unread: Iterator[tuple[AnyJob, Sentence | None]], ready: Callable[[], bool]) -> None:
        self._unread, self._ready, self._room = unread, ready, _AHEAD
        self.held: deque[tuple[AnyJob, Sentence | None]] = deque()
        self.failure: Exception | None = None

    def __iter__(self) -> Iterator[tuple[AnyJob, Sentence | None]]:
        while self.held or self._read():
            self._room += _share(*self.held[0])
            yield self.held.popleft()
        if self.failure:
            raise self.failure

    def ready(self) -> bool:
        return bool(self.held) or self._ready()

    def read_ahead(self) -> bool:
        return self._room > 0 and self._ready() and self._read()

    def _read(self) -> bool:
        try:
            step = next(self._unread, None)
        except Exception as error:
            step, self.failure = None, error
        if step:
            self.held.append(step)
            self._room -= _share(*step)
        return bool(step)


def _share(job: Job, sentence: Sentence | None) -> float:
    """How much of a batch a step fills."""
    if sentence is None:
        return max(1 / BATCH_TEXTS, job.characters / BATCH_CHARACTERS)
    return len(sentence.tokens) / BATCH_TOKENS
