"""Work that is done elsewhere, kept in order and within bounds."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import Any

from factcheck.stream.jsonl import Line

# Entered around each wait for a result, to show progress.
Waiting = Callable[[], AbstractContextManager]


def in_order(
    batches: Iterator[list[Line]], submit: Callable[[list[Line]], Any], room: Callable[[], int]
) -> Iterator[Any]:
    """Each batch's future, once it is done or there is no `room` for another.

    Empty `batches` must keep coming while the input pauses, so that answers are given then.
    """
    sent: deque = deque()
    limit = 1
    while True:
        try:
            lines = next(batches, None)
        except Exception:
            # What came before a damaged file is still answered.
            yield from sent
            raise
        if lines is None:
            break
        if lines:
            sent.append(submit(lines))
            limit = room()
        while sent and (len(sent) >= limit or sent[0].done()):
            yield sent.popleft()
    yield from sent
