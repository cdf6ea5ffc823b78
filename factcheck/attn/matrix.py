"""The word-by-record matrix, pooled from any finer one."""

import json
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from factcheck.errors import RecordError
from factcheck.records import Attention, Span
from factcheck.stream.gold import is_span

SUPPLIED = "generator_attention"

_WORD = re.compile(r"[^\W_]+(?:['’.,:][^\W_]+)*")
_DIGITS = 3
_MOST_CELLS = 5_000_000


def find_words(text: str, start: int = 0, end: int | None = None) -> list[Span]:
    found = _WORD.finditer(text, start, len(text) if end is None else end)
    return [Span(start=word.start(), end=word.end()) for word in found]


def membership(parts: Sequence[tuple[int, int]], tokens: NDArray) -> NDArray:
    """(parts, tokens): 1 where a token's offsets overlap a part's. Padding has none."""
    first, last = np.array(parts).reshape(-1, 2).T[..., None]
    starts, ends = tokens.reshape(-1, 2).T
    return ((starts < last) & (ends > first) & (ends > starts)).astype(np.float32)


def pool(weights: NDArray, words: NDArray, records: NDArray) -> NDArray:
    """From (..., output tokens, input tokens) to (..., words, records).

    A record gets the sum over its tokens, so a long one is not diluted. A word gets the mean.
    """
    return (words / words.sum(1, keepdims=True).clip(min=1)) @ weights @ records.T


def assemble(blocks: Sequence[tuple[list[Span], list[Any], NDArray]]) -> Attention:
    """One matrix from each sentence's words, records and weights. Equal records share a column."""
    columns: dict[str, int] = {}
    records: list[Any] = []
    for record in (record for _, own, _ in blocks for record in own):
        if columns.setdefault(_key(record), len(records)) == len(records):
            records.append(record)
    words = [word for own, _, _ in blocks for word in own]
    if len(words) * len(records) > _MOST_CELLS:
        raise RecordError(
            f"the attention matrix would pass {_MOST_CELLS:,} cells; split the summary, "
            "or use fc-score"
        )
    matrix, row = np.zeros((len(words), len(records))), 0
    for own_words, own_records, weights in blocks:
        for record, column in zip(own_records, weights.T, strict=True):
            matrix[row : row + len(own_words), columns[_key(record)]] += column
        row += len(own_words)
    return Attention(words=words, records=records, weights=matrix.round(_DIGITS).tolist())


def read_supplied(supplied: Any, summary: str) -> Attention:
    """Rows of sub-word tokens are pooled to words, and the columns of one record are summed."""
    spans, records, weights = _validated(supplied, summary)
    words: list[Span] = []
    for span in spans:
        text = summary[span["start"] : span["end"]]
        start, end = span["end"] - len(text.lstrip()), span["start"] + len(text.rstrip())
        if start >= end:
            continue
        # A word's pieces touch, or stand around the point of "3.5".
        joint = _WORD.match(summary, words[-1]["start"]) if words else None
        if joint and start < joint.end():
            words[-1]["end"] = max(words[-1]["end"], end)
        else:
            words.append(Span(start=start, end=end))
    bounds = np.array([(span["start"], span["end"]) for span in spans])
    members = membership([(word["start"], word["end"]) for word in words], bounds)
    return assemble([(words, records, pool(weights, members, np.eye(len(records))))])


def _validated(supplied: Any, summary: str) -> tuple[list[Span], list[Any], NDArray]:
    def fault(cause: str) -> RecordError:
        return RecordError(f'"{SUPPLIED}" {cause}; mend it, or remove it to use a model\'s')

    parts: list[Any] = (
        [supplied.get(name) for name in Attention.__annotations__]
        if isinstance(supplied, dict)
        else []
    )
    if not parts or not all(isinstance(part, list) and part for part in parts):
        raise fault('must have the lists "words", "records" and "weights"')
    spans, records, rows = parts
    # Padding and end marks have no width.
    real = [
        span
        for span in spans
        if not (isinstance(span, dict) and span.get("start") == span.get("end") == 0)
    ]
    if not all(is_span(span, len(summary)) for span in real):
        raise fault(f"has a word outside the summary's {len(summary)} characters")
    if [span["start"] for span in real] != sorted(span["start"] for span in real):
        raise fault("has words out of order")
    widths = {len(row) if isinstance(row, list) else 0 for row in rows}
    if (len(rows), widths) != (len(spans), {len(records)}):
        shape = f"{len(rows)} rows of {' or '.join(map(str, sorted(widths)))}"
        raise fault(f"has weights in {shape}, for {len(spans)} words and {len(records)} records")
    if not all(isinstance(cell, int | float) and 0 <= cell <= 1 for row in rows for cell in row):
        raise fault("has a weight that is not a number from 0 to 1")
    return spans, records, np.array(rows, dtype=float)


def _key(record: Any) -> str:
    return json.dumps(record, sort_keys=True)
