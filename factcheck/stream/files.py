"""Whole files: one as the source of every record, and those that are written."""

import csv
import hashlib
import json
import os
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from factcheck.errors import FactcheckError, RecordError, first_line
from factcheck.records import Source
from factcheck.stream.spreadsheet import read_rows

_DELIMITERS = {".csv": ",;\t", ".tsv": "\t"}


@dataclass(frozen=True)
class SourceFile:
    path: str
    sha256: str
    source: Source = field(compare=False, repr=False)

    def stamp(self) -> dict[str, str]:
        return {"file": self.path, "sha256": self.sha256}


def read_source_file(name: str) -> SourceFile:
    """A table (.csv, .tsv), data (.json, .jsonl), or else text."""
    path = Path(name).absolute()
    try:
        content = path.read_bytes()
        source = _parsed(content.decode("utf-8-sig"), path.suffix.lower())
    except UnicodeDecodeError as error:
        raise RecordError(f"{name} is not UTF-8 text; save it as UTF-8") from error
    except (OSError, ValueError, RecursionError, csv.Error) as error:
        raise RecordError(f"cannot read {name} ({first_line(error)}); mend it") from error
    return SourceFile(str(path), hashlib.sha256(content).hexdigest(), source)


@lru_cache(maxsize=4)
def stamped_file(name: str, sha256: str) -> SourceFile:
    """The file that an earlier stage used. A record cannot name one that it has not seen."""
    path = Path(name)
    if not path.is_file() or hashlib.sha256(path.read_bytes()).hexdigest() != sha256:
        raise RecordError(f"the source file {name} has changed or moved; give --source again")
    return read_source_file(name)


def require_new_file(path: Path) -> Path:
    if path.exists() and (not path.is_file() or path.stat().st_size):
        raise FactcheckError(f"{path} exists; name a new file")
    if not os.access(path.parent, os.W_OK):
        raise FactcheckError(f"cannot write in {path.parent}; name another place")
    return path


def write_atomically(path: Path, content: bytes) -> None:
    partial = path.with_name(f".{path.name}.partial")
    try:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _parsed(text: str, suffix: str) -> Any:
    if suffix == ".json":
        return json.loads(text)
    if suffix == ".jsonl":
        return [json.loads(line) for line in text.split("\n") if line.strip()]
    return read_rows(text, _DELIMITERS[suffix]) if suffix in _DELIMITERS else text
