"""One thread runs the model, on batches in which every waiting request has an equal share."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from contextvars import ContextVar
from dataclasses import dataclass, field
from http import HTTPStatus
from queue import SimpleQueue
from threading import Event, Thread
from typing import Any

from gector_d.corrector import Corrector
from gector_d.edits.tags import Tokens
from gector_d.models.loading import Decoded
from gector_d.server.refusals import Refusal

# Enough to keep the cores busy, and few enough that a new request soon has its turn.
BATCH_TOKENS = 512
# A sentence cannot be spread over batches, so all other requests wait for it.
LONGEST_SENTENCE = 2000

abandoned: ContextVar[Event | None] = ContextVar("abandoned", default=None)
"""A caller may put an event here, and set it to have its sentences dropped."""


class SharedCorrector(Corrector):
    """A corrector that many threads may call at once, with the results that each would get alone."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._decode = Batcher(self._decode).decode


@dataclass
class _Job:
    waiting: deque[Tokens]
    abandoned: Event
    drafts: list[Decoded] = field(default_factory=list)
    outcome: Future[None] = field(default_factory=Future)

    def take(self, tokens: int) -> list[Tokens]:
        """The next sentences, until they pass that many `tokens`."""
        taken = []
        while self.waiting and tokens >= 0:
            taken.append(self.waiting.popleft())
            tokens -= len(taken[-1])
        return taken


class Batcher:
    """Lets many threads share `decode`, which is called from a thread of its own."""

    def __init__(self, decode: Callable[[Iterable[Tokens]], Sequence[Decoded]]) -> None:
        self._decode = decode
        self.arrivals: SimpleQueue[_Job] = SimpleQueue()
        Thread(target=self._work, name="model", daemon=True).start()

    def decode(self, sentences: Iterable[Tokens]) -> list[Decoded]:
        job = _Job(deque(sentences), abandoned.get() or Event())
        if (longest := max(map(len, job.waiting), default=0)) > LONGEST_SENTENCE:
            cause = f"a sentence has {longest:,} tokens, and the limit is {LONGEST_SENTENCE:,}"
            raise Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, cause)
        self.arrivals.put(job)
        job.outcome.result()
        return job.drafts

    def _work(self) -> None:
        jobs: list[_Job] = []
        while True:
            while not (jobs and self.arrivals.empty()):
                jobs.append(self.arrivals.get())
            jobs = self._step(jobs)

    def _step(self, jobs: list[_Job]) -> list[_Job]:
        """Decode one batch, and return the jobs that need another."""
        live = [job for job in jobs if not (job.abandoned.is_set() and job.outcome.cancel())]
        self._run([(job, job.take(BATCH_TOKENS // len(live))) for job in live])
        return [job for job in live if not job.outcome.done()]

    def _run(self, shares: list[tuple[_Job, list[Tokens]]]) -> None:
        try:
            drafts = iter(self._decode([tokens for _, share in shares for tokens in share]) if shares else ())
        except Exception as error:
            if len(shares) == 1:
                shares[0][0].outcome.set_exception(error)
            else:  # one request must not fail the others
                for each in shares:
                    self._run([each])
            return
        for job, share in shares:
            job.drafts += [next(drafts) for _ in share]
            if not job.waiting:
                job.outcome.set_result(None)
