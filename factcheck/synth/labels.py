"""Label words and arcs: from a record's gold fields, or else by how it was generated."""

from typing import Any

from factcheck.errors import RecordError
from factcheck.records import (
    KINDS,
    ArcLabels,
    Label,
    Pointer,
    Record,
    Sentence,
    Span,
    Texts,
    overlap,
    present,
)
from factcheck.stream.gold import GOLD_FIELDS, corrected_spans, gold_label, gold_spans
from factcheck.syntax.arcs import is_ignored
from factcheck.syntax.phrases import strongest
from factcheck.synth.selection import corresponding
from factcheck.synth.weak_labels import label_by_comparison


def label_arcs(
    record: Record, texts: Texts, parse: Record, selected: list[Pointer] | None
) -> list[ArcLabels]:
    """With no `selected` sentences, ROUGE finds the corresponding ones."""
    sentences = parse["summary"]
    if present(record, GOLD_FIELDS):
        wrong = _wrong_spans(record, texts.summary)
        labelled = [_label_sentence(sentence, wrong) for sentence in sentences]
        if wrong is None and len(sentences) == 1:
            labelled[0]["label"] = "inconsistent"
    else:
        comparison = _comparison(record, parse)
        labelled = [label_by_comparison(sentence, *comparison) for sentence in sentences]
    claims = [texts.summary[sentence["start"] : sentence["end"]] for sentence in sentences]
    found = [selected] * len(claims) if selected else corresponding(texts.source, claims)
    for labels, pointers in zip(labelled, found, strict=True):
        labels["corresponding"] = pointers
    return labelled


def _comparison(record: Record, parse: Record) -> tuple[list[Sentence], list[Sentence], Label]:
    """The trusted sentences, the best hypothesis, and the label of an arc that is in neither."""

    def sentences(name: str) -> list[Sentence]:
        parts = parse.get(name, [])
        is_list = isinstance(record.get(name), list)
        return [sentence for text in parts for sentence in text] if is_list else parts

    op, inputs, reference = record.get("op"), sentences("inputs"), sentences("reference")
    if op == "ref":
        return inputs + (reference or parse["summary"]), [], "unlabeled"
    if op == "comp" and inputs:
        return inputs, [], "unlabeled"
    if inputs or (op == "para" and reference):
        return inputs + reference, sentences("best"), "inconsistent"
    raise RecordError(
        'nothing to label from; add "spans", "corrected" or "label", or use fc-generate'
    )


def _wrong_spans(record: Record, summary: str) -> list[Span] | None:
    """Where the summary is wrong, or None if it is wrong in a place that nobody marked."""
    label, spans = gold_label(record), gold_spans(record, summary)
    corrected = record.get("corrected")
    if not isinstance(corrected, str | None):
        raise RecordError('"corrected" is not a string; make it the corrected summary')
    if label == "consistent":
        if spans:
            raise RecordError('"label" is consistent, but "spans" marks mistakes; change one')
        return []
    if not spans and corrected is not None:
        spans = corrected_spans(summary, corrected)
    return spans or (None if label == "inconsistent" else [])


def _label_sentence(sentence: Sentence, wrong: list[Span] | None) -> ArcLabels:
    here: list[Any] = [span for span in wrong or () if overlap(span, sentence)]
    usual: Label = "unlabeled" if wrong is None else "consistent"
    words: list[Label | None] = [usual] * len(sentence["words"])
    for span in here:
        for number, word in enumerate(sentence["words"]):
            if overlap(word, span):
                words[number] = "inconsistent"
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
