"""Read and write JSONL so that fields pass through exactly as they were written."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import jiter
import orjson

from factcheck.errors import RecordError, first_line
from factcheck.records import Record
from factcheck.stream.limits import TOO_DEEP, require_shallow
from factcheck.stream.raw import BOM, NOT_UTF8, plain_size, raw_lines, shown_name, suffix_of
from factcheck.stream.rows import BadRow, is_header, read_table
from factcheck.stream.spreadsheet import SUFFIXES

_DECODER = json.JSONDecoder()
_BEFORE_NAME = re.compile(r'\s*[{,]\s*(?=")')
_BEFORE_VALUE = re.compile(r"\s*:\s*")
_LINE_BREAK = re.compile(rb"[\r\n]\s*")


@dataclass(frozen=True)
class Line:
    file: str
    number: int
    data: bytes

    @property
    def place(self) -> str:
        return f"{self.file}:{self.number}"


def read_lines(file: str) -> Iterator[Line]:
    """Every line that is not blank, or each row of a table as JSON. `-` is standard input."""
    name, lines = shown_name(file), raw_lines(file)
    first = next(lines, b"")
    lines = chain([first], lines)
    # A stage's output may well be saved under its input's name.
    is_json = first.startswith(b'{"')
    if not is_json and (suffix_of(file) in SUFFIXES or is_header(first)):
        yield from (Line(name, number, data) for number, data in read_table(name, lines))
        return
    for number, data in enumerate(lines, 1):
        if data.removeprefix(BOM).strip():
            yield Line(name, number, data.rstrip(b"\r\n"))


def input_size(files: Sequence[str]) -> int | None:
    """The bytes that `read_lines` will read, if that can be known."""
    sizes = [plain_size(file) for file in files]
    return None if None in sizes else sum(filter(None, sizes))


def decode(data: bytes) -> Record:
    if isinstance(data, BadRow):
        raise RecordError(data.cause)
    try:
        # orjson's reader refuses NaN and rounds long integers.
        record = jiter.from_json(data)
    except ValueError:
        record = _reread(data)
    if not isinstance(record, dict):
        raise RecordError("not a JSON object; write one object per line")
    # Stages' own keys are most of a parsed record, and are never deep.
    nested = [one for one in record.values() if isinstance(one, (dict, list))]
    require_shallow([one for one in nested if isinstance(one, list) or "made_from" not in one])
    return record


def _reread(data: bytes) -> Any:
    """Python's reader is half as fast, but takes half an emoji, as a cut in JavaScript leaves."""
    try:
        return _DECODER.decode(data.decode("utf-8-sig"))
    except RecursionError as error:
        raise RecordError(TOO_DEEP) from error
    except ValueError as error:
        if isinstance(error, UnicodeDecodeError) or b"\0" in data:
            raise RecordError(NOT_UTF8) from error
        cause = first_line(error).replace("line 1 ", "")
        raise RecordError(f"not JSON ({cause}); write one JSON object per line") from error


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
    return on_one_line(b"{" + b",".join(kept + encode_fields(changes)) + b"}")


def encode_fields(fields: Record) -> list[bytes]:
    return [
        encode(name) + b":" + encode(value) for name, value in fields.items() if value is not None
    ]


def on_one_line(data: bytes) -> bytes:
    """Valid JSON has line breaks only between its tokens."""
    return _LINE_BREAK.sub(b"", data) if b"\n" in data or b"\r" in data else data


def _fields(text: str) -> Iterator[tuple[str, str]]:
    """The name and the original text of each field of a valid JSON object."""
    end = 0
    while lead := _BEFORE_NAME.match(text, end):
        name, end = _DECODER.raw_decode(text, lead.end())
        colon = _BEFORE_VALUE.match(text, end)
        assert colon
        _, end = _DECODER.raw_decode(text, colon.end())
        yield name, text[lead.end() : end]
