"""Corresponding sentences: the source sentence, or pair, with the best ROUGE against a claim."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

Grams = tuple[Counter[str], Counter[tuple[str, str]]]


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
            min(count, sum(grams.get(gram, 0) for grams in offered))
            for gram, count in wanted.items()
        )
        total += shared / max(1, wanted.total() + sum(grams.total() for grams in offered))
    return total


def align(claim: str, sentences: Sequence[Grams]) -> list[int]:
    """The best sentence, and a second if it raises the score. None if no word is shared."""
    wanted = ngrams(claim)
    scores = [rouge(wanted, sentence) for sentence in sentences]
    if not any(scores):
        return []
    best = scores.index(max(scores))
    paired = {
        number: rouge(wanted, sentences[best], sentences[number])
        for number, score in enumerate(scores)
        if score and number != best
    }
    second = max(paired, key=paired.__getitem__, default=None)
    return [best] if second is None or paired[second] <= scores[best] else sorted((best, second))
