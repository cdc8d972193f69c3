"""The training loop."""

import logging
import random
import sys
import time
from collections.abc import Callable

import torch
from accelerate import Accelerator
from torch.nn.parallel import DistributedDataParallel
from torch.utils.data import DataLoader
from tqdm import tqdm

from spellgcn.errors import SpellGCNError
from spellgcn.model.adapter import AdaptedLinear
from spellgcn.model.int8 import Int8Matrix
from spellgcn.model.network import SpellGCN
from spellgcn.training.batches import Batch, Batches
from spellgcn.training.checkpoint import Checkpoint
from spellgcn.training.memory import release_free_memory
from spellgcn.training.objective import Objective
from spellgcn.training.optimiser import schedule
from spellgcn.training.recipe import Recipe
from spellgcn.training.validation import LEAST_DECISIVE_ERRORS, Validation

CHECKPOINT_SECONDS = 120
LOG_SECONDS = 60
TRIM_STEPS = 60
DEEP_STEPS = 3
"""A model that is continued trains the first third of its layers in one step of this many, which saves time."""
PROBE_WARMUP_STEPS = 80
WHOLE_STEPS = 16
"""The sparse layers read every token while a new probe learns, and then in one step of this many."""

log = logging.getLogger(__name__)


def fit(
    model: SpellGCN,
    batches: Batches,
    validate: Callable[[SpellGCN], Validation],
    checkpoint: Checkpoint,
    accelerator: Accelerator,
    *,
    workers: int,
    continues: bool,
) -> None:
    """Run the steps that `checkpoint` has not seen, and leave `model` at its best validation score.

    Several processes share the rows of each batch. The first alone validates, saves, and ends with the best weights.
    """
    progress, optimiser, recipe = checkpoint.progress, checkpoint.optimiser, batches.recipe
    device = model.output_ids.device
    mixed = _uses_bfloat16(recipe, device)
    if mixed:
        _halve_frozen_matrices(model)
    elif recipe.precision == "auto" and device.type == "cpu" and torch.cpu._is_avx2_supported():
        _round_frozen_matrices(model)
    objective: torch.nn.Module = Objective(model, recipe.doubted_particle_weight)
    if accelerator.num_processes > 1:
        objective = DistributedDataParallel(objective, find_unused_parameters=True)
    numbers = range(progress.step, len(batches))
    pinned = device.type == "cuda"
    loader = DataLoader(batches, batch_size=None, sampler=numbers, num_workers=workers, pin_memory=pinned)
    meter = _Meter(progress.step, len(batches), shown=accelerator.is_main_process)
    started = time.monotonic() - progress.seconds
    saved = time.monotonic()

    for number, groups in zip(numbers, loader, strict=True):
        torch.manual_seed(random.Random(f"{recipe.seed} {number}").getrandbits(63) + accelerator.process_index)
        model.train()
        placed = [Batch(*(tensor.to(device, non_blocking=pinned) for tensor in group)) for group in groups]
        keeps_all = number < PROBE_WARMUP_STEPS or number % WHOLE_STEPS == 0
        n_frozen = len(model.bert.encoder.layer) // 3 if continues and number % DEEP_STEPS else 0
        with torch.autocast(device.type, torch.bfloat16, enabled=mixed):
            losses = objective(placed, keeps_all=keeps_all, n_frozen=n_frozen)
        losses.sum().backward()
        if not torch.nn.utils.clip_grad_norm_(checkpoint.parameters.values(), 1.0).isfinite():
            raise SpellGCNError(f"The loss is not finite at step {number + 1}. Use a lower --learning-rate.")
        schedule(optimiser, recipe, number, len(batches), continues)
        optimiser.step()
        optimiser.zero_grad()

        progress.step = number + 1
        if device.type == "cpu" and progress.step % TRIM_STEPS == 0:
            release_free_memory()
        if not accelerator.is_main_process:
            continue
        meter.update(losses.detach().cpu())
        validates = progress.step % recipe.validate_every == 0 or progress.step == len(batches)
        if validates:
            with torch.autocast(device.type, torch.bfloat16, enabled=mixed):
                report = validate(model.eval())
            # A handful of errors can't tell the best step, so the last one is kept.
            checkpoint.record(report.f1, decisive=report.headline.recall.total >= LEAST_DECISIVE_ERRORS)
            log.info("Step %d: validation %s", progress.step, report)
        if validates or time.monotonic() - saved > CHECKPOINT_SECONDS:
            saved = time.monotonic()
            progress.seconds = saved - started
            checkpoint.save()
    meter.bar.close()
    checkpoint.restore_best()


def _uses_bfloat16(recipe: Recipe, device: torch.device) -> bool:
    if recipe.precision != "auto":
        return recipe.precision == "bfloat16"
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()


def _halve_frozen_matrices(model: SpellGCN) -> None:
    """Spare autocast from converting them, and the states that pass between them, at every step."""
    for module in model.modules():
        if isinstance(module, AdaptedLinear) and not module.weight.requires_grad:
            module.weight.data = module.weight.data.bfloat16()
    if model.blueprint.network.adapter_rank:
        model.bert.embeddings.register_forward_hook(lambda module, inputs, states: states.bfloat16())


def _round_frozen_matrices(model: SpellGCN) -> None:
    """Rounding barely turns a gradient on its way back. In the forward pass it would add real noise."""
    for module in model.modules():
        if isinstance(module, AdaptedLinear) and not module.weight.requires_grad:
            module.rounded = Int8Matrix(module.weight.detach())


class _Meter:
    """Shows the time left: as a bar on a terminal, and as a line a minute in a log."""

    def __init__(self, done: int, total: int, *, shown: bool) -> None:
        hidden = not (shown and sys.stderr.isatty())
        self.bar = tqdm(total=total, initial=done, unit="step", smoothing=0, disable=hidden)
        self.first, self.done, self.total = done, done, total
        self.started = self.logged = time.monotonic()
        self.losses: list[torch.Tensor] = []

    def update(self, losses: torch.Tensor) -> None:
        self.done += 1
        self.losses.append(losses)
        self.bar.set_postfix(loss=f"{losses.sum():.3f}", refresh=False)
        self.bar.update()
        now = time.monotonic()
        if self.bar.disable and (now - self.logged > LOG_SECONDS or self.done == self.first + 10):
            left = tqdm.format_interval((now - self.started) / (self.done - self.first) * (self.total - self.done))
            means = torch.stack(self.losses).mean(dim=0).tolist()
            log.info(
                "Step %d of %d: loss %.4f on characters, %.4f on slips, %.4f on the probe, %s left",
                self.done,
                self.total,
                *means,
                left,
            )
            self.logged, self.losses = now, []
