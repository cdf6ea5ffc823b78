"""Label words and arcs from a record's gold fields."""

from typing import Any

from factcheck.errors import RecordError
from factcheck.records import KINDS, ArcLabels, Label, Record, Sentence, Span, Texts, overlap
from factcheck.sources import source_sentences
from factcheck.stream.gold import corrected_spans, gold_label, gold_spans
from factcheck.syntax.arcs import is_ignored
from factcheck.syntax.phrases import strongest
from factcheck.synth.rouge import align, ngrams


def label_arcs(record: Record, texts: Texts, sentences: list[Sentence]) -> list[ArcLabels]:
    wrong = _wrong_spans(record, texts.summary)
    source = source_sentences(texts.source)
    source_grams = [ngrams(sentence.text) for sentence in source]
    labelled = []
    for sentence in sentences:
        labels = _label_sentence(sentence, wrong)
        if wrong is None and len(sentences) == 1:
            labels["label"] = "inconsistent"
        aligned = align(texts.summary[sentence["start"] : sentence["end"]], source_grams)
        labels["corresponding"] = [source[number].pointer for number in aligned]
        labelled.append(labels)
    return labelled


def _wrong_spans(record: Record, summary: str) -> list[Span] | None:
    """Where the summary is wrong, or None if it is wrong in a place that nobody marked."""
    label, spans, corrected = (
        gold_label(record),
        gold_spans(record, summary),
        record.get("corrected"),
    )
    if not isinstance(corrected, str | None):
        raise RecordError('"corrected" is not a string; make it the corrected summary')
    if label is None and corrected is None:
        raise RecordError('nothing to label from; add "spans", "corrected" or "label"')
    if label == "consistent":
        if spans:
            raise RecordError('"label" is consistent, but "spans" marks mistakes; change one')
        return []
    if not spans and corrected is not None:
        spans = corrected_spans(summary, corrected)
    return spans or (None if label == "inconsistent" else [])


def _label_sentence(sentence: Sentence, wrong: list[Span] | None) -> ArcLabels:
    here: list[Any] = [span for span in wrong or () if overlap(span, sentence)]

    def label(word: Span) -> Label:
        if wrong is None:
            return "unlabeled"
        return "inconsistent" if any(overlap(word, span) for span in here) else "consistent"

    words = [label(word) for word in sentence["words"]]
    arcs = [
        None
        if is_ignored(arc, sentence["words"])
        else strongest((words[arc["head"]], words[arc["dependent"]]))
        for arc in sentence["arcs"]
    ]
    labels = ArcLabels(words=words, arcs=arcs, label=strongest(words))
    for kind in KINDS:
        if here and all(span.get("kind") == kind for span in here):
            labels["kind"] = kind
    return labels
