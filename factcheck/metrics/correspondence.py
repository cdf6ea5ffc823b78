"""Table 3 of the paper: which of an article's sentences does a summary sentence come from?"""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise

from factcheck.records import Check, Record
from factcheck.sources import source_sentences
from factcheck.stream.fields import Fields, read_summary

# Sentences that are both chosen and gold, chosen, gold, and in the article.
Counts = tuple[int, int, int, int]


def count_correspondence(
    record: Record, fields: Fields, check: Check
) -> tuple[Counts, Counts] | None:
    """For the check's evidence, and for tf-idf. The gold sentence is `source`, inside `article`."""
    article, sentence = record.get("article"), record.get("source")
    if fields.source != "article" or not isinstance(article, str) or not isinstance(sentence, str):
        return None
    sentences = source_sentences(article)
    words = [_words(sentence.text) for sentence in sentences]
    if not (gold := _holding(_words(sentence), words)):
        return None
    starts = {pointer["start"] for claim in check["sentences"] for pointer in claim["evidence"]}
    chosen = {number for number, one in enumerate(sentences) if one.pointer["start"] in starts}
    nearest = {_nearest_by_tfidf(_words(read_summary(record, fields)), words)}

    def counts(found: set[int]) -> Counts:
        return len(found & gold), len(found), len(gold), len(sentences)

    return counts(chosen), counts(nearest)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def _holding(part: list[str], sentences: Sequence[list[str]]) -> set[int]:
    """The sentences that hold `part` where it first stands, whatever its spacing."""
    texts, wanted = ["".join(words) for words in sentences], "".join(part)
    start = "".join(texts).find(wanted)
    return {
        number
        for number, (first, stop) in enumerate(pairwise(accumulate(map(len, texts), initial=0)))
        if start >= 0 and max(first, start) < min(stop, start + len(wanted))
    }


def _nearest_by_tfidf(claim: list[str], sentences: Sequence[list[str]]) -> int:
    """SumFC's baseline: the highest cosine, with smoothed idf over the article's sentences."""
    holders = Counter(word for words in sentences for word in set(words))

    def vector(words: list[str]) -> dict[str, float]:
        return {
            word: count * (1 + math.log((1 + len(sentences)) / (1 + holders[word])))
            for word, count in Counter(words).items()
        }

    wanted = vector(claim)

    def cosine(number: int) -> float:
        own = vector(sentences[number])
        product = sum(weight * own.get(word, 0) for word, weight in wanted.items())
        return product / (math.hypot(*own.values()) or 1)

    return max(range(len(sentences)), key=cosine)
