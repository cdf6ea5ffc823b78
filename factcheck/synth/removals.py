"""Make a true claim unsupported by editing its source. The claim itself gives nothing away."""

import random
from collections.abc import Sequence

from factcheck.records import Span
from factcheck.syntax.stems import content_stems
from factcheck.synth.rewrites import optional_runs, without
from factcheck.synth.tree import Tree

Removal = tuple[str, list[Span]]


def remove_support(claim: Tree, source: str, support: Sequence[Tree]) -> Removal | None:
    """The source without the supporting sentences, and the claim's words that it now lacks."""
    edited = source
    for sentence in support:
        edited = _edited(edited, sentence, "")
    return _lost(claim, source, edited, least=2)


def remove_detail(claim: Tree, source: str, support: Tree, rng: random.Random) -> Removal | None:
    """The source without one modifier that the claim repeats."""
    runs = optional_runs(support)
    for run in rng.sample(runs, len(runs)):
        if removal := _lost(claim, source, _edited(source, support, without(support, [run])), 1):
            return removal
    return None


def _edited(source: str, sentence: Tree, replacement: str) -> str:
    return source.replace(sentence.text, replacement)


def _lost(claim: Tree, source: str, edited: str, least: int) -> Removal | None:
    gone = content_stems(source) - content_stems(edited)
    lost = [
        number
        for number, word in enumerate(claim.words)
        if content_stems(word["text"]) & gone and word["tag"] not in ("ADP", "ADV", "SCONJ")
    ]
    if len(lost) < least or not content_stems(edited):
        return None
    offset = claim.sentence["start"]
    spans: list[Span] = []
    for previous, number in zip([None, *lost], lost, strict=False):
        start, end = claim.words[number]["start"] - offset, claim.words[number]["end"] - offset
        # People mark a stretch of text, with the small words inside it.
        if previous is not None and number - previous <= 3:
            start = spans.pop()["start"]
        spans.append(Span(start=start, end=end))
    return edited, spans
