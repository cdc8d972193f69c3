"""A whole training run, from files to a model folder."""

import hashlib
import logging
import os
import random
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import asdict
from datetime import timedelta
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator, InitProcessGroupKwargs
from filelock import FileLock, Timeout
from safetensors.torch import save
from torch import Tensor

from spellgcn.atomic import replacing
from spellgcn.confusion.graph import Graph
from spellgcn.corpora.pairs import Pair, count_confusions
from spellgcn.corpora.reading import read_prose
from spellgcn.errors import SpellGCNError
from spellgcn.model.network import SpellGCN
from spellgcn.storage.folder import CARD, CONFIG, GRAPHS, RANKER, TOKENS, WEIGHTS, ModelFolder
from spellgcn.training.batches import plan_steps
from spellgcn.training.calibration import LEAST_ERRORS, calibrate
from spellgcn.training.card import model_card
from spellgcn.training.checkpoint import CHECKPOINT, Checkpoint
from spellgcn.training.corruption import Corruptor
from spellgcn.training.data import LAST_KEY, PairSource, TrainingData, read_sources, split_data
from spellgcn.training.loop import fit
from spellgcn.training.optimiser import make_optimiser
from spellgcn.training.recipe import DEFAULT_ENCODER, RECIPES, Recipe
from spellgcn.training.start import Start, build_network, from_encoder, from_model

LOCK = ".lock"
_PRIOR_PASSAGES = 5000
_LONGEST_WAIT = timedelta(hours=3)
"""Other processes wait while the first validates and fits the ranker."""

log = logging.getLogger(__name__)


def train(
    output: str | os.PathLike[str],
    *,
    pairs: Sequence[PairSource] = (),
    prose: Sequence[str | os.PathLike[str]] = (),
    recipe: Recipe = RECIPES["adapter"],
    encoder: str | os.PathLike[str] = DEFAULT_ENCODER,
    revision: str | None = None,
    graphs: Sequence[Graph] | None = None,
    model: ModelFolder | None = None,
    overwrite: bool = False,
) -> ModelFolder:
    """Train a model into the folder `output`, or resume the run that was cut short there.

    It starts from `model` if one is given, and otherwise from `encoder` with `graphs`, by default the shipped ones.
    """
    if isinstance(pairs, str) or isinstance(prose, str) or not isinstance(pairs, Sequence):
        raise TypeError("pairs and prose are lists of sources, as in pairs=[dataset] or prose=['notes.txt'].")
    folder = Path(output)
    _check_output(folder, overwrite)
    corpora, texts = read_sources(pairs), {Path(path): read_prose(Path(path)) for path in prose}
    start = from_model(model, recipe) if model else from_encoder(encoder, revision, graphs, recipe)
    if str(folder.resolve()) == start.blueprint.base.name:
        raise SpellGCNError(f"{folder} holds the encoder, which the new model needs. Choose another --output.")
    unseen_up_to = model.training.get("last_held_out", LAST_KEY) if model else LAST_KEY
    data = split_data(corpora, texts, recipe, start.blueprint.network.window, unseen_up_to)
    patience = InitProcessGroupKwargs(backend=None, timeout=_LONGEST_WAIT)
    accelerator = Accelerator(cpu=not torch.accelerator.is_available(), kwargs_handlers=[patience])
    with _exclusive(folder) if accelerator.is_main_process else nullcontext():
        _run(folder, start, data, recipe, overwrite, accelerator)
    accelerator.wait_for_everyone()
    return ModelFolder.open(folder)


def _run(
    folder: Path, start: Start, data: TrainingData, recipe: Recipe, overwrite: bool, accelerator: Accelerator
) -> None:
    steps = plan_steps(data, recipe)
    if not steps:
        raise SpellGCNError("There is nothing to train on. Set --epochs or --prose-epochs above 0.")
    corruptor = Corruptor(start.blueprint.graphs, start.blueprint.vocabulary.han, data.pairs)
    rng = random.Random(recipe.seed)

    def with_errors(passages: Sequence[Pair]) -> list[Pair]:
        """Real text has far fewer errors than training does."""
        return [Pair(corruptor.corrupt(pair, recipe.corruption_rate / 2, rng), pair.target) for pair in passages]

    is_real = count_confusions(data.validation_pairs).total() >= LEAST_ERRORS or not data.validation_prose
    validation = data.validation_pairs + ([] if is_real else with_errors(data.validation_prose))
    examples = data.pairs or with_errors(data.prose[:_PRIOR_PASSAGES])
    network = build_network(start, recipe, examples).to(accelerator.device)
    trained = {name: value for name, value in network.stored_parameters().items() if value.requires_grad}
    checkpoint = Checkpoint(folder / CHECKPOINT, _settings(start, data, recipe), trained, make_optimiser(trained))
    if checkpoint.path.exists():
        _resume(checkpoint, overwrite)
    if accelerator.num_processes > 1 and accelerator.is_main_process:
        log.info("%d processes share each batch.", accelerator.num_processes)
    accelerator.wait_for_everyone()
    fit(network, steps, validation, corruptor, recipe, checkpoint, accelerator)
    if not accelerator.is_main_process:
        return

    weights = _stored_weights(network, start, trained)
    arrays = start.weights | {name: value.float().numpy() for name, value in weights.items()}
    decoding = calibrate(start, arrays, validation, data, count_confusions(examples), recipe)
    record = {
        "recipe": {name: value for name, value in asdict(recipe).items() if name != "network"},
        "data": data.sources,
        "continues": start.model.training if start.model else None,
        "steps": len(steps),
        "minutes": round(checkpoint.progress.seconds / 60, 1),
        "best_step": checkpoint.progress.best_step,
        "validation_f1_by_step": {step: round(100 * f1, 1) for step, f1 in checkpoint.progress.validation},
        "validation_errors": "real" if is_real else "synthetic",
        "last_held_out": data.last_held_out,
    }
    needs_base = not start.weights.keys() <= weights.keys()
    model = ModelFolder(folder, start.blueprint, needs_base, decoding.threshold, decoding.ranker, record)
    _save(model, weights)
    checkpoint.path.unlink()
    log.info("Saved the model of step %d to %s.", checkpoint.progress.best_step, folder)


def _resume(checkpoint: Checkpoint, overwrite: bool) -> None:
    """The same command resumes even with `overwrite`, which discards only the checkpoint of another run."""
    try:
        checkpoint.resume()
        log.info("Resuming after step %d.", checkpoint.progress.step)
    except SpellGCNError:
        if not overwrite:
            raise


def _stored_weights(network: SpellGCN, start: Start, trained: Collection[str]) -> dict[str, Tensor]:
    """What the run learned, and what the start had of its own. Adapters keep well in half precision."""
    learned = network.export_weights(trained)
    kept = {name: torch.from_numpy(start.weights[name]) for name in start.own - learned.keys()}
    return kept | {name: value.half() if ".lora_" in name else value for name, value in learned.items()}


def _save(model: ModelFolder, weights: dict[str, Tensor]) -> None:
    """The folder counts as unfinished from the first write to the last."""
    for name in (CONFIG, RANKER):
        (model.path / name).unlink(missing_ok=True)
    with replacing(model.path / WEIGHTS) as partial:
        partial.write_bytes(save(weights))
    (model.path / CARD).write_text(model_card(model), encoding="utf-8")
    model.write_description()


def _settings(start: Start, data: TrainingData, recipe: Recipe) -> dict[str, Any]:
    return asdict(recipe) | {
        "data": data.digest(),
        "starting_weights": start.model.digest if start.model else start.blueprint.base.digest,
        "graphs": hashlib.sha256(repr(start.blueprint.graphs).encode()).hexdigest(),
    }


def _check_output(folder: Path, overwrite: bool) -> None:
    if folder.exists() and not folder.is_dir():
        raise SpellGCNError(f"{folder} is a file. Give --output a folder.")
    if overwrite:
        return
    if (folder / CONFIG).exists() and not (folder / CHECKPOINT).exists():
        raise SpellGCNError(f"{folder} already holds a model. Choose another --output, or pass --overwrite.")
    clashes = [name for name in (CARD, WEIGHTS, TOKENS, GRAPHS, RANKER) if (folder / name).exists()]
    if clashes and not (folder / CHECKPOINT).exists():
        raise SpellGCNError(
            f"Training would replace {folder / clashes[0]}. Choose another --output, or pass --overwrite."
        )


@contextmanager
def _exclusive(folder: Path) -> Iterator[None]:
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / LOCK, blocking=False)
    try:
        lock.acquire()
    except Timeout as error:
        raise SpellGCNError(
            f"Another run is training into {folder}. Wait for it, or choose another --output."
        ) from error
    try:
        yield
    finally:
        lock.release()
        (folder / LOCK).unlink(missing_ok=True)
