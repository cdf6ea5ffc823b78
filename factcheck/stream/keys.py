"""The keys that stages add. Each is stamped with what it was made from, so edits are noticed."""

import json
from dataclasses import dataclass
from typing import Any

import orjson
import xxhash

from factcheck.errors import RecordError
from factcheck.records import Record
from factcheck.stream.fields import Fields, source_from_stamp
from factcheck.stream.files import SourceFile

_PLAIN = (str, type(None))
_SORTED = json.JSONEncoder(sort_keys=True)


@dataclass(frozen=True)
class Key:
    """The value depends on the texts, the fields in `basis`, and the keys that it `follows`."""

    name: str
    command: str
    basis: tuple[str, ...]
    reads_source: bool = True
    reads_summary: bool = True
    follows: tuple["Key", ...] = ()

    def stamped(self, value: Any, record: Record, fields: Fields) -> Record:
        stamp = {"source": fields.source_stamp(), "summary": fields.summary, "named": fields.named}
        if not self.reads_summary:
            stamp |= {"summary": None, "named": [role for role in fields.named if role == "source"]}
        return {**value, "made_from": {**stamp, "hash": self._hash(record, fields)}}

    def is_in(self, record: Record) -> bool:
        return _stamp(record.get(self.name)) is not None

    def is_current(self, record: Record, fields: Fields) -> bool:
        stamp = _stamp(record.get(self.name))
        return stamp is not None and stamp["hash"] == self._hash(record, fields)

    def is_users_own(self, record: Record) -> bool:
        return record.get(self.name) is not None and not self.is_in(record)

    def read(self, record: Record, fields: Fields) -> Any:
        """The key's value, if it still belongs to the record's texts."""
        value = record.get(self.name)
        if not isinstance(value, dict):
            raise RecordError(f'no "{self.name}"; pipe the records through {self.command} first')
        if self.is_in(record) and not self.is_current(record, fields):
            raise RecordError(
                f'"{self.name}" is stale, as the record has changed; run {self.command} again'
            )
        return value

    def _hash(self, record: Record, fields: Fields) -> str:
        sources = fields.source if isinstance(fields.source, list) else [fields.source]
        summary = fields.summary if self.reads_summary else None
        names = [summary, *(sources if self.reads_source else ()), *self.basis]
        parts = [
            name.sha256 if isinstance(name, SourceFile) else record.get(name or "")
            for name in names
        ]
        # Data has floats, and how orjson writes those depends on its version.
        parts = [part if isinstance(part, _PLAIN) else [_SORTED.encode(part)] for part in parts]
        keys = [record.get(key.name) for key in self.follows]
        return xxhash.xxh3_64_hexdigest(_sorted_bytes([parts, keys]))


SELECTION = Key("selection", "fc-select", ("inputs",), reads_summary=False)
GENERATION = Key("generation", "fc-generate", ("op", "best"))
PARSE = Key("parse", "fc-parse", ("inputs", "reference", "best"), reads_source=False)
ARCS = Key("arcs", "fc-arclabel", ("label", "spans", "corrected", "op"), follows=(SELECTION, PARSE))
PHRASES = Key("phrases", "fc-phrases", ARCS.basis, follows=(*ARCS.follows, ARCS))
ATTENTION = Key("attention", "fc-attn", ("generator_attention",))
CHECK = Key("check", "fc-score", ("question",))
REVIEW = Key("review", "fc-show", ())


def find_fields(record: Record, named: Fields) -> Fields:
    """The fields that the user named, now or for the latest stage, else the usual ones."""
    names = {key.name for key in (SELECTION, GENERATION, PARSE, ARCS, PHRASES, CHECK, REVIEW)}
    stamps = (_stamp(record[name]) for name in reversed(record) if name in names)
    latest = next(filter(None, stamps), {})
    earlier = {role: latest[role] for role in latest.get("named", ())}
    source = named.source or source_from_stamp(earlier.get("source"))
    return Fields(source, named.summary or earlier.get("summary")).completed(record)


def _sorted_bytes(values: list[Any]) -> bytes:
    """A parse has hundreds of small objects, which orjson writes several times as fast."""
    try:
        return orjson.dumps(values, option=orjson.OPT_SORT_KEYS)
    except orjson.JSONEncodeError:  # a lone surrogate or a long integer, quoted from the input
        return _SORTED.encode(values).encode()


def _stamp(value: Any) -> Record | None:
    stamp = value.get("made_from") if isinstance(value, dict) else None
    return stamp if isinstance(stamp, dict) and "hash" in stamp else None
