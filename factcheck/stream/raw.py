"""The bytes of a file or of standard input: unpacked, and never more at once than the limit."""

import gzip
import os
import stat
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedIOBase, BufferedReader, FileIO
from pathlib import Path

from factcheck.errors import FactcheckError, first_line
from factcheck.stream.limits import MAX_BYTES, require_holdable

BOM = b"\xef\xbb\xbf"
NOT_UTF8 = "not UTF-8 text; unpack it, or save it as UTF-8"
_GZIP = b"\x1f\x8b"
_BUFFER_BYTES = 1 << 20


def shown_name(file: str) -> str:
    return "<stdin>" if file == "-" else file


def suffix_of(file: str) -> str:
    return Path(file.lower().removesuffix(".gz")).suffix


def raw_lines(file: str) -> Iterator[bytes]:
    """Every line, with its line end."""
    with _opened(file) as stream:
        for number, line in enumerate(iter(lambda: stream.readline(MAX_BYTES + 1), b""), 1):
            place = f"{shown_name(file)}:{number}: the line"
            require_holdable(len(line), place, "write one record per line")
            yield line


def raw_content(file: str) -> bytes:
    with _opened(file) as stream:
        content = stream.read(MAX_BYTES + 1)
    require_holdable(len(content), shown_name(file), "split it")
    return content


def plain_size(file: str) -> int | None:
    """None for a pipe or a packed file."""
    status = status_of(file)
    if not stat.S_ISREG(status.st_mode):
        return None
    with open(0 if file == "-" else file, "rb", closefd=file != "-") as stream:
        return None if os.pread(stream.fileno(), 2, 0) == _GZIP else status.st_size


def status_of(file: str) -> os.stat_result:
    return os.fstat(0) if file == "-" else Path(file).stat()


@contextmanager
def _opened(file: str) -> Iterator[BufferedIOBase]:
    try:
        # Not sys.stdin: Python aborts at exit if another thread is still reading from that.
        raw = FileIO(0 if file == "-" else file, closefd=file != "-")
        with BufferedReader(raw, _BUFFER_BYTES) as stream:
            # A pipe may have only its first byte ready.
            is_packed = stream.peek(2)[:2] in (_GZIP, _GZIP[:1])
            yield gzip.GzipFile(fileobj=stream) if is_packed else stream
    except (OSError, EOFError, zlib.error) as error:
        raise FactcheckError(f"cannot read {shown_name(file)}: {first_line(error)}") from error
