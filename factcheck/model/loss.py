"""Equation 6, plus a loss on the claim as a whole."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from factcheck.model.inputs import padded
from factcheck.model.network import Logits
from factcheck.model.settings import Settings
from factcheck.model.targets import UNKNOWN, Targets

_PADDING = UNKNOWN - 1


def total_loss(
    logits: Logits, targets: Sequence[Targets], batch: Sequence[Targets], settings: Settings
) -> Tensor:
    """The share that `targets` have in the loss of the whole `batch`, however that is divided."""
    known = Targets(*(np.concatenate(rows) != UNKNOWN for rows in zip(*batch, strict=True)))
    # A model of arcs has no targets for most phrases.
    sizes = (logits.phrases.shape[1], 0, 0, 0, 0)
    phrases, links, evidence, sentence, contradicted = (
        padded(rows, _PADDING, size).to(logits.phrases.device)
        for rows, size in zip(zip(*targets, strict=True), sizes, strict=True)
    )
    loss = (
        _share(logits.phrases, phrases, known.phrases)
        + _share(logits.links, links, known.links)
        + settings.alpha * _share(logits.evidence, evidence, known.evidence)
    )
    if not settings.sentence_weight:
        return loss

    # A wrong claim has a wrong unit, even where nobody marked which.
    is_padding = torch.cat((phrases, links), 1) == _PADDING
    units = torch.cat((logits.phrases, logits.links), 1).masked_fill(is_padding, torch.inf)
    contradiction = logits.entailment[:, 2:] - logits.entailment[:, 1:2]
    return loss + settings.sentence_weight * (
        _share(logits.sentence[:, None], sentence, known.sentence)
        + _share(units.amin(1, keepdim=True), sentence, known.sentence) / 2
        + _share(contradiction, contradicted, known.contradicted) / 4
    )


def _share(logits: Tensor, targets: Tensor, known_in_batch: NDArray) -> Tensor:
    known = (targets >= 0).float()
    total = binary_cross_entropy_with_logits(logits, targets * known, known, reduction="sum")
    return total / max(1, int(known_in_batch.sum()))
