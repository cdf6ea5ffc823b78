"""ErrorSpotter's rule: doubt a name, number or attribute that attends to no one record."""

from collections.abc import Iterator

from factcheck.flags import make_check
from factcheck.records import Attention, Check, CheckedSentence, Span, Texts, Unit, overlap
from factcheck.sources import is_pointer
from factcheck.syntax.vocabulary import FUNCTION_WORDS
from factcheck.tables.check import Data
from factcheck.tables.prose import Passage

DEFAULT_THRESHOLD = 0.3


def spot(texts: Texts, attention: Attention, data: Data, threshold: float) -> Check:
    """Each such word's score is its highest attention. A word with no row has none."""
    sentences, units = [], []
    rows = list(zip(attention["words"], attention["weights"], strict=True))
    for passage in data.read(texts.summary):
        keys = list(key_spans(texts.summary, passage, data))
        own = [(word, row) for word, row in rows if passage.start <= word["start"] < passage.end]
        own += [(key, []) for key in keys if not any(overlap(word, key) for word, _ in own)]
        judged = [(word, row) for word, row in own if any(overlap(word, key) for key in keys)]
        if judged:
            weakest = min((row for _, row in judged), key=lambda row: max(row, default=0))
            score = max(weakest, default=0.0)
            records = [attention["records"][weakest.index(score)]] if weakest else []
            evidence = [{**one, "score": score} for one in records if is_pointer(texts.source, one)]
            sentences.append(
                CheckedSentence(
                    start=passage.start, end=passage.end, score=score, evidence=evidence
                )
            )
            units += [
                Unit(**word, score=max(row, default=0.0), kind="unsupported")
                for word, row in judged
            ]
    return make_check(texts.summary, sentences, units, threshold, "attention")


def key_spans(summary: str, passage: Passage, data: Data) -> Iterator[Span]:
    attributes = {
        place
        for phrasing in data.phrasings
        if phrasing.named
        for match in phrasing.named.finditer(passage.line)
        for place in passage.places(match)
    }
    for place, token in enumerate(passage.tokens):
        is_name = summary[token.start].isupper() and token.form not in FUNCTION_WORDS
        if place in attributes or token.form[0] in "@0123456789" or is_name:
            yield Span(start=token.start, end=token.end)
