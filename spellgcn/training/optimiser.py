"""Adam with decoupled weight decay, on a linear warm-up and decay."""

import torch
from torch import nn

from spellgcn.training.recipe import Recipe

BETAS = (0.9, 0.999)
EPSILON = 1e-6
LEAST_CONTINUED_WARMUP = 10
"""Adam's first steps move every weight by the whole rate, however weak the gradient. That harms a trained model."""


def make_optimiser(parameters: dict[str, nn.Parameter]) -> torch.optim.AdamW:
    """As in the reference, everything decays but layer norms and biases, and the graph network's biases decay too."""
    groups: dict[bool, list[nn.Parameter]] = {True: [], False: []}
    for name, parameter in parameters.items():
        exempt = "LayerNorm" in name or (name.endswith("bias") and not name.startswith("refiner."))
        groups[not exempt].append(parameter)
    return torch.optim.AdamW(
        [{"params": group, "decays": key} for key, group in groups.items()], betas=BETAS, fused=True
    )


def schedule(
    optimiser: torch.optim.Optimizer, recipe: Recipe, step: int, n_steps: int, continues: bool = False
) -> None:
    """Set the optimiser up for `step`, which counts from 0, of a run that `continues` a model or starts a new one."""
    warmup = max(int(recipe.warmup_share * n_steps), LEAST_CONTINUED_WARMUP * continues)
    rate = recipe.peak_rate(continues=continues) * (step / warmup if step < warmup else 1 - step / n_steps)
    # torch always corrects the bias of both moments. These factors cancel that exactly.
    first, second = (1.0, 1.0) if recipe.bias_correction else (1 - beta ** (step + 1) for beta in BETAS)
    scale = first / second**0.5
    for group in optimiser.param_groups:
        group["lr"] = rate * scale
        group["eps"] = EPSILON / second**0.5
        group["weight_decay"] = recipe.weight_decay / scale if group["decays"] else 0.0
