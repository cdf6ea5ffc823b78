"""Gold fields. Only training and evaluation read them."""

import re
from difflib import SequenceMatcher

from factcheck.errors import RecordError
from factcheck.records import Record, Span, Verdict
from factcheck.stream.fields import optional

# What a record says of its summary's mistakes.
GOLD_FIELDS = ("label", "spans", "corrected")

_WORD = re.compile(r"\w+")
# As FactCC and LLM-AggreFact spell them, and as pandas and spreadsheets write those.
_LABELS: dict[str, Verdict] = {
    **dict.fromkeys(("consistent", "correct", "1", "1.0", "true", "yes"), "consistent"),
    **dict.fromkeys(("inconsistent", "incorrect", "0", "0.0", "false", "no"), "inconsistent"),
}


def gold_label(record: Record) -> Verdict | None:
    """`label`, or failing that, whether `spans` has any."""
    label = optional(record, "label")
    if label is None and isinstance(record.get("spans"), list):
        return "inconsistent" if record["spans"] else "consistent"
    spelling = str(label).strip().lower().removesuffix(".")
    if label is not None and spelling not in _LABELS:
        raise RecordError(f'"label" is {label!r}; spell it "consistent" or "inconsistent"')
    return _LABELS.get(spelling)


def required_label(record: Record) -> Verdict:
    if (label := gold_label(record)) is None:
        raise RecordError('no gold label; add "label" or "spans"')
    return label


def gold_spans(record: Record, summary: str) -> list[Span] | None:
    spans = optional(record, "spans")
    if spans is None:
        return None
    if not isinstance(spans, list) or not all(is_span(span, len(summary)) for span in spans):
        raise RecordError(
            f'bad "spans"; list {{"start", "end"}} with 0 <= start < end <= {len(summary)}'
        )
    return spans


def corrected_spans(summary: str, corrected: str) -> list[Span]:
    """The words that the correction replaced or removed, and the word after each addition."""
    if corrected == summary:
        return []
    old = list(_WORD.finditer(summary))
    new = [word.lower() for word in _WORD.findall(corrected)]
    matcher = SequenceMatcher(None, [word[0].lower() for word in old], new, autojunk=False)
    spans = []
    for change, first, stop, _, _ in matcher.get_opcodes():
        if change != "equal":
            first = min(first, len(old) - 1)
            spans.append(Span(start=old[first].start(), end=old[max(first, stop - 1)].end()))
    return spans


def is_span(span: object, length: int) -> bool:
    if not isinstance(span, dict):
        return False
    start, end = span.get("start"), span.get("end")
    return isinstance(start, int) and isinstance(end, int) and 0 <= start < end <= length
