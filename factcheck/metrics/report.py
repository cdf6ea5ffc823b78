"""Gather checked records with gold labels, and measure them with bootstrap intervals."""

import json
import math
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from factcheck.metrics import scores
from factcheck.records import Record, Span
from factcheck.stages import read_check
from factcheck.stream.fields import Fields, read_summary
from factcheck.stream.gold import gold_spans, required_label


@dataclass(frozen=True, slots=True)
class Item:
    """All that is kept of a record. `words` counts those in both a flag and a span, and in each."""

    consistent: bool
    flagged: bool
    score: float
    setting: tuple[str, float]
    pair: str | None
    words: tuple[int, int, int] | None


def read_item(record: Record, fields: Fields) -> Item:
    check = read_check(record, fields)
    label = required_label(record)
    words = None
    if record.get("spans") is not None:
        summary = read_summary(record, fields)
        gold = _words_in(summary, gold_spans(record, summary) or [])
        flagged = _words_in(summary, check["flags"])
        # An inconsistent summary with no span marked says nothing about its words.
        if gold or label == "consistent":
            words = (len(flagged & gold), len(flagged), len(gold))
    return Item(
        consistent=label == "consistent",
        flagged=check["verdict"] == "inconsistent",
        score=check["score"],
        setting=(check.get("model", "unknown"), check.get("threshold", math.nan)),
        pair=None if record.get("pair") is None else json.dumps(record["pair"]),
        words=words,
    )


def build_report(items: Sequence[Item], failed: int, resamples: int, seed: int) -> Record:
    """Metrics that the gold labels cannot support are left out."""
    consistent = np.array([item.consistent for item in items], dtype=bool)
    verdicts = (np.array([item.flagged for item in items], dtype=bool), consistent)
    wins = _reranking_wins(items)
    both, flagged, gold = np.array([item.words for item in items if item.words]).reshape(-1, 3).T

    def share(part: NDArray, whole: NDArray) -> float:
        return scores.ratio(part.sum(), whole.sum())

    measures: dict[str, tuple[Callable[..., float], Sequence[NDArray]]] = {
        "balanced_accuracy": (scores.balanced_accuracy, verdicts),
        "false_alarm_rate": (scores.false_alarm_rate, verdicts),
        "miss_rate": (scores.miss_rate, verdicts),
        "macro_f1": (scores.macro_f1, verdicts),
        "auc": (scores.auc, (np.array([item.score for item in items]), consistent)),
        "reranking_accuracy": (share, (wins, np.ones_like(wins))),
        "word_precision": (share, (both, flagged)),
        "word_recall": (share, (both, gold)),
        "word_f1": (scores.f1, (both, flagged, gold)),
    }
    return {
        "records": len(items) + failed,
        "failed": failed,
        "consistent": int(consistent.sum()),
        "inconsistent": int((~consistent).sum()),
        "pairs": len(wins),
        "metrics": {
            name: _with_interval(metric, columns, resamples, seed)
            for name, (metric, columns) in measures.items()
            if not math.isnan(metric(*columns))
        },
        "settings": {
            "models": sorted({item.setting[0] for item in items}),
            "thresholds": sorted({item.setting[1] for item in items}),
            "confidence": 0.95,
            "resamples": resamples,
            "seed": seed,
        },
    }


def _with_interval(
    metric: Callable[..., float], columns: Sequence[NDArray], resamples: int, seed: int
) -> dict[str, Any]:
    rng = np.random.default_rng(seed)
    size = len(columns[0])
    picks = (rng.integers(size, size=size) for _ in range(resamples))
    values = np.array([metric(*(column[pick] for column in columns)) for pick in picks])
    values = values[~np.isnan(values)]
    low, high = (
        np.percentile(values, (2.5, 97.5)).round(4).tolist() if len(values) else (None, None)
    )
    return {"value": round(metric(*columns), 4), "low": low, "high": high}


def _reranking_wins(items: Sequence[Item]) -> NDArray:
    """Per pair, whether the consistent summary scores higher. A tie is a loss."""
    pairs: dict[str, dict[bool, list[float]]] = defaultdict(lambda: {True: [], False: []})
    for item in items:
        if item.pair is not None:
            pairs[item.pair][item.consistent].append(item.score)
    return np.array(
        [min(pair[True]) > max(pair[False]) for pair in pairs.values() if all(pair.values())]
    )


def _words_in(summary: str, spans: Sequence[Span]) -> set[int]:
    """The start of each white-space word that a span touches."""
    touched = np.zeros(len(summary), dtype=bool)
    for span in spans:
        touched[span["start"] : span["end"]] = True
    words = re.finditer(r"\S+", summary)
    return {word.start() for word in words if touched[word.start() : word.end()].any()}
