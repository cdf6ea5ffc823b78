"""Mistake recall and precision, by the rule of the 2021 accuracy shared task."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from factcheck.records import Flag, Span
from factcheck.tables.tokens import WORDED_COUNTS, tokenize, with_number_words


def count_mistakes(summary: str, gold: Sequence[Any], flags: Sequence[Flag]) -> Counter:
    """Counts of (what, type). The type is "" for all, and also a gold span's own `type`.

    Gold mistakes are taken left to right. Each uses up the first free flag that shares a word.
    """
    counts = Counter({("flags", ""): len(flags)})
    free = [(flag, words_in(summary, [flag])) for flag in flags]
    for mistake in sorted(gold, key=lambda span: span["start"]):
        words = words_in(summary, [mistake])
        match = next((entry for entry in free if entry[1] & words), None)
        seen = ["gold"]
        if match:
            free.remove(match)
            seen.append("matched")
            if "correction" in match[0] and mistake.get("correction"):
                agree = _plain(match[0]["correction"]) == _plain(mistake["correction"])
                seen += ["offered", "agreed"] if agree else ["offered"]
        counts.update(
            (what, kind) for what in seen for kind in {"", str(mistake.get("type") or "")}
        )
    return counts


def words_in(summary: str, spans: Sequence[Span]) -> set[int]:
    """The start of each white-space word that a span touches."""
    touched = np.zeros(len(summary), dtype=bool)
    for span in spans:
        touched[span["start"] : span["end"]] = True
    words = re.finditer(r"\S+", summary)
    return {word.start() for word in words if touched[word.start() : word.end()].any()}


def _plain(correction: Any) -> list[str]:
    """So that "four" agrees with "4"."""
    tokens = with_number_words(tokenize(str(correction)))
    return [WORDED_COUNTS.get(token.form, token.form) for token in tokens]
