"""Spreading a stream of work over the machine's cores, in order and in bounded memory."""

import math
import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import islice
from pathlib import Path
from threading import Thread
from typing import Any

_MEMBERSHIPS = Path("/proc/self/cgroup")
_GROUPS = Path("/sys/fs/cgroup")
_MOST_WORKERS_ON_WINDOWS = 61  # a process pool refuses more

_work: Callable[[Any], Any]
_sharers = 1
"""How many of our processes draw on the same CPU quota."""
_chore: ContextVar[Callable[[], bool] | None] = ContextVar("chore", default=None)


def cores() -> int:
    """The number of cores that this process may use, and has the quota to keep busy."""
    return math.ceil(min(os.process_cpu_count() or 1, cpu_quota() / _sharers))


def cpu_quota() -> float:
    """How many cores' worth of time Linux's control groups allow, as `docker run --cpus` sets it."""
    try:
        memberships = _MEMBERSHIPS.read_bytes().splitlines()
    except OSError:
        return math.inf
    quotas = [math.inf]
    for _, controllers, name in (os.fsdecode(line).split(":", 2) for line in memberships):
        if not controllers:  # version 2
            root, files = _GROUPS, ["cpu.max"]
        elif "cpu" in controllers.split(","):
            root, files = _GROUPS / "cpu", ["cpu.cfs_quota_us", "cpu.cfs_period_us"]
        else:
            continue
        # The limits of all enclosing groups apply, and a container may see its own group as the root.
        group = Path(name.lstrip("/"))
        for each in (group, *group.parents):
            with suppress(OSError, ValueError):  # "max" and -1 are the two ways to say that there is no limit
                time, period = map(
                    int, b" ".join((root / each / file).read_bytes() for file in files).split()
                )
                quotas.append(time / period if time > 0 else math.inf)
    return min(quotas)


def take_share_of_cores(index: int, processes: int) -> None:
    """Keep this process to its part of the cores that it shares with others. Only Linux allows it."""
    global _sharers
    _sharers = processes
    if hasattr(os, "sched_setaffinity"):
        shared = sorted(os.sched_getaffinity(0))
        start, end = (len(shared) * each // processes for each in (index, index + 1))
        os.sched_setaffinity(0, shared[start : max(end, start + 1)])


def chunks[Item](items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    """Cut `items` into lists of `size`; the last may be shorter."""
    remaining = iter(items)
    while chunk := list(islice(remaining, size)):
        yield chunk


def map_chunks[Item, Result](
    work: Callable[[list[Item]], Result], items: Iterable[Item], size: int = 2000
) -> Iterator[Result]:
    """Yield `work(chunk)` for each chunk of `items`.

    The first chunk is done here, so small jobs start no process and forked workers inherit whatever
    `work` loads on first use. `work` must be picklable where processes are spawned instead.
    """
    import multiprocessing  # correcting has no need of these
    from concurrent.futures import ProcessPoolExecutor

    remaining = chunks(items, size)
    workers = min(cores(), _MOST_WORKERS_ON_WINDOWS) if sys.platform == "win32" else cores()
    yield from map(work, islice(remaining, 1 if workers > 1 else None))
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    with ProcessPoolExecutor(workers, context, initializer=_adopt, initargs=(work,)) as pool:
        yield from in_order((pool.submit(_run, chunk) for chunk in remaining), workers)


def in_order[Result](futures: Iterable[Future[Result]], workers: int) -> Iterator[Result]:
    """Yield the results of lazily submitted `futures`, taking only enough ahead to keep `workers` busy."""
    running: deque[Future[Result]] = deque()
    for future in futures:
        running.append(future)
        if len(running) > 2 * workers:
            yield _result(running.popleft())
    yield from map(_result, running)


@contextmanager
def meanwhile(chore: Callable[[], bool] | None) -> Iterator[None]:
    """Have `in_order` call `chore` in place of waiting. It does a little work, and says if it found any."""
    token = _chore.set(chore)
    try:
        yield
    finally:
        _chore.reset(token)


def _result[Result](future: Future[Result]) -> Result:
    if chore := _chore.get():
        with meanwhile(None):  # the chore may run a user's code, which may wait in its turn
            while not future.done() and chore():
                pass
    return future.result()


def _adopt(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A pool whose process is killed leaves its workers waiting for ever, with its memory and its files."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _run(chunk: list[Any]) -> Any:
    return _work(chunk)
