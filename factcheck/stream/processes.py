"""Share a stage that runs no model among this machine's cores. Threads would take turns."""

import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, cycle
from typing import TYPE_CHECKING

from factcheck.stream.batching import batches
from factcheck.stream.jsonl import Line
from factcheck.stream.ordered import Waiting, in_order
from factcheck.stream.runner import Written

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

SHARE_LINES = 64
# Reading and writing stay with one process, so each further worker gains less.
_USUAL_MOST = 8

Work = Callable[[list[Line]], Written]


def run_on_cores(
    work: Work, lines: Iterable[Line], most: int | None, waiting: Waiting
) -> Iterator[Written]:
    """Workers start only when lines come in numbers, so a short run does not wait for them."""
    count = _process_count(most)
    shares = batches(lines, SHARE_LINES, ticks=True)
    for share in filter(None, shares):
        if count > 1 and len(share) == SHARE_LINES:
            yield from _on_workers(work, chain([share], shares), count, waiting)
            return
        with waiting():
            written = work(share)
        yield written


def _process_count(most: int | None) -> int:
    # Elsewhere, a fork is unsafe or unknown.
    if sys.platform != "linux":
        return 1
    return min(most or _USUAL_MOST, len(os.sched_getaffinity(0)))


def _on_workers(
    work: Work, shares: Iterator[list[Line]], count: int, waiting: Waiting
) -> Iterator[Written]:
    turns = cycle([_Worker(work) for _ in range(count)])
    for worker in in_order(shares, lambda lines: next(turns).submit(lines), lambda: count):
        with waiting():
            written = worker.result()
        yield written


class _Worker:
    """A process with one share at a time. If it dies, the command does its shares.

    Each has a pipe of its own: the standard pools share one, and hang if a worker dies in a write.
    """

    def __init__(self, work: Work) -> None:
        from multiprocessing import get_context

        self._work = work
        self._lines: list[Line] = []
        forks = get_context("fork")
        self._pipe, theirs = forks.Pipe()
        # It inherits the block, and so leaves Ctrl-C to the command.
        usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        forks.Process(target=self._serve, args=(theirs,), daemon=True).start()
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)
        theirs.close()

    def submit(self, lines: list[Line]) -> "_Worker":
        self._lines = lines
        with suppress(OSError):
            self._pipe.send(lines)
        return self

    def done(self) -> bool:
        return self._pipe.poll()

    def result(self) -> Written:
        with suppress(EOFError, OSError):
            return self._pipe.recv()
        return self._work(self._lines)

    def _serve(self, pipe: "Connection") -> None:
        """Until the command ends, however it ends. A fault in the work will come up again there."""
        self._pipe.close()
        with suppress(Exception):
            while True:
                pipe.send(self._work(pipe.recv()))
