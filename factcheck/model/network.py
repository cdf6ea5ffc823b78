"""The SumPhrase network (section 3.2 of the paper), beside the encoder's entailment head."""

import re
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from factcheck.model.encoder import Encoder
from factcheck.model.settings import Settings

_CORRESPONDENCE_WIDTH = 128


class Batch(NamedTuple):
    """The masks are boolean, and say which tokens belong to each span."""

    tokens: dict[str, Tensor]  # each (batch, length)
    phrase_masks: Tensor  # (batch, phrases, length)
    link_ends: Tensor  # (batch, links, 2): the head's phrase and the dependent's
    evidence_masks: Tensor  # (batch, source sentences, length)


class Logits(NamedTuple):
    phrases: Tensor  # (batch, phrases): of being consistent
    links: Tensor  # (batch, links): of being consistent
    evidence: Tensor  # (batch, source sentences): of being a corresponding sentence
    entailment: Tensor  # (batch, 3): entailment, neutral, contradiction

    @property
    def sentence(self) -> Tensor:
        """(batch,): of the whole claim being consistent."""
        return self.entailment[:, 0] - self.entailment[:, 1:].logsumexp(-1)


class Heads(nn.Module):
    def __init__(self, width: int, attends: bool) -> None:
        super().__init__()
        self.span_scorer = nn.Linear(width, 1) if attends else None
        self.phrase = nn.Sequential(nn.Linear(width, width), nn.GELU())
        self.link = nn.Sequential(nn.Linear(2 * width, width), nn.GELU())
        self.classifier = nn.Linear(width, 1)
        self.correspondence = nn.Sequential(
            nn.Linear(2 * width, _CORRESPONDENCE_WIDTH),
            nn.GELU(),
            nn.Linear(_CORRESPONDENCE_WIDTH, 1),
        )

    def forward(self, states: Tensor, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
        """Equations 3, 4 and 5, from states of (batch, length, width)."""
        phrases = self._pool(states, batch.phrase_masks)
        rows = torch.arange(len(states), device=states.device)[:, None, None]
        pairs = phrases[rows, batch.link_ends].flatten(2)
        sentences = self._pool(states, batch.evidence_masks)
        with_claim = torch.cat((sentences, states[:, :1].expand_as(sentences)), -1)
        return (
            self.classifier(self.phrase(phrases)).squeeze(-1),
            self.classifier(self.link(pairs)).squeeze(-1),
            self.correspondence(with_claim).squeeze(-1),
        )

    def _pool(self, states: Tensor, masks: Tensor) -> Tensor:
        """Span attention, or with equal scores the average: (batch, spans, width)."""
        scores = self.span_scorer(states).mT if self.span_scorer else 0.0
        return torch.where(masks, scores, -1e4).softmax(-1) @ states


class SumPhrase(nn.Module):
    def __init__(self, encoder: Encoder, settings: Settings) -> None:
        super().__init__()
        self.classes = encoder.classes
        self.encoder: Any = encoder.model
        self.heads = Heads(encoder.config["hidden_size"], settings.pooling == "attention")
        self._settings, self._untrained = settings, encoder.untrained

    def add_adapter(self) -> None:
        """For training: freeze the encoder, and give it LoRA."""
        from factcheck.model.lora import with_lora

        untrained = [self.encoder.get_parameter(name) for name in self._untrained]
        self.encoder = with_lora(self.encoder, self._settings.lora_rank, self._adapted())
        for weights in untrained:
            weights.requires_grad_()

    def merge_adapter(self, saved: dict[str, Tensor]) -> dict[str, Tensor]:
        """For scoring: fold LoRA into the encoder's weights. Returns what else is in `saved`."""
        rest = {name.replace("base_model.model.", ""): value for name, value in saved.items()}
        for name in self._adapted():
            down, up = (rest.pop(f"encoder.{name}.lora_{part}.default.weight") for part in "AB")
            stock = self.encoder.get_submodule(name).weight.data
            stock.addmm_(up.to(stock), down.to(stock))
        for name, weights in self.encoder.named_parameters():
            weights.requires_grad = name in self._untrained
        return rest

    def _adapted(self) -> list[str]:
        """Every linear map of the top layers. Those below need no backward pass."""
        layer_of = {
            name: int(found[1])
            for name, module in self.encoder.named_modules()
            if isinstance(module, nn.Linear) and (found := re.search(r"\.(\d+)\.", name))
        }
        lowest = max(layer_of.values()) + 1 - self._settings.lora_layers
        return [name for name, layer in layer_of.items() if layer >= lowest]

    def forward(self, batch: Batch) -> Logits:
        output = self.encoder(**batch.tokens, output_hidden_states=True)
        with torch.autocast(output.logits.device.type, enabled=False):
            phrases, links, evidence = self.heads(output.hidden_states[-1].float(), batch)
        return Logits(phrases, links, evidence, output.logits.float()[:, self.classes])

    def trained_weights(self) -> dict[str, nn.Parameter]:
        return {name: weights for name, weights in self.named_parameters() if weights.requires_grad}
