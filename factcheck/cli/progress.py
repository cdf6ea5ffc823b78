"""A progress bar on stderr, if that is a terminal.

The stages of a pipe share one terminal. So the bar shows only while its stage works, keeps to one
line, and leaves the cursor at the start of it; rich's live display would erase the others' output.
"""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from factcheck.view.text import CLEAR_LINE

_REDRAW_SECONDS = 0.2


class Progress:
    """With no `total`, the bar pulses."""

    def __init__(self, title: str, total: int | None = None) -> None:
        self._title = title
        self._records = self._bytes = 0
        self._bar: Any = None
        if sys.stderr.isatty():
            from rich import progress
            from rich.console import Console

            self._bar = progress.Progress(
                progress.TextColumn("{task.description}", markup=False),
                progress.BarColumn(bar_width=24),
                progress.TaskProgressColumn(),
                progress.TimeElapsedColumn(),
                console=Console(stderr=True),
            )
            self._task = self._bar.add_task(title, total=total)

    def update(self, note: str, done: int, total: int | None = None) -> None:
        if self._bar:
            description = f"{self._title}: {note}"
            self._bar.update(self._task, description=description, completed=done, total=total)

    def advance(self, records: int, size: int) -> None:
        """For a `total` of bytes."""
        self._records += records
        self._bytes += size
        self.update(f"{self._records} records", self._bytes)

    @contextmanager
    def working(self) -> Iterator[None]:
        if not self._bar:
            yield
            return
        finished = threading.Event()
        drawer = threading.Thread(target=self._draw_until, args=(finished,), daemon=True)
        drawer.start()
        try:
            yield
        finally:
            finished.set()
            drawer.join()

    def _draw_until(self, finished: threading.Event) -> None:
        console = self._bar.console
        while True:
            with console.capture() as drawn:
                console.print(self._bar.get_renderable())
            line = drawn.get().partition("\n")[0]
            print(f"{CLEAR_LINE}{line}\r", end="", file=sys.stderr, flush=True)
            if finished.wait(_REDRAW_SECONDS):
                break
        print(CLEAR_LINE, end="", file=sys.stderr, flush=True)
