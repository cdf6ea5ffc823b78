"""Standard output."""

from collections.abc import Iterable
from functools import cache
from typing import BinaryIO

_BUFFER_BYTES = 1 << 18


def write_lines(lines: Iterable[bytes]) -> None:
    write_out(part for line in lines for part in (line, b"\n"))


def write_out(parts: Iterable[bytes]) -> None:
    _stream().writelines(parts)
    _stream().flush()


@cache
def _stream() -> BinaryIO:
    """Under PYTHONUNBUFFERED, sys.stdout drops the rest of a write that Ctrl-Z has cut short."""
    return open(1, "wb", _BUFFER_BYTES, closefd=False)
