"""Linear maps in 8-bit integers, which a CPU multiplies twice as fast as bfloat16.

A few large values would leave the rest of a row no precision. So inputs and weights are both
rotated first, which spreads those values out and leaves the product as it is (as in QuaRot,
Ashkboos et al. 2024). Each token has its own scale, so its result does not depend on its batch.
"""

import math
from functools import cache
from typing import Any

import torch
from torch import Tensor, nn

from factcheck.model.deberta import Deberta
from factcheck.model.runtime import Runtime

_ROTATED_TOGETHER = 32
_LARGEST = 127
# The kernels take unsigned inputs.
_ZERO = 128
# A float32 this large has no fraction. Adding it rounds, and leaves the integer in the lowest byte.
_ROUNDER = 2.0**23 + _ZERO


class _Product:
    """States times a fixed matrix, by the operations that torch's own compiler uses."""

    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        # Each rotation also stretches its rows, by the root of this.
        unsigned, scales = _quantized_rows(weight.float() / _block_size(weight))
        signed = unsigned.bitwise_xor_(_ZERO).view(torch.int8)
        zeros = torch.zeros(len(weight), dtype=torch.long)
        self._weight = torch.ops.onednn.qlinear_prepack(signed, None), scales.flatten(), zeros
        self._bias = bias

    def __call__(self, states: Tensor) -> Tensor:
        rows, scales = _quantized_rows(states)
        products = torch.ops.onednn.qlinear_pointwise(
            rows, 1.0, _ZERO, *self._weight, None, 1.0, 0, states.dtype, "none", [], ""
        )
        return torch.addcmul(self._bias, products, scales.to(states.dtype), out=products)


class _WithGradient(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, states: Tensor, forth: _Product, back: _Product) -> Tensor:
        context.back = back
        return forth(states)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None, None]:
        return context.back(*gradients), None, None


class _QuantizedLinear(nn.Module):
    """Its own weights never train, but if it `passes_gradients` those before it can."""

    def __init__(self, linear: nn.Linear, passes_gradients: bool) -> None:
        super().__init__()
        weight = linear.weight.data
        self._forth = _Product(weight, linear.bias.data)
        self._back = (
            _Product(weight.T, weight.new_zeros(weight.shape[1])) if passes_gradients else None
        )

    def forward(self, states: Tensor) -> Tensor:
        if states.requires_grad:
            return _WithGradient.apply(states, self._forth, self._back)
        return self._forth(states)


def speed_up(model: nn.Module, runtime: Runtime) -> None:
    """Ready the weights that do not train. Call it once the model is on its device.

    Only our DeBERTa is quantized. Rounding magnifies the least difference between two batches,
    and other encoders have some.
    """
    if not isinstance(model, Deberta):
        return
    model.freeze()
    if not runtime.has_int8:
        return
    trains = False
    for layer in model.deberta.encoder.layer:
        trains |= any(weights.requires_grad for weights in layer.parameters())
        for name, part in list(layer.named_modules()):
            if isinstance(part, nn.Linear) and not part.weight.requires_grad:
                layer.set_submodule(name, _QuantizedLinear(part, passes_gradients=trains))


def _quantized_rows(rows: Tensor) -> tuple[Tensor, Tensor]:
    """Rotated rows as integers, and what one is worth in each: (rows, width), (rows, 1)."""
    size = _block_size(rows)
    blocks, rotation = rows.contiguous().view(-1, size), _hadamard(size, rows.dtype)
    rotated = torch.ops.mkldnn._linear_pointwise(blocks, rotation, None, "none", [], "")
    rotated = rotated.view(rows.shape).float()
    largest = torch.maximum(rotated.amax(1, keepdim=True), -rotated.amin(1, keepdim=True))
    scales = largest.clamp_(min=1e-12).div_(_LARGEST)
    rotated.mul_(scales.reciprocal()).add_(_ROUNDER)
    return rotated.view(torch.int32).to(torch.uint8), scales


def _block_size(rows: Tensor) -> int:
    return math.gcd(rows.shape[1], _ROTATED_TOGETHER)


@cache
def _hadamard(size: int, dtype: torch.dtype) -> Tensor:
    if size == 1:
        return torch.ones(1, 1, dtype=dtype)
    return torch.kron(torch.tensor([[1, 1], [1, -1]], dtype=dtype), _hadamard(size // 2, dtype))
