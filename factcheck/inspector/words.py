"""What is known of one word, in words."""

from typing import Any

from rich.text import Text

from factcheck.records import Check, Flag, Pointer, Span, Unit, overlap
from factcheck.review import Draft
from factcheck.sources import is_pointer, quote
from factcheck.view.attention import record_label
from factcheck.view.report import finding
from factcheck.view.text import inert

_DECISIONS = {True: "  ✗ marked wrong", False: "  ✓ marked right", None: ""}
_LEAST_WEIGHT = 0.05


def flag_at(check: Check, word: Span) -> Flag | None:
    return next((flag for flag in check["flags"] if overlap(flag, word)), None)


def unit_at(check: Check, word: Span) -> Unit | None:
    units = (unit for unit in check.get("units", ()) if overlap(unit, word))
    return min(units, key=lambda unit: unit["score"], default=None)


def top_records(draft: Draft, word: Span) -> list[tuple[float, Any]]:
    if not draft.attention:
        return []
    rows = zip(draft.attention["words"], draft.attention["weights"], strict=True)
    row = next((row for place, row in rows if overlap(place, word)), [])
    ranked = sorted(zip(row, draft.attention["records"], strict=False), key=lambda pair: -pair[0])
    return [pair for rank, pair in enumerate(ranked[:3]) if not rank or pair[0] >= _LEAST_WEIGHT]


def evidence_of(draft: Draft, check: Check, word: Span) -> list[Pointer]:
    """A judged word's own, else what it attends to, else its sentence's."""
    judged = flag_at(check, word) or unit_at(check, word)
    if judged and "evidence" in judged:
        return judged["evidence"]
    attended = [
        record
        for _, record in top_records(draft, word)[:1]
        if is_pointer(draft.texts.source, record)
    ]
    own = [one["evidence"] for one in check["sentences"] if overlap(one, word)]
    return attended or next(iter(own), [])


def describe(draft: Draft, check: Check, word: Span) -> Text:
    summary, source = draft.texts.summary, draft.texts.source
    if flag := flag_at(check, word):
        text = finding(summary, flag)
    else:
        unit = unit_at(check, word)
        chance = f"{1 - unit['score']:.0%} chance of error" if unit else "not judged"
        text = Text.assemble(
            (f"“{inert(summary[word['start'] : word['end']])}”", "bold"), f": {chance}"
        )
    text.append(_DECISIONS[draft.decision(word)], "bold")
    judged = flag or unit_at(check, word)
    if judged and (pointers := judged.get("evidence")):
        text.append("\nsource: ", "dim").append(
            inert(" ".join(quote(source, at) for at in pointers))
        )
    if records := top_records(draft, word):
        parts = (f"{weight:.2f} {record_label(source, record)}" for weight, record in records)
        text.append("\nattention: ", "dim").append(" · ".join(parts))
    text.no_wrap, text.overflow = True, "ellipsis"
    return text
