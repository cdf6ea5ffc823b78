"""DeBERTa's attention, over texts that are laid end to end.

transformers' class spends half its time on relative positions. This one scores only the distances
that occur, and reads them off as a view.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

_HEADS_AT_ONCE, _SHORT = 4, 200


class Block(NamedTuple):
    """Neighbouring texts that are padded to one length."""

    texts: int
    length: int
    padding: Tensor  # (texts, 1, as many last tokens as may be padding)
    distances: Tensor  # (2, 2 * length): position rows for a key and a query, from 1 - length


class Attention(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.query_proj, self.key_proj, self.value_proj = (nn.Linear(width, width) for _ in "qkv")
        self.heads, self.scale = heads, (3 * width / heads) ** -0.5
        self.fused: nn.Module | None = None
        # The projected positions, while the weights that make them stay as they are.
        self.tables: Tensor | None = None

    def freeze(self, positions: Tensor) -> None:
        """Project the positions once, and let one map take the place of three."""
        self.tables = self.project(positions)
        maps = [self._modules.pop(f"{name}_proj") for name in ("query", "key", "value")]
        self.fused = nn.Linear(positions.shape[1], 3 * positions.shape[1], device="meta")
        for name in ("weight", "bias"):
            joined = torch.cat([getattr(one, name) for one in maps])
            setattr(self.fused, name, nn.Parameter(joined, requires_grad=False))

    def forward(self, hidden: Tensor, blocks: list[Block], positions: Tensor) -> Tensor:
        """hidden: (tokens, width)."""
        tables = self.project(positions) if self.tables is None else self.tables
        if self.fused:
            projected = self.fused(hidden)
        else:
            maps = (self.query_proj, self.key_proj, self.value_proj)
            projected = torch.cat([one(hidden) for one in maps], 1)
        parts = projected.split([block.texts * block.length for block in blocks])
        return torch.cat([self._within(*pair, tables) for pair in zip(blocks, parts, strict=True)])

    def _within(self, block: Block, projected: Tensor, tables: Tensor) -> Tensor:
        by_head = projected.view(block.texts, block.length, 3, self.heads, -1).permute(
            2, 3, 0, 1, 4
        )
        states = by_head.contiguous()
        rows = (
            table.index_select(1, at) for table, at in zip(tables, block.distances, strict=True)
        )
        # On a CPU, the scores of all heads at once would spill out of the cache.
        heads = _HEADS_AT_ONCE if states.is_cpu and block.length > _SHORT else self.heads
        groups = zip(*(part.split(heads) for part in (*states, *rows)), strict=True)
        contexts = [self._attend(block.padding, *group).permute(1, 2, 0, 3) for group in groups]
        return torch.cat(contexts, 2).flatten(2).flatten(0, 1)

    def _attend(self, padding: Tensor, *parts: Tensor) -> Tensor:
        """The first three parts are (heads, texts, length, head width), as is the result."""
        query, key, value, to_keys, to_queries = parts
        scores = torch.baddbmm(
            _diagonals(key, to_queries).mT, query.flatten(0, 1), key.flatten(0, 1).mT
        )
        scores = scores.float().add_(_diagonals(query, to_keys).float()).mul_(self.scale)
        # Detached, or the backward pass would copy all the scores. Padding gets no gradient anyway.
        last = scores.detach()[..., -padding.shape[-1] :]
        last.unflatten(0, query.shape[:2]).masked_fill_(padding, -1e4)
        return (scores.softmax(-1).to(value.dtype) @ value.flatten(0, 1)).view(value.shape)

    def project(self, positions: Tensor) -> Tensor:
        """As keys and as queries: (2, heads, positions, head width)."""
        both = torch.stack((self.key_proj(positions), self.query_proj(positions)))
        return both.unflatten(-1, (self.heads, -1)).transpose(1, 2).contiguous()


def _diagonals(states: Tensor, positions: Tensor) -> Tensor:
    """(heads * texts, length, length), where [:, i, j] is i's score for the distance j - i."""
    heads, texts, length, _ = states.shape
    scores = states.flatten(1, 2) @ positions.mT
    strides = (2 * length * length, 2 * length - 1, 1)
    return scores.as_strided((heads * texts, length, length), strides, length - 1)
