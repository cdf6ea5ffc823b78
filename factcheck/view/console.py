"""The console that results are drawn on."""

import sys
from functools import cache

from rich.console import Console


class _Console(Console):
    def on_broken_pipe(self) -> None:
        # Rich would exit with 1, which is the gate's status.
        raise BrokenPipeError


@cache
def console() -> Console:
    """Never reads markup or emoji codes in what it is given."""
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    return _Console(markup=False, emoji=False, highlight=False)
