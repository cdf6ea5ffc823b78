"""Benchmarks as their authors publish them: a JSON array, and Falke et al.'s sentence pairs."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from factcheck.errors import RecordError
from factcheck.stream.jsonl import Line, decode, rewrite

_OPENS_ARRAY = re.compile(rb"(?:\xef\xbb\xbf)?\s*\[\s*(?:\{|$)")
_BETWEEN = re.compile(r"\s*[\[,]\s*")
_CANDIDATES = {"consistent": "correct_sent", "inconsistent": "incorrect_sent"}


def as_records(lines: Iterable[Line]) -> Iterator[Line]:
    """One file's lines, one for each record."""
    for count, line in enumerate(_without_array(iter(lines)), 1):
        yield from _candidates(line, count) if b'"incorrect_sent"' in line.data else (line,)


def _without_array(lines: Iterator[Line]) -> Iterator[Line]:
    """An array is read whole. If it is broken, each of its lines fails and is kept."""
    if (first := next(lines, None)) is None:
        return
    held = [first]
    if _OPENS_ARRAY.match(first.data):
        held += [] if first.data.rstrip().endswith(b"]") else lines
        held = _elements(held) or held
    yield from chain(held, lines)


def _elements(lines: list[Line]) -> list[Line]:
    try:
        text = b"\n".join(line.data for line in lines).decode("utf-8-sig")
        count = len(json.loads(text))
    except (ValueError, RecursionError):
        return []
    decoder, elements, row, start, end = json.JSONDecoder(), [], 0, 0, 0
    for _ in range(count):
        gap = _BETWEEN.match(text, end)
        assert gap
        row += text.count("\n", start, gap.end())
        start, (_, end) = gap.end(), decoder.raw_decode(text, gap.end())
        # Valid JSON has line breaks only between its tokens.
        elements.append(replace(lines[row], data=re.sub(r"\n\s*", "", text[start:end]).encode()))
    return elements


def _candidates(line: Line, count: int) -> Iterator[Line]:
    try:
        record = decode(line.data)
    except RecordError:
        record = {}
    is_pair = record.keys() >= {"article_sent", *_CANDIDATES.values()}
    if not is_pair or record.keys() & {"source", "summary", "label", "pair"}:
        yield line
        return
    shared = {"pair": f"{line.file}#{count}", "source": record["article_sent"]}
    for label, name in _CANDIDATES.items():
        fields = {**shared, "summary": record[name], "label": label}
        yield replace(line, data=rewrite(line.data, fields))
