"""The console that results are drawn on."""

import re
import sys
from functools import cache

from rich.console import Console, RenderableType

from factcheck.stream.output import write_out
from factcheck.view.text import CLEAR_LINE

_TRAILING_SPACE = re.compile(r"(?<! ) +$", re.MULTILINE)


@cache
def console() -> Console:
    """Never reads markup or emoji codes in what it is given."""
    return Console(markup=False, emoji=False, highlight=False)


def draw(*parts: RenderableType) -> None:
    """In one write, over any progress bar that another stage has on the line."""
    with console().capture() as drawn:
        for part in parts:
            console().print(part)
    text = CLEAR_LINE * sys.stdout.isatty() + _TRAILING_SPACE.sub("", drawn.get())
    write_out([text.encode(console().encoding, "backslashreplace")])
