"""Corresponding sentences: the source sentence, or pair, with the best ROUGE against a claim."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from factcheck.syntax.vocabulary import FUNCTION_WORDS

Words = list[str]

_LEAST_NEW = 2
_WORD = re.compile(r"\w+")
_WORDS_ONLY = bytes(code if _WORD.match(chr(code)) else 32 for code in range(256))


def words_of(text: str) -> Words:
    text = text.lower()
    # The same words either way, but the table is three times as fast as the pattern.
    if text.isascii():
        return text.encode().translate(_WORDS_ONLY).decode().split()
    return _WORD.findall(text)


def rouge(claim: Words, sentence: Words) -> float:
    """The mean of ROUGE-1 and ROUGE-2 F1."""
    return _Claim(claim).score(sentence)


def align(text: str, sentences: Sequence[Words]) -> list[int]:
    """The best sentence, and its best partner among those that add two of the claim's words.

    F1 alone would nearly always refuse a partner, for its length. Empty if no word is shared.
    """
    claim = _Claim(words_of(text))
    common = list(map(claim.words.distinct.intersection, sentences))
    if not any(common):
        return []
    score, best = 0.0, 0
    for ceiling, number in sorted(claim.ceilings(sentences, common), reverse=True):
        if ceiling < score:
            break
        own = claim.score(sentences[number])
        if own > score or (own == score and number < best):
            score, best = own, number
    lacking = claim.words.distinct - common[best] - FUNCTION_WORDS
    partners = [number for number, own in enumerate(common) if len(lacking & own) >= _LEAST_NEW]
    if len(partners) > 1:
        partners = [max(partners, key=lambda one: claim.score(sentences[best], sentences[one]))]
    return sorted((best, *partners))


class _Claim:
    def __init__(self, words: Words) -> None:
        self.words, self.pairs = _Grams(words), _Grams(list(pairwise(words)))

    def score(self, first: Words, second: Sequence[str] = ()) -> float:
        """Against one sentence, or two together."""
        of_words = self.words.halved_f1([*first, *second])
        return of_words + self.pairs.halved_f1([*pairwise(first), *pairwise(second)])

    def ceilings(
        self, sentences: Sequence[Words], common: list[set[str]]
    ) -> Iterator[tuple[float, int]]:
        """What each sentence scores at most, since it shares fewer pairs than words."""
        size, repeats = self.words.size, self.words.size - len(self.words.distinct)
        for number, own in enumerate(common):
            if own:
                total, shared = size + len(sentences[number]), len(own) + repeats
                yield shared / total + (shared - 1) / (total - 2 or 1), number


class _Grams:
    """Sets do most of the counting, since a claim repeats few of its words."""

    def __init__(self, grams: list[Any]) -> None:
        self.distinct, self.size = set(grams), len(grams)
        counts = Counter(grams) if len(self.distinct) < self.size else {}
        self._repeated = [(gram, count) for gram, count in counts.items() if count > 1]

    def halved_f1(self, offered: list[Any]) -> float:
        common = self.distinct.intersection(offered)
        shared = len(common)
        for gram, count in self._repeated:
            if gram in common:
                shared += min(count, offered.count(gram)) - 1
        return shared / (self.size + len(offered)) if shared else 0.0
