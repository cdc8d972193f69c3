"""Low-rank adapters (LoRA, Hu et al. 2022).

peft computes the same, but its separate sums and casts take a third of a training step on a CPU.
"""

from typing import Any

import torch
from torch import Tensor, nn

from spellgcn.model.int8 import Int8Matrix


class AdaptedLinear(nn.Module):
    """Compute x·(W + BA)ᵀ + b, in which W and b are frozen and B starts at zero."""

    def __init__(self, base: nn.Linear, rank: int) -> None:
        super().__init__()
        self.weight, self.bias = base.weight, base.bias
        self.lora_A = nn.Linear(base.in_features, rank, bias=False)
        self.lora_B = nn.Linear(rank, base.out_features, bias=False)
        nn.init.zeros_(self.lora_B.weight)
        self.rounded: Int8Matrix | None = None
        """If set, it stands for W in the backward pass."""

    def forward(self, states: Tensor) -> Tensor:
        device = states.device.type
        dtype = torch.get_autocast_dtype(device) if torch.is_autocast_enabled(device) else self.weight.dtype
        operands = states.flatten(end_dim=-2), self.weight, self.bias, self.lora_A.weight, self.lora_B.weight
        product = _AdaptedProduct.apply(self.rounded, *(operand.to(dtype) for operand in operands))
        return product.unflatten(0, states.shape[:-1])


def add_adapters(model: nn.Module, rank: int) -> None:
    """Freeze `model`, and give each of its linear layers an adapter."""
    model.requires_grad_(False)
    for parent in list(model.modules()):
        for name, child in parent.named_children():
            if isinstance(child, nn.Linear):
                setattr(parent, name, AdaptedLinear(child, rank))


class _AdaptedProduct(torch.autograd.Function):
    """Each low-rank product accumulates into the full one, in both directions."""

    @staticmethod
    def forward(context: Any, rounded: Int8Matrix | None, *operands: Tensor) -> Tensor:
        states, weight, bias, down, up = operands
        context.rounded = rounded
        narrow = states @ down.T
        context.save_for_backward(states, narrow, weight, down, up)
        return torch.addmm(bias, states, weight.T).addmm_(narrow, up.T)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        (gradient,), (states, narrow, weight, down, up) = gradients, context.saved_tensors
        _, needs_states, needs_weight, needs_bias, *_ = context.needs_input_grad
        of_narrow, of_states = gradient @ up, None
        if needs_states:
            of_states = (context.rounded(gradient) if context.rounded else gradient @ weight).addmm_(of_narrow, down)
        # A head that the encoder lacks is trained whole.
        of_weight = gradient.T @ states if needs_weight else None
        of_bias = gradient.sum(dim=0) if needs_bias else None
        return None, of_states, of_weight, of_bias, of_narrow.T @ states, gradient.T @ narrow
