"""How a model is trained, and how its outputs become probabilities. No torch here."""

import math
from dataclasses import dataclass

DEFAULT_ENCODER = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
# Past this many sentences, length earns a summary no more allowance: a clear error always shows.
_LONGEST_ALLOWANCE = 8


@dataclass(frozen=True)
class Settings:
    """A `lora_rank` of 0 is full fine-tuning. A `sentence_weight` of 0 leaves equation 6 as is."""

    encoder: str = DEFAULT_ENCODER
    lora_rank: int = 16
    lora_layers: int = 8
    epochs: int = 1
    batch_size: int = 16
    learning_rate: float = 3e-4
    alpha: float = 0.5
    sentence_weight: float = 1.0
    seed: int = 0


@dataclass(frozen=True)
class Calibration:
    """Maps a sentence's raw logit to the probability of being consistent."""

    scale: float = 1.0
    length: float = 0.0
    bias: float = 0.0
    threshold: float = 0.5

    def probability(self, logit: float, sentences: int) -> float:
        return sigmoid(self.scale * logit + self.length * length_feature(sentences) + self.bias)


def length_feature(sentences: int) -> float:
    """The worst of many sound sentences looks worse than the worst of a few."""
    return math.log(min(max(sentences, 1), _LONGEST_ALLOWANCE))


def sigmoid(logit: float) -> float:
    return (1 + math.tanh(logit / 2)) / 2
