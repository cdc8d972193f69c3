from dataclasses import replace

import pytest
import torch

from spellgcn.training.optimiser import make_optimiser, schedule
from spellgcn.training.recipe import Recipe


def test_the_papers_optimiser_is_adam_without_bias_correction():
    recipe = replace(Recipe(), learning_rate=0.1, warmup_share=0.2)
    parameters = {name: torch.nn.Parameter(torch.ones(1)) for name in ("dense.weight", "dense.bias")}
    optimiser = make_optimiser(parameters)
    weight, bias, first, second = 1.0, 1.0, 0.0, 0.0
    for step in range(10):
        gradient = 1e-5 * (step - 2.5)
        for parameter in parameters.values():
            parameter.grad = torch.tensor([gradient])
        schedule(optimiser, recipe, step, 10)
        optimiser.step()
        first, second = 0.9 * first + 0.1 * gradient, 0.999 * second + 0.001 * gradient**2
        rate, update = 0.1 * (step / 2 if step < 2 else 1 - step / 10), first / (second**0.5 + 1e-6)
        weight, bias = weight - rate * (update + 0.01 * weight), bias - rate * update
    assert [parameter.item() for parameter in parameters.values()] == pytest.approx([weight, bias], abs=1e-5)
