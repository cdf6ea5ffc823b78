"""Gather lines into batches, without making a slow writer wait for its answer."""

import queue
import threading
from collections.abc import Iterable, Iterator

from factcheck.stream.jsonl import Line

BATCH_LINES = 128
# For work that gains nothing from a batch. So few records stay in the processor's cache.
FEW_LINES = 16
_BATCH_BYTES = 8_000_000
_PAUSE_SECONDS = 0.05


def batches(
    lines: Iterable[Line], most: int = BATCH_LINES, ticks: bool = False
) -> Iterator[list[Line]]:
    """A batch ends when it is full or the input pauses. With `ticks`, a pause gives empty ones."""
    ahead: queue.Queue[Line | Exception | None] = queue.Queue(maxsize=16)
    threading.Thread(target=_read_ahead, args=(lines, ahead), daemon=True).start()
    batch: list[Line] = []
    size = 0
    while True:
        try:
            item = ahead.get(timeout=_PAUSE_SECONDS if batch or ticks else None)
        except queue.Empty:
            pass
        else:
            if not isinstance(item, Line):
                break
            batch.append(item)
            size += len(item.data)
            if len(batch) < most and size < _BATCH_BYTES:
                continue
        yield batch
        batch, size = [], 0
    if batch:
        yield batch
    if item is not None:
        raise item


def _read_ahead(lines: Iterable[Line], ahead: queue.Queue[Line | Exception | None]) -> None:
    try:
        for line in lines:
            ahead.put(line)
        ahead.put(None)
    except Exception as error:
        ahead.put(error)
