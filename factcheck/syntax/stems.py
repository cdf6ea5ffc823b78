"""Crude stems, to tell whether two texts use the same words."""

import re
from functools import lru_cache

from factcheck.syntax.vocabulary import FUNCTION_WORDS

_WORD = re.compile(r"\d+|[^\W\d_]+")
_SUFFIX = re.compile(r"(?<=\w{3})(?:ing|ed|es|s|e|ly)$")


def stems(text: str) -> list[str]:
    return [_stem(word) for word in _WORD.findall(text.lower())]


def content_stems(text: str) -> set[str]:
    return {_stem(word) for word in _WORD.findall(text.lower()) if word not in FUNCTION_WORDS}


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    return word if word.isdigit() else _SUFFIX.sub("", word)[:6]
