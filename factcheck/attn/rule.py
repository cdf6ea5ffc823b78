"""ErrorSpotter's rule: doubt a name, number or attribute that attends to no one record."""

from collections.abc import Iterator

from factcheck.flags import make_check
from factcheck.records import Attention, Check, CheckedSentence, Span, Unit, overlap
from factcheck.tables.check import Data
from factcheck.tables.expressions import WEEKDAYS
from factcheck.tables.prose import Passage

DEFAULT_THRESHOLD = 0.25


def spot(summary: str, attention: Attention, data: Data, threshold: float, model: str) -> Check:
    """Each such word's score is its highest attention."""
    sentences, units = [], []
    for passage in data.read(summary):
        keys = list(key_spans(passage, data))
        judged = [
            (word, max(row), attention["records"][row.index(max(row))])
            for word, row in zip(attention["words"], attention["weights"], strict=True)
            if passage.start <= word["start"] < passage.end
            and any(overlap(word, key) for key in keys)
        ]
        if judged:
            _, score, record = min(judged, key=lambda entry: entry[1])
            points = isinstance(record, dict) and ("path" in record or "start" in record)
            evidence = [{**record, "score": score}] if points else []
            sentences.append(
                CheckedSentence(
                    start=passage.start, end=passage.end, score=score, evidence=evidence
                )
            )
            units += [Unit(**word, score=score, kind="unsupported") for word, score, _ in judged]
    return make_check(summary, sentences, units, threshold, model)


def key_spans(passage: Passage, data: Data) -> Iterator[Span]:
    attributes = {
        place
        for phrasing in data.phrasings
        if phrasing.named
        for match in phrasing.named.finditer(passage.line)
        for place in passage.places(match)
    }
    for place, token in enumerate(passage.tokens):
        if place in attributes or token.form[0] in "@0123456789" or token.form.title() in WEEKDAYS:
            yield Span(start=token.start, end=token.end)
