"""The training loop."""

import logging
import random
import sys
import time
from collections.abc import Iterable, Sequence

import torch
from accelerate import Accelerator
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from tqdm import tqdm

from spellgcn.corpora.pairs import Pair
from spellgcn.errors import SpellGCNError
from spellgcn.model.adapter import AdaptedLinear
from spellgcn.model.network import SpellGCN
from spellgcn.scoring.metrics import score
from spellgcn.scoring.outcome import Outcome
from spellgcn.training.batches import Batch, Step, make_batch, split_batch
from spellgcn.training.checkpoint import Checkpoint
from spellgcn.training.corruption import Corruptor
from spellgcn.training.optimiser import schedule
from spellgcn.training.recipe import Recipe

CHECKPOINT_SECONDS = 120
LOG_SECONDS = 60
LEAST_DECISIVE_SENTENCES = 30
SCREEN_WEIGHT = 0.15
"""Enough for the lower layers to learn to show errors early."""

log = logging.getLogger(__name__)


def fit(
    model: SpellGCN,
    steps: Sequence[Step],
    validation: Sequence[Pair],
    corruptor: Corruptor,
    recipe: Recipe,
    checkpoint: Checkpoint,
    accelerator: Accelerator,
) -> None:
    """Run the steps that `checkpoint` has not seen, and leave `model` at its best validation score.

    Several processes share the rows of each batch. The first alone validates, saves, and ends with the best weights.
    """
    progress, optimiser, device = checkpoint.progress, checkpoint.optimiser, accelerator.device
    mixed = _uses_bfloat16(recipe, device)
    if mixed:
        _halve_frozen_matrices(model)
    decisive = sum(pair.source != pair.target for pair in validation) >= LEAST_DECISIVE_SENTENCES
    if not decisive:
        log.warning("Validation has too few errors to tell the best step, so the last one will be kept.")
    meter = _Meter(progress.step, len(steps), shown=accelerator.is_main_process)
    started = time.monotonic() - progress.seconds
    saved = time.monotonic()

    for number in range(progress.step, len(steps)):
        rng = random.Random(f"{recipe.seed} {number}")
        torch.manual_seed(rng.getrandbits(63) + accelerator.process_index)
        batch = make_batch(steps[number], recipe, model.blueprint.vocabulary, corruptor, rng)
        model.train()
        with torch.autocast(device.type, torch.bfloat16, enabled=mixed):
            loss = _own_loss(model, batch, accelerator)
        loss.backward()
        if accelerator.num_processes > 1:
            loss = accelerator.reduce(loss.detach(), "sum")
            _sum_gradients(checkpoint.parameters.values(), accelerator)
        if not loss.isfinite():
            raise SpellGCNError(f"The loss is {loss.item()} at step {number + 1}. Use a lower --learning-rate.")
        torch.nn.utils.clip_grad_norm_(checkpoint.parameters.values(), 1.0)
        schedule(optimiser, recipe, number, len(steps))
        optimiser.step()
        optimiser.zero_grad()

        progress.step = number + 1
        if not accelerator.is_main_process:
            continue
        meter.update(loss.item())
        validates = progress.step % recipe.validate_every == 0 or progress.step == len(steps)
        if validates:
            with torch.autocast(device.type, torch.bfloat16, enabled=mixed):
                checkpoint.record(validation_f1(model, validation), decisive=decisive)
            log.info("Step %d: validation F1 %.1f", progress.step, 100 * progress.validation[-1][1])
        if validates or time.monotonic() - saved > CHECKPOINT_SECONDS:
            saved = time.monotonic()
            progress.seconds = saved - started
            checkpoint.save()
    meter.bar.close()
    checkpoint.restore_best()


def _own_loss(model: SpellGCN, batch: Batch, accelerator: Accelerator) -> torch.Tensor:
    """This process's part of the batch's mean loss."""
    device, pad = accelerator.device, model.blueprint.vocabulary.pad
    batch = Batch(*(tensor.to(device) for tensor in batch))
    weights = batch.weights * (model.column_of[batch.labels] >= 0)
    batch = batch._replace(weights=weights / ((weights > 0).sum() + 1e-5))
    classifier = model.classifier()
    total = torch.zeros((), device=device, requires_grad=True)
    process = accelerator.process_index, accelerator.num_processes
    for ids, labels, weights in split_batch(batch, pad, *process, trim=device.type == "cpu"):
        wanted = weights > 0
        scores, screens = model.score_and_screen(ids, wanted, classifier)
        losses = cross_entropy(scores, model.column_of[labels[wanted]], reduction="none")
        wrong, shown = (ids != labels)[wanted].float(), ids[wanted] != model.blueprint.vocabulary.mask
        for odds in screens:
            losses = losses + SCREEN_WEIGHT * shown * binary_cross_entropy_with_logits(odds, wrong, reduction="none")
        total = total + (losses * weights[wanted]).sum()
    return total


def _sum_gradients(parameters: Iterable[torch.nn.Parameter], accelerator: Accelerator) -> None:
    for parameter in parameters:
        own = torch.zeros_like(parameter) if parameter.grad is None else parameter.grad
        parameter.grad = accelerator.reduce(own, "sum")


@torch.no_grad()
def validation_f1(model: SpellGCN, pairs: Sequence[Pair]) -> float:
    """Strict sentence-level correction F1 of one arg-max pass."""
    model.eval()
    vocabulary, classifier = model.blueprint.vocabulary, model.classifier()
    ordered = sorted(pairs, key=lambda pair: len(pair.source))
    outcomes = []
    for start in range(0, len(ordered), 32):
        group = ordered[start : start + 32]
        encoded = [vocabulary.encode(pair.source) for pair in group]
        rows = [torch.tensor([vocabulary.first, *tokens.ids, vocabulary.last]) for tokens in encoded]
        ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=vocabulary.pad).to(
            classifier.device
        )
        wanted = model.han_of[ids] >= 0
        best = model(ids, wanted, classifier)[:, model.han_columns].argmax(dim=1)
        predictions = [list(pair.source) for pair in group]
        for (row, column), index in zip(wanted.nonzero().tolist(), best.tolist(), strict=True):
            offset = encoded[row].offsets[column - 1]
            if predictions[row][offset] in vocabulary.han_index:
                predictions[row][offset] = vocabulary.han[index]
        outcomes += [Outcome.of(pair, "".join(chars)) for pair, chars in zip(group, predictions, strict=True)]
    return score(outcomes).f1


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


class _Meter:
    """Shows the time left: as a bar on a terminal, and as a line a minute in a log."""

    def __init__(self, done: int, total: int, *, shown: bool) -> None:
        hidden = not (shown and sys.stderr.isatty())
        self.bar = tqdm(total=total, initial=done, unit="step", smoothing=0, disable=hidden)
        self.first, self.done, self.total = done, done, total
        self.started = self.logged = time.monotonic()
        self.losses: list[float] = []

    def update(self, loss: float) -> None:
        self.done += 1
        self.losses.append(loss)
        self.bar.set_postfix(loss=f"{loss:.3f}", refresh=False)
        self.bar.update()
        now = time.monotonic()
        if self.bar.disable and (now - self.logged > LOG_SECONDS or self.done == self.first + 10):
            left = tqdm.format_interval((now - self.started) / (self.done - self.first) * (self.total - self.done))
            log.info(
                "Step %d of %d: loss %.4f, %s left", self.done, self.total, sum(self.losses) / len(self.losses), left
            )
            self.logged, self.losses = now, []
