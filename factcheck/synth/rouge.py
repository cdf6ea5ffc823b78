"""Corresponding sentences: the source sentence, or pair, with the best ROUGE against a claim."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from factcheck.syntax.vocabulary import FUNCTION_WORDS

Grams = tuple[Counter[str], Counter[tuple[str, str]]]

_LEAST_NEW_WORDS = 2


def ngrams(text: str) -> Grams:
    words = re.findall(r"\w+", text.lower())
    return Counter(words), Counter(pairwise(words))


def rouge(claim: Grams, *sentences: Grams) -> float:
    """The mean of ROUGE-1 and ROUGE-2 F1 between a claim and the sentences together."""
    total = 0.0
    for size in (0, 1):
        wanted: Counter = claim[size]
        offered: list[Counter] = [sentence[size] for sentence in sentences]
        shared = sum(
            min(wanted[gram], sum(grams[gram] for grams in offered))
            for gram in set().union(*(wanted.keys() & grams.keys() for grams in offered))
        )
        total += shared / max(1, wanted.total() + sum(grams.total() for grams in offered))
    return total


def align(claim: str, sentences: Sequence[Grams]) -> list[int]:
    """The best sentence, and its best partner among those that add two of the claim's words.

    F1 alone would nearly always refuse a partner, for its length. Empty if no word is shared.
    """
    wanted = ngrams(claim)
    scores = [rouge(wanted, sentence) for sentence in sentences]
    if not any(scores):
        return []
    best = scores.index(max(scores))
    lacking = wanted[0].keys() - sentences[best][0].keys() - FUNCTION_WORDS
    paired = {
        number: rouge(wanted, sentences[best], sentence)
        for number, sentence in enumerate(sentences)
        if len(lacking & sentence[0].keys()) >= _LEAST_NEW_WORDS
    }
    return sorted((best, max(paired, key=paired.__getitem__))) if paired else [best]
