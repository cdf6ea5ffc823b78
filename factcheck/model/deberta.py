"""DeBERTa v3 with an entailment head, under the parameter names of its checkpoints.

It gives the result of transformers' class, which takes longer to import than a hundred sentences
take to check.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu

from factcheck.model.disentangled import Attention, Block

Config = dict[str, Any]

_V3_DESIGN = {
    **{"model_type": "deberta-v2", "relative_attention": True, "share_att_key": True},
    **{"position_biased_input": False, "norm_rel_ebd": "layer_norm", "type_vocab_size": 0},
    **{"hidden_act": "gelu", "pooler_hidden_act": "gelu", "pos_att_type": ["p2c", "c2p"]},
    **{"max_relative_positions": -1, "conv_kernel_size": None, "embedding_size": None},
}
# Each new shape makes the CPU backend build new kernels.
LENGTH_STEP = 4


class Output(NamedTuple):
    logits: Tensor  # (batch, classes)
    hidden_states: list[Tensor]  # only the last layer's (batch, length, width)


def is_v3(config: Config) -> bool:
    return all(config.get(name) == value for name, value in _V3_DESIGN.items())


def padded_length(length: int, step: int = LENGTH_STEP) -> int:
    return -(-length // step) * step


class Deberta(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        width, self.buckets = config["hidden_size"], config["position_buckets"]
        self.farthest = config["max_position_embeddings"]
        self.deberta: Any = _parts(
            embeddings=_parts(
                word_embeddings=_table(config["vocab_size"], width), LayerNorm=_norm(config)
            ),
            encoder=_parts(
                layer=nn.ModuleList(_Layer(config) for _ in range(config["num_hidden_layers"])),
                rel_embeddings=_table(2 * self.buckets, width),
                LayerNorm=_norm(config),
            ),
        )
        self.pooler: Any = _parts(dense=nn.Linear(width, width))
        self.classifier = nn.Linear(width, len(config["id2label"]))

    def forward(self, input_ids: Tensor, attention_mask: Tensor, **_: Any) -> Output:
        """Padding must come last."""
        embeddings = self.deberta.embeddings
        blocks, kept = self._lay_out(attention_mask)
        words = embeddings.word_embeddings(input_ids[kept]).to(embeddings.LayerNorm.weight.dtype)
        hidden, positions = embeddings.LayerNorm(words), self._positions()
        for layer in self.deberta.encoder.layer:
            hidden = layer(hidden, blocks, positions)
        states = hidden.new_zeros(*kept.shape, hidden.shape[1]).index_put_((kept,), hidden)
        return Output(self.classifier(gelu(self.pooler.dense(states[:, 0]))), [states])

    @torch.no_grad()
    def freeze(self) -> None:
        """In layers that do not train, do once what does not depend on the text."""
        positions = self._positions()
        for layer in self.deberta.encoder.layer:
            if not any(weights.requires_grad for weights in layer.parameters()):
                layer.attention.self.freeze(positions)

    @contextmanager
    def positions_once(self, precision: torch.autocast) -> Iterator[list[tuple[Tensor, Tensor]]]:
        """For one step of training: each layer's projected positions, and their stand-in.

        Every pass reads the stand-in, whose gradient the caller must pass on.
        """
        parts = [layer.attention.self for layer in self.deberta.encoder.layer]
        with precision:
            positions = self._positions()
            made = {part: part.project(positions) for part in parts if part.tables is None}
        for part, tables in made.items():
            part.tables = tables.detach().requires_grad_()
        try:
            yield [(tables, part.tables) for part, tables in made.items()]
        finally:
            for part in made:
                part.tables = None

    def _positions(self) -> Tensor:
        encoder = self.deberta.encoder
        return encoder.LayerNorm(encoder.rel_embeddings.weight)

    def _lay_out(self, mask: Tensor) -> tuple[list[Block], Tensor]:
        """The blocks, and which of the batch's tokens are in them.

        On a CPU, a text's own length decides its padding. Its sums then run in the same order in
        any batch, and give the same bits.
        """
        longest, step = mask.shape[1], LENGTH_STEP if mask.is_cpu else mask.shape[1]
        lengths = [min(longest, padded_length(own, step)) for own in mask.sum(1).tolist()]
        blocks, first = [], 0
        for length, run in groupby(lengths):
            texts = len(list(run))
            padding = mask[first : first + texts, None, :length][..., -step:] == 0
            blocks.append(Block(texts, length, padding, self._distances(length).to(mask.device)))
            first += texts
        return blocks, (torch.arange(longest) < torch.tensor(lengths)[:, None]).to(mask.device)

    def _distances(self, length: int) -> Tensor:
        """The position rows for a key and for a query, at each distance from 1 - length."""
        distance, near = torch.arange(1 - length, length + 1), self.buckets // 2
        reach = math.log((self.farthest - 1) / near)
        far = ((distance.abs().clamp(min=near) / near).log() / reach * (near - 1)).ceil() + near
        bucket = torch.where(distance.abs() <= near, distance, far.long() * distance.sign())
        return (torch.stack((-bucket, bucket)) + self.buckets).clamp(0, 2 * self.buckets - 1)


class _Layer(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        width, inner = config["hidden_size"], config["intermediate_size"]
        self.attention: Any = _parts(
            self=Attention(width, config["num_attention_heads"]),
            output=_parts(dense=nn.Linear(width, width), LayerNorm=_norm(config)),
        )
        self.intermediate: Any = _parts(dense=nn.Linear(width, inner))
        self.output: Any = _parts(dense=nn.Linear(inner, width), LayerNorm=_norm(config))

    def forward(self, hidden: Tensor, blocks: list[Block], positions: Tensor) -> Tensor:
        mixer, context = self.attention.output, self.attention.self(hidden, blocks, positions)
        hidden = mixer.LayerNorm(mixer.dense(context) + hidden)
        inner = self.intermediate.dense(hidden)
        inner = gelu(inner) if inner.requires_grad else torch.ops.aten.gelu_(inner)
        return self.output.LayerNorm(self.output.dense(inner) + hidden)


def _parts(**modules: nn.Module) -> nn.Module:
    return nn.ModuleDict(modules)


def _table(rows: int, width: int) -> nn.Embedding:
    # Random values on the meta device would import torch's compiler.
    return nn.Embedding.from_pretrained(torch.empty(rows, width), freeze=False)


def _norm(config: Config) -> nn.LayerNorm:
    return nn.LayerNorm(config["hidden_size"], config["layer_norm_eps"])
