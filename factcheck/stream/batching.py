"""Gather lines into batches, without making a slow writer wait for its answer."""

import threading
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from queue import Empty, SimpleQueue

from factcheck.stream.jsonl import Line

BATCH_LINES = 128
# For work that gains nothing from a batch. So few records stay in the processor's cache.
FEW_LINES = 16
_BATCH_BYTES = 8_000_000
_PAUSE_SECONDS = 0.05


class _Mark(Enum):
    FULL = auto()
    PAUSE = auto()
    END = auto()


_Ahead = SimpleQueue[Line | _Mark | Exception]


def batches(
    lines: Iterable[Line], most: int = BATCH_LINES, ticks: bool = False
) -> Iterator[list[Line]]:
    """A batch ends when it is full or the input pauses. With `ticks`, a pause gives empty ones."""
    ahead, taken = _Ahead(), threading.Semaphore(0)
    threading.Thread(target=_read_ahead, args=(lines, most, ahead, taken), daemon=True).start()
    batch: list[Line] = []
    while True:
        try:
            item = ahead.get(timeout=_PAUSE_SECONDS if batch or ticks else None)
        except Empty:
            item = _Mark.PAUSE
        if isinstance(item, Line):
            batch.append(item)
            continue
        if item is _Mark.FULL:
            taken.release()
        if batch or item is _Mark.PAUSE:
            yield batch
        if isinstance(item, Exception):
            raise item
        if item is _Mark.END:
            return
        batch = []


def _read_ahead(
    lines: Iterable[Line], most: int, ahead: _Ahead, taken: threading.Semaphore
) -> None:
    """One batch ahead. A thread that woke for each line would cost a fifth of a fast stage."""
    count = size = 0
    try:
        for line in lines:
            ahead.put(line)
            count, size = count + 1, size + len(line.data)
            if count == most or size >= _BATCH_BYTES:
                ahead.put(_Mark.FULL)
                taken.acquire()
                count = size = 0
        ahead.put(_Mark.END)
    except Exception as error:
        ahead.put(error)
