"""Spreading a stream of work over the machine's cores, in order and in bounded memory."""

import multiprocessing
import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import islice
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_work: Callable[[Any], Any]


def cores() -> int:
    """The number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def take_share_of_cores(index: int, processes: int) -> None:
    """Keep this process to its part of the cores that it shares with others. Only Linux allows it."""
    if hasattr(os, "sched_setaffinity"):
        shared = sorted(os.sched_getaffinity(0))
        start, end = (len(shared) * each // processes for each in (index, index + 1))
        os.sched_setaffinity(0, shared[start : max(end, start + 1)])


def chunks(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    """Cut `items` into lists of `size`; the last may be shorter."""
    remaining = iter(items)
    while chunk := list(islice(remaining, size)):
        yield chunk


def map_chunks(
    work: Callable[[list[Item]], Result], items: Iterable[Item], size: int = 2000
) -> Iterator[Result]:
    """Yield `work(chunk)` for each chunk of `items`.

    The first chunk is done here, so small jobs start no process and forked workers inherit whatever
    `work` loads on first use. `work` must be picklable where processes are spawned instead.
    """
    remaining = chunks(items, size)
    workers = cores()
    yield from map(work, islice(remaining, 1 if workers > 1 else None))
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    with ProcessPoolExecutor(workers, context, initializer=_adopt, initargs=(work,)) as pool:
        yield from in_order((pool.submit(_run, chunk) for chunk in remaining), workers)


def in_order(futures: Iterable[Future[Result]], workers: int) -> Iterator[Result]:
    """Yield the results of lazily submitted `futures`, taking only enough ahead to keep `workers` busy."""
    running: deque[Future[Result]] = deque()
    for future in futures:
        running.append(future)
        if len(running) > 2 * workers:
            yield running.popleft().result()
    for future in running:
        yield future.result()


def _adopt(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work


def _run(chunk: list[Any]) -> Any:
    return _work(chunk)
