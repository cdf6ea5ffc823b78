"""Gold fields. Only training and evaluation read them."""

from difflib import SequenceMatcher
from re import finditer

from factcheck.errors import RecordError
from factcheck.records import Record, Span, Verdict

# What a record says of its summary's mistakes.
GOLD_FIELDS = ("label", "spans", "corrected")

_LABELS: dict[str, Verdict] = {
    **{"consistent": "consistent", "inconsistent": "inconsistent"},
    **{"CORRECT": "consistent", "INCORRECT": "inconsistent"},  # FactCC's
}


def gold_label(record: Record) -> Verdict | None:
    """`label`, or failing that, whether `spans` has any."""
    label = record.get("label")
    if label is None and isinstance(record.get("spans"), list):
        return "inconsistent" if record["spans"] else "consistent"
    if label is not None and str(label) not in _LABELS:
        raise RecordError(f'"label" is {label!r}; spell it "consistent" or "inconsistent"')
    return _LABELS.get(str(label))


def required_label(record: Record) -> Verdict:
    if (label := gold_label(record)) is None:
        raise RecordError('no gold label; add "label" or "spans"')
    return label


def gold_spans(record: Record, summary: str) -> list[Span] | None:
    spans = record.get("spans")
    if spans is None:
        return None
    if not isinstance(spans, list) or not all(is_span(span, len(summary)) for span in spans):
        raise RecordError(
            f'bad "spans"; list {{"start", "end"}} with 0 <= start < end <= {len(summary)}'
        )
    return spans


def corrected_spans(summary: str, corrected: str) -> list[Span]:
    """The words that the correction replaced or removed, and the word after each addition."""
    old, new = (list(finditer(r"\w+", text)) for text in (summary, corrected))
    matcher = SequenceMatcher(
        None, [word[0].lower() for word in old], [word[0].lower() for word in new], autojunk=False
    )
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
