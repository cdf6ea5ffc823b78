"""Read and write JSONL so that fields pass through exactly as they were written."""

import gzip
import json
import os
import re
import stat
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import orjson

from factcheck.errors import FactcheckError, RecordError, first_line
from factcheck.records import Record

# orjson's reader refuses NaN and rounds long integers.
_DECODER = json.JSONDecoder()
_BEFORE_NAME = re.compile(r'\s*[{,]\s*(?=")')
_BEFORE_VALUE = re.compile(r"\s*:\s*")


@dataclass(frozen=True)
class Line:
    file: str
    number: int
    data: bytes

    @property
    def place(self) -> str:
        return f"{self.file}:{self.number}"


def read_lines(file: str) -> Iterator[Line]:
    """Every line that is not blank. `-` is standard input."""
    name = "<stdin>" if file == "-" else file
    try:
        with _open(file) as stream:
            for number, data in enumerate(stream, 1):
                if data.removeprefix(b"\xef\xbb\xbf").strip():
                    yield Line(name, number, data.rstrip(b"\r\n"))
    except (OSError, EOFError, zlib.error) as error:
        raise FactcheckError(f"cannot read {name}: {first_line(error)}") from error


def input_size(files: Sequence[str]) -> int | None:
    """The bytes that `read_lines` will read, if that can be known."""
    found = [os.fstat(0) if file == "-" else Path(file).stat() for file in files]
    packed = any(file.endswith(".gz") for file in files)
    if packed or not all(stat.S_ISREG(status.st_mode) for status in found):
        return None
    return sum(status.st_size for status in found)


def decode(data: bytes) -> Record:
    try:
        record = _DECODER.decode(data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise RecordError("not UTF-8 text; unpack the input, or save it as UTF-8") from error
    except (ValueError, RecursionError) as error:
        cause = first_line(error).replace("line 1 ", "")
        raise RecordError(f"not JSON ({cause}); write one JSON object per line") from error
    if not isinstance(record, dict):
        raise RecordError("not a JSON object; write one object per line")
    return record


def encode(value: Any) -> bytes:
    try:
        return orjson.dumps(value)
    except orjson.JSONEncodeError:  # a lone surrogate or a long integer, quoted from the input
        return json.dumps(value).encode()


def rewrite(data: bytes, changes: Record) -> bytes:
    """The object in `data` with `changes` as its last fields. None removes a field."""
    kept = [
        text.encode() for name, text in _fields(data.decode("utf-8-sig")) if name not in changes
    ]
    added = [
        encode(name) + b":" + encode(value) for name, value in changes.items() if value is not None
    ]
    return b"{" + b",".join(kept + added) + b"}"


def _fields(text: str) -> Iterator[tuple[str, str]]:
    """The name and the original text of each field of a valid JSON object."""
    end = 0
    while lead := _BEFORE_NAME.match(text, end):
        name, end = _DECODER.raw_decode(text, lead.end())
        colon = _BEFORE_VALUE.match(text, end)
        assert colon
        _, end = _DECODER.raw_decode(text, colon.end())
        yield name, text[lead.end() : end]


def _open(file: str) -> IO[bytes] | gzip.GzipFile:
    if file.endswith(".gz"):
        return gzip.open(file)
    # Not sys.stdin: Python aborts at exit if another thread is still reading from that.
    return open(0 if file == "-" else file, "rb", closefd=file != "-")
