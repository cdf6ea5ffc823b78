"""A progress bar on stderr, if that is a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self


class Progress:
    def __init__(self, title: str) -> None:
        self._bar: Any = None
        if sys.stderr.isatty():
            from rich import progress
            from rich.console import Console

            self._bar = progress.Progress(
                progress.TextColumn("{task.description}", markup=False),
                progress.BarColumn(),
                progress.MofNCompleteColumn(),
                progress.TimeElapsedColumn(),
                progress.TimeRemainingColumn(),
                console=Console(stderr=True),
                transient=True,
                redirect_stdout=False,
            )
            self._task = self._bar.add_task(title, total=None)

    def __enter__(self) -> Self:
        if self._bar:
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()

    def advance(self, amount: int) -> None:
        if self._bar:
            self._bar.advance(self._task, amount)

    def update(self, title: str, done: int, total: int) -> None:
        if self._bar:
            self._bar.update(self._task, description=title, completed=done, total=total)

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Take the bar down while other output goes to the terminal."""
        self.__exit__()
        yield
        self.__enter__()
