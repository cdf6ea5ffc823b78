"""Choose, from anywhere in a source, the sentences to check a claim against."""

import heapq
import json
import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, pairwise

from factcheck.records import Source
from factcheck.sources import source_sentences
from factcheck.syntax.stems import content_stems, stems
from factcheck.syntax.vocabulary import PRONOUNS

Term = str | tuple[str, str]

SHORT_WINDOW = 60
_CANDIDATES = 60
_PAIR_WEIGHT = 0.5
# What a term is still worth once a chosen sentence has it.
_COVERED_WEIGHT = 0.25
# A window may pass its size by this much, rather than lose a sentence.
_OVERRUN = 1.3


def terms(text: str) -> set[Term]:
    """The stems of content words, and every pair of neighbouring stems."""
    return {*content_stems(text), *pairwise(stems(text))}


class SourceIndex:
    """A source's sentences, and which of them hold each term."""

    def __init__(self, source: Source) -> None:
        self.sentences = source_sentences(source)
        self.sizes = [sentence.text.count(" ") + 1 for sentence in self.sentences]
        self.holders: dict[Term, list[int]] = defaultdict(list)
        seen = set()
        for number, sentence in enumerate(self.sentences):
            if sentence.text not in seen:
                seen.add(sentence.text)
                for term in terms(sentence.text):
                    self.holders[term].append(number)

    def lead(self, words: int) -> list[int]:
        """The opening sentences that `words` words can hold, and at least one."""
        return list(range(max(1, bisect_right(list(accumulate(self.sizes)), words))))

    def weight(self, term: Term) -> float:
        rarity = math.log(1 + len(self.sentences) / max(1, len(self.holders.get(term, ()))))
        return rarity if isinstance(term, str) else rarity * _PAIR_WEIGHT


def index_source(source: Source) -> SourceIndex:
    """Neighbouring records often share a source."""
    return _index_json(json.dumps(source))


@lru_cache(maxsize=16)
def _index_json(source: str) -> SourceIndex:
    return SourceIndex(json.loads(source))


class Ranking:
    """A source's sentences in order of use to one claim.

    `cover` is the share of the claim's content words, by rarity, that the best two hold.
    """

    def __init__(self, index: SourceIndex, claim: str) -> None:
        self.index = index
        # Sorted, so that sums and ties come out the same in every run.
        weights = {term: index.weight(term) for term in sorted(terms(claim), key=str)}
        held: dict[int, list[Term]] = defaultdict(list)
        for term in weights:
            for number in index.holders.get(term, ()):
                held[number].append(term)
        self._matches = _greedy_cover(held, dict(weights))
        words = {term: weight for term, weight in weights.items() if isinstance(term, str)}

        def cover(sentences: int) -> float:
            covered = {term for number in self._matches[:sentences] for term in held[number]}
            return sum(words[term] for term in words if term in covered) / (
                sum(words.values()) or 1
            )

        self._best_cover, self.cover = cover(1), cover(2)

    @property
    def is_copy(self) -> bool:
        return self.cover >= 0.9

    def look_at(self, leans: bool, again: bool) -> list[int]:
        """The evidence for a first look, or `again` for a second if doubt remains.

        A copy is judged best against little of its source, and a paraphrase needs more. A claim
        `leans` if it is read with an earlier sentence.
        """
        if self.cover < 0.75:
            return self.window(360 if again else 180)
        if not self.is_copy:
            return self.window(180 if again else SHORT_WINDOW)
        if again:
            return self.window(120)
        own = self.window(SHORT_WINDOW)[: 1 if self._best_cover == self.cover else 2]
        # Without the sentence before, the source's "she" would pass for whoever is claimed.
        unclear = filter(self._has_pronoun, own) if leans or len(own) > 1 else ()
        return own + [number - 1 for number in unclear if number and number - 1 not in own]

    def window(self, words: int) -> list[int]:
        """About `words` words of evidence, the most useful sentence first."""
        chosen: dict[int, None] = {}
        size = 0
        for number in self._by_use():
            if number in chosen or not 0 <= number < len(self.index.sizes):
                continue
            if len(chosen) < 2 or size + self.index.sizes[number] <= words * _OVERRUN:
                chosen[number] = None
                size += self.index.sizes[number]
            elif size >= words * 0.8:
                break
            if size >= words and len(chosen) >= 2:
                break
        return list(chosen)

    def _by_use(self) -> Iterator[int]:
        matches = self._matches
        yield from matches[:2]
        # The sentence before a match says who "she" is, and the first says what the text is about.
        yield from (number - 1 for number in matches[:1])
        yield from (number - 1 for number in matches[1:2] if self._has_pronoun(number))
        yield from matches[2:3]
        yield 0
        yield from (number + 1 for number in matches[:1])
        yield from matches[3:]
        for distance in (-1, 1, -2, 2):
            yield from (number + distance for number in matches)
        yield from range(min(len(self.index.sizes), 4 * _CANDIDATES))

    def _has_pronoun(self, number: int) -> bool:
        return not PRONOUNS.isdisjoint(self.index.sentences[number].text.lower().split()[:6])


def _greedy_cover(held: dict[int, list[Term]], weights: dict[Term, float]) -> list[int]:
    """Order sentences so that each adds the most that those before it lack."""

    def gain(number: int) -> tuple[float, int]:
        return sum(weights[term] for term in held[number]), -number

    candidates = heapq.nlargest(_CANDIDATES, held, key=gain)
    order = []
    while candidates:
        best = max(candidates, key=gain)
        candidates.remove(best)
        order.append(best)
        for term in held[best]:
            weights[term] *= _COVERED_WEIGHT
    return order
