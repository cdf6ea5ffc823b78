"""Equation 6, plus a loss on the claim as a whole."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from factcheck.model.inputs import Look, padded
from factcheck.model.network import Logits
from factcheck.model.settings import Settings
from factcheck.records import KINDS

_UNLABELED = -1.0
_TARGETS: dict[str | None, float] = {"consistent": 1.0, "inconsistent": 0.0}
_KIND_TARGETS: dict[str | None, float] = dict(zip(KINDS, (1.0, 0.0), strict=True))


def total_loss(logits: Logits, looks: Sequence[Look], settings: Settings) -> Tensor:
    def targets(rows: Sequence[Sequence[float]], size: int = 0) -> Tensor:
        arrays = [np.array(row, dtype=np.float32) for row in rows]
        return padded(arrays, _UNLABELED, size).to(logits.phrases.device)

    def target(label: str | None) -> float:
        return _TARGETS.get(label, _UNLABELED)

    claims = [look.claim for look in looks]
    judged, most = (
        [claim.judged_phrases(settings.units) for claim in claims],
        logits.phrases.shape[1],
    )
    phrases = targets([[target(phrase["label"]) for phrase in own] for own in judged], most)
    links = targets([[target(link["label"]) for link in claim.links] for claim in claims])
    corresponding = targets(
        [
            [sentence.pointer in look.claim.grouping["corresponding"] for sentence in look.evidence]
            for look in looks
        ]
    )
    loss = (
        _mean_loss(logits.phrases, phrases)
        + _mean_loss(logits.links, links)
        + settings.alpha * _mean_loss(logits.evidence, corresponding)
    )
    if not settings.sentence_weight:
        return loss

    sentence = targets([[target(claim.grouping["label"]) for claim in claims]])[0]
    kind = targets(
        [[_KIND_TARGETS.get(claim.grouping.get("kind"), _UNLABELED) for claim in claims]]
    )
    # A wrong claim has a wrong unit, even where nobody marked which.
    real = targets([[1] * len(own) for own in judged], most) > 0
    real_links = targets([[1] * len(claim.links) for claim in claims]) > 0
    units = torch.cat((logits.phrases, logits.links), 1)
    worst = units.masked_fill(~torch.cat((real, real_links), 1), torch.inf).amin(1)
    contradiction = logits.entailment[:, 2] - logits.entailment[:, 1]
    return loss + settings.sentence_weight * (
        _mean_loss(logits.sentence, sentence)
        + _mean_loss(worst, sentence) / 2
        + _mean_loss(contradiction, kind[0]) / 4
    )


def _mean_loss(logits: Tensor, targets: Tensor) -> Tensor:
    known = targets != _UNLABELED
    total = binary_cross_entropy_with_logits(logits[known], targets[known], reduction="sum")
    return total / known.sum().clamp(min=1)
