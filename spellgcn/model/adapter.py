"""Low-rank adapters (LoRA, Hu et al. 2022).

peft computes the same, but its separate sums and casts take a third of a training step on a CPU.
"""

from typing import Any

import torch
from torch import Tensor, nn


class AdaptedLinear(nn.Module):
    """Compute x·(W + BA)ᵀ + b, in which W and b are frozen and B starts at zero."""

    def __init__(self, base: nn.Linear, rank: int) -> None:
        super().__init__()
        self.weight, self.bias = base.weight, base.bias
        self.lora_A = nn.Linear(base.in_features, rank, bias=False)
        self.lora_B = nn.Linear(rank, base.out_features, bias=False)
        nn.init.zeros_(self.lora_B.weight)

    def forward(self, states: Tensor) -> Tensor:
        device = states.device.type
        dtype = torch.get_autocast_dtype(device) if torch.is_autocast_enabled(device) else self.weight.dtype
        operands = states.flatten(end_dim=-2), self.weight, self.bias, self.lora_A.weight, self.lora_B.weight
        return _AdaptedProduct.apply(*(operand.to(dtype) for operand in operands)).unflatten(0, states.shape[:-1])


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
    def forward(context: Any, states: Tensor, weight: Tensor, bias: Tensor, down: Tensor, up: Tensor) -> Tensor:
        narrow = states @ down.T
        context.save_for_backward(states, narrow, weight, down, up)
        return torch.addmm(bias, states, weight.T).addmm_(narrow, up.T)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        (gradient,), (states, narrow, weight, down, up) = gradients, context.saved_tensors
        of_narrow = gradient @ up
        of_states = (gradient @ weight).addmm_(of_narrow, down) if context.needs_input_grad[0] else None
        # A head that the encoder lacks is trained whole.
        of_weight = gradient.T @ states if context.needs_input_grad[1] else None
        of_bias = gradient.sum(dim=0) if context.needs_input_grad[2] else None
        return of_states, of_weight, of_bias, of_narrow.T @ states, gradient.T @ narrow
