"""DeBERTa's attention with less work: the same result in about two thirds of the time.

The stock layer scores every token against all 512 relative positions, copies those for each row
of the batch, and gathers from the result. This one scores only the distances that occur, and
reads them off as a view.
"""

from typing import Any

import torch
from torch import Tensor, nn


class FastAttention(nn.Module):
    """Takes over the projections of a `DisentangledSelfAttention`, under the same names."""

    def __init__(self, stock: Any) -> None:
        super().__init__()
        self.query_proj = stock.query_proj
        self.key_proj = stock.key_proj
        self.value_proj = stock.value_proj
        self.heads: int = stock.num_attention_heads
        self.span: int = stock.pos_ebd_size
        self.scale: float = (3 * stock.attention_head_size) ** -0.5

    def forward(
        self,
        hidden: Tensor,
        mask: Tensor,
        *_: Any,
        relative_pos: Tensor,
        rel_embeddings: Tensor,
        **__: Any,
    ) -> tuple[Tensor, None]:
        """hidden: (batch, length, width); mask: (batch, 1, length, length)."""
        batch, length, _width = hidden.shape
        query = self._by_head(self.query_proj(hidden)) * self.scale
        key = self._by_head(self.key_proj(hidden))
        value = self._by_head(self.value_proj(hidden))

        # The bucket of each distance from -(length - 1) to length - 1, and one to fill the row.
        ahead, behind = relative_pos[0, 0], relative_pos[0, :, 0]
        rising = torch.cat((ahead.flip(0), behind[1:], behind[:1]))
        to_keys = self._positions(self.key_proj, rel_embeddings, -rising)
        to_queries = self._positions(self.query_proj, rel_embeddings, rising) * self.scale

        scores = query @ key.mT
        scores += _diagonals(query, to_keys)
        scores += _diagonals(key, to_queries).mT.contiguous()
        scores += ((mask[:, 0, :1] == 0) * -1e4).to(scores.dtype)
        context = scores.softmax(-1) @ value
        return context.permute(1, 2, 0, 3).reshape(batch, length, -1), None

    def _by_head(self, states: Tensor) -> Tensor:
        """(batch, length, width) to (heads, batch, length, head width)."""
        return states.unflatten(-1, (self.heads, -1)).permute(2, 0, 1, 3).contiguous()

    def _positions(self, projection: nn.Module, embeddings: Tensor, buckets: Tensor) -> Tensor:
        """(heads, head width, distances)."""
        rows = embeddings[(buckets + self.span).clamp(0, 2 * self.span - 1)]
        return projection(rows).unflatten(-1, (self.heads, -1)).permute(1, 2, 0)


def _diagonals(states: Tensor, positions: Tensor) -> Tensor:
    """Element [..., i, j] is token i's score for the distance j - i."""
    heads, batch, length, _ = states.shape
    scores = (states.flatten(1, 2) @ positions).view(heads, batch, -1)
    shifted = scores[..., length - 1 : length - 1 + length * (2 * length - 1)]
    return shifted.view(heads, batch, length, 2 * length - 1)[..., :length]


def speed_up(model: Any) -> None:
    """Use FastAttention if `model` is a DeBERTa of the v3 design. Others stay as they are."""
    config = model.config
    if (
        config.model_type == "deberta-v2"
        and config.relative_attention
        and getattr(config, "share_att_key", False)
        and set(config.pos_att_type or ()) == {"c2p", "p2c"}
    ):
        for layer in model.base_model.encoder.layer:
            layer.attention.self = FastAttention(layer.attention.self)
