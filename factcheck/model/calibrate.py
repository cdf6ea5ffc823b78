"""Judge a network on dev sets, and fit its probabilities and threshold there."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch

from factcheck.metrics.scores import auc
from factcheck.model.reader import CERTAIN_LOGIT, Reader
from factcheck.model.settings import Calibration, copying
from factcheck.records import Texts
from factcheck.stream.batching import BATCH_LINES

# Keeps the fit finite on a dev set that the model separates perfectly.
_SHRINKAGE = 1e-3
# Balanced accuracy is jagged on a few hundred records, so verdicts this near a cut count in part.
_SOFTNESS = 0.25


@dataclass(frozen=True)
class DevSet:
    name: str
    texts: list[Texts]
    consistent: list[bool]


@dataclass(frozen=True)
class DevScores:
    """Per summary: the logit of its worst claim, and how much it copies."""

    logits: list[float]
    copying: list[float]
    consistent: list[bool]

    @property
    def auc(self) -> float:
        return auc(np.array(self.logits), np.array(self.consistent))


def score_dev_set(reader: Reader, dev: DevSet) -> DevScores:
    logits, copied = [], []
    for first in range(0, len(dev.texts), BATCH_LINES):
        for readings in reader.read(dev.texts[first : first + BATCH_LINES]):
            logits.append(min((reading.logit for reading in readings), default=CERTAIN_LOGIT))
            copied.append(copying([reading.look.cover for reading in readings]))
    return DevScores(logits, copied, dev.consistent)


def calibrate(sets: Sequence[DevScores], plain: bool) -> Calibration:
    """Logistic regression, then the threshold with the best mean balanced accuracy.

    Each class of each set weighs the same, so that copying cannot stand in for a set's error rate.
    The pooled rate is put back into the bias. A `plain` fit leaves copying out.
    """
    logits = torch.tensor([logit for scores in sets for logit in scores.logits])
    copied = torch.tensor([0.0 if plain else share for scores in sets for share in scores.copying])
    gold = torch.tensor([float(label) for scores in sets for label in scores.consistent])
    weights = torch.cat([_class_weights(scores.consistent) for scores in sets]) / len(sets)

    features = torch.stack((logits, copied, torch.ones_like(logits)), 1)
    coefficients = _logistic_regression(features, gold, weights)
    # A model too weak to rank must not be turned upside down.
    coefficients[0].clamp_(min=0.05)
    coefficients[2] += gold.mean().logit()
    scale, strictness, bias = (round(value, 4) for value in coefficients.tolist())

    cuts = torch.linspace(-4, 4, 161)
    margins = (features @ coefficients - cuts[:, None]) * (2 * gold - 1)
    best = cuts[((margins / _SOFTNESS).sigmoid() @ weights).argmax()]
    return Calibration(scale, strictness, bias, threshold=round(best.sigmoid().item(), 3))


def _class_weights(consistent: list[bool]) -> torch.Tensor:
    good = sum(consistent)
    return torch.tensor([0.5 / (good if label else len(consistent) - good) for label in consistent])


def _logistic_regression(
    features: torch.Tensor, gold: torch.Tensor, weights: torch.Tensor
) -> torch.Tensor:
    coefficients = torch.zeros(features.shape[1], requires_grad=True)
    optimizer = torch.optim.LBFGS([coefficients], max_iter=100, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        value = torch.nn.functional.binary_cross_entropy_with_logits(
            features @ coefficients, gold, weights, reduction="sum"
        )
        value = value + _SHRINKAGE * coefficients.square().sum()
        value.backward()
        return value

    optimizer.step(loss)
    return coefficients.detach()
