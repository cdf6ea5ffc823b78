"""Choose the source sentences that examples are made from (section 3.1.2 of the paper)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from factcheck.records import Pointer, Source
from factcheck.sources import SourceSentence, source_sentences
from factcheck.syntax.stems import content_stems
from factcheck.synth.rouge import Words, align, words_of

# Shorter sentences are mostly headings, bylines and captions.
_LEAST_CONTENT_WORDS = 3
_PARTNER_DISTANCE = 5


class Selection(NamedTuple):
    """With no reference, a single sentence is its own, and a pair has none."""

    corresponding: list[Pointer]
    reference: str | None


def select_for(source: Source, references: Sequence[str]) -> Iterator[Selection]:
    """A reference sentence that shares no word with the source has no corresponding sentence."""
    for reference, pointers in zip(references, corresponding(source, references), strict=True):
        if pointers:
            yield Selection(pointers, reference)


def corresponding(source: Source, claims: Sequence[str]) -> list[list[Pointer]]:
    """For each claim, the source sentences that ROUGE aligns it with."""
    sentences, worded = _read_text(source) if isinstance(source, str) else _read(source)
    return [[sentences[number].pointer for number in align(claim, worded)] for claim in claims]


def _read(source: Source) -> tuple[list[SourceSentence], list[Words]]:
    sentences = source_sentences(source)
    return sentences, [words_of(sentence.text) for sentence in sentences]


# Neighbouring records often share a source.
_read_text = lru_cache(maxsize=8)(_read)


def select_central(source: Source, count: int) -> Iterator[Selection]:
    """The sentences whose words recur most, each alone and then with a related neighbour."""
    distinct: dict[str, SourceSentence] = {}
    for sentence in source_sentences(source):
        distinct.setdefault(sentence.text, sentence)
    sentences = list(distinct.values())
    stems = [content_stems(sentence.text) for sentence in sentences]
    uses = Counter(stem for own in stems for stem in own)
    usable = {number for number, own in enumerate(stems) if len(own) >= _LEAST_CONTENT_WORDS}

    def centrality(number: int) -> tuple[float, int]:
        return sum(uses[stem] - 1 for stem in stems[number]) / len(stems[number]) ** 0.5, -number

    pairs = set()
    for number in sorted(sorted(usable, key=centrality, reverse=True)[:count]):
        yield Selection([sentences[number].pointer], sentences[number].text)
        nearby = range(number - _PARTNER_DISTANCE, number + _PARTNER_DISTANCE + 1)
        partners = [
            (len(stems[number] & stems[other]), -abs(other - number), other)
            for other in nearby
            if other in usable and other != number
        ]
        if partners and (pair := tuple(sorted((number, max(partners)[-1])))) not in pairs:
            pairs.add(pair)
            yield Selection([sentences[member].pointer for member in pair], None)
