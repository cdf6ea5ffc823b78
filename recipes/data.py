"""Read the public data sets, and write records."""

import sys
from collections.abc import Iterable
from pathlib import Path

from factcheck.records import Record
from factcheck.stream.jsonl import decode, encode, read_lines
from factcheck.stream.published import as_records


def read_file(file: str | Path) -> list[Record]:
    return [decode(line.data) for line in as_records(read_lines(str(file)))]


def read_set(data: Path, name: str) -> list[Record]:
    return read_file(data / f"{name}.jsonl.gz")


def write_records(records: Iterable[Record]) -> None:
    sys.stdout.buffer.writelines(encode(record) + b"\n" for record in records)
