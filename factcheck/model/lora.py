"""LoRA for training. peft is slow to import, so scoring does without this module."""

from typing import Any

import peft
import torch
from peft.tuners import lora
from torch import Tensor, nn


class _FusedLinear(lora.Linear):
    """peft's own scales and adds in passes of their own, a twentieth of a CPU's step."""

    def forward(self, x: Tensor, *_: Any, **__: Any) -> Tensor:
        stock, low = self.base_layer(x), self.lora_A["default"](x)
        up: Any = self.lora_B["default"]
        return torch.addmm(stock.flatten(0, -2), low.flatten(0, -2), up.weight.T).view(stock.shape)


def with_lora(encoder: Any, rank: int, names: list[str]) -> Any:
    """The encoder frozen, with an adapter of scale 1 on each of the named linear maps."""
    config = peft.LoraConfig(r=rank, lora_alpha=rank, target_modules=names)
    config._register_custom_module({nn.Linear: _FusedLinear})
    return peft.get_peft_model(encoder, config)
