"""Read the public data sets, and write records."""

import sys
from collections.abc import Iterable
from pathlib import Path

from factcheck.records import Record
from factcheck.stream.jsonl import decode, encode, read_lines


def read_set(data: Path, name: str) -> list[Record]:
    return [decode(line.data) for line in read_lines([str(data / f"{name}.jsonl.gz")])]


def write_records(records: Iterable[Record]) -> None:
    sys.stdout.buffer.writelines(encode(record) + b"\n" for record in records)
