"""A whole training run, from files to a model folder."""

import hashlib
import logging
import os
import random
from collections.abc import Collection, Sequence
from contextlib import nullcontext, suppress
from dataclasses import asdict, dataclass
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from accelerate import Accelerator, InitProcessGroupKwargs
from torch import Tensor

from spellgcn.confusion.graph import Graph
from spellgcn.corpora.pairs import Pair
from spellgcn.correction.loading import load_judge
from spellgcn.correction.pipeline import Pipeline
from spellgcn.correction.ranker import ArgMax, Ranker
from spellgcn.engine.conversion import convert
from spellgcn.engine.int8_engine import Int8Engine
from spellgcn.engine.torch_engine import TorchEngine, check_device
from spellgcn.errors import SpellGCNError
from spellgcn.model.network import SpellGCN
from spellgcn.storage.encoder import Weights
from spellgcn.storage.folder import Blueprint, ModelFolder
from spellgcn.text.origins import ORIGINS, Origin
from spellgcn.training.batches import CPU_PASS_TOKENS, GPU_PASS_TOKENS, Batches
from spellgcn.training.calibration import Decoding, calibrate
from spellgcn.training.checkpoint import CHECKPOINT, Checkpoint, kept_settings
from spellgcn.training.data import LAST_KEY, TrainingData, split_data
from spellgcn.training.errors.corruptor import Corruptor
from spellgcn.training.examples import error_rates
from spellgcn.training.inputs import Data, Input
from spellgcn.training.loop import fit
from spellgcn.training.optimiser import make_optimiser
from spellgcn.training.output import REJECTED, check_output, copy_model, exclusive, save_model
from spellgcn.training.plan import plan_steps
from spellgcn.training.recipe import DEFAULT_ENCODER, RECIPES, Recipe
from spellgcn.training.start import Start, build_network, from_encoder, from_model
from spellgcn.training.validation import LEAST_DECISIVE_ERRORS, Validation, is_worse, validate, validation_samples

_PRIOR_PASSAGES = 2000
_SAMPLED_PASSAGES = 40_000
_LONGEST_WAIT = timedelta(hours=3)
"""Other processes wait while the first validates and fits the ranker."""

log = logging.getLogger(__name__)


def train(
    output: str | os.PathLike[str],
    *,
    pairs: Sequence[Input | Data] = (),
    documents: Sequence[Input | Data] = (),
    prose: Sequence[Input | str | os.PathLike[str]] = (),
    recipe: Recipe = RECIPES["adapter"],
    encoder: str | os.PathLike[str] = DEFAULT_ENCODER,
    revision: str | None = None,
    graphs: Sequence[Graph] | None = None,
    model: ModelFolder | None = None,
    grow: bool = False,
    device: str | None = None,
    workers: int | None = 0,
    overwrite: bool = False,
) -> ModelFolder:
    """Train a model into the folder `output`, or resume the run that was cut short there.

    It starts from `model` if one is given, and otherwise from `encoder` with `graphs`, by default the shipped ones.
    `workers` are processes that make errors, and None chooses their number. On Windows and macOS they run the caller's
    script again, so there are none unless it asks.
    """
    if any(isinstance(given, str) or not isinstance(given, Sequence) for given in (pairs, prose, documents)):
        raise TypeError(
            "pairs, documents and prose are lists of sources, as in pairs=[dataset] or prose=['notes.txt']."
        )
    if workers is not None and not 0 <= workers <= 256:
        raise SpellGCNError(f"The number of workers must be from 0 to 256, not {workers}.")
    folder = Path(output)
    check_output(folder, overwrite)
    check_device(device := device or ("cuda" if torch.cuda.is_available() else "cpu"))
    if (folder / CHECKPOINT).exists():
        with suppress(SpellGCNError) if overwrite else nullcontext():
            recipe = kept_settings(folder / CHECKPOINT, recipe)
    start = from_model(model, recipe, grow=grow) if model else from_encoder(encoder, revision, graphs, recipe)
    if str(folder.resolve()) == start.blueprint.base.name:
        raise SpellGCNError(f"{folder} holds the encoder, which the new model needs. Choose another --output.")
    unseen_up_to = model.training.get("last_held_out", LAST_KEY) if model else LAST_KEY
    patience = InitProcessGroupKwargs(backend=None, timeout=_LONGEST_WAIT)
    accelerator = Accelerator(cpu=device == "cpu", kwargs_handlers=[patience])
    place = accelerator.device if accelerator.num_processes > 1 else torch.device(device)
    with TemporaryDirectory(prefix="spellgcn-") as scratch:
        paired, plain, labelled = ([Input.of(given) for given in sources] for sources in (pairs, prose, documents))
        data = split_data(paired, plain, labelled, recipe, start.blueprint, Path(scratch), unseen_up_to)
        with exclusive(folder) if accelerator.is_main_process else nullcontext():
            _Run(folder, start, data, recipe, accelerator).go(place, workers, overwrite)
    accelerator.wait_for_everyone()
    return ModelFolder.open(folder)


@dataclass
class _Run:
    folder: Path
    start: Start
    data: TrainingData
    recipe: Recipe
    accelerator: Accelerator

    def __post_init__(self) -> None:
        blueprint = self.blueprint = self.start.blueprint
        self.steps = plan_steps(self.data, self.recipe)
        if not self.steps:
            raise SpellGCNError("There is nothing to train on. Set --epochs or --prose-epochs above 0.")
        prose = self.data.prose_sample(_SAMPLED_PASSAGES)
        real = {origin: self.data.pairs(origin) for origin in ORIGINS}
        self.corruptor = Corruptor(blueprint.graphs, blueprint.vocabulary.han, real, prose)
        self.samples = validation_samples(self.data, self.corruptor, self.recipe, blueprint.network)
        self.examples = {origin: real[origin] or self._made_pairs(origin) for origin in ORIGINS}

    def go(self, device: torch.device, workers: int | None, overwrite: bool) -> None:
        accelerator, is_first = self.accelerator, self.accelerator.is_main_process
        network = build_network(self.start, self.recipe, self.examples, device)
        trained = {name: value for name, value in network.stored_parameters().items() if value.requires_grad}
        checkpoint = Checkpoint(self.folder / CHECKPOINT, self._settings(), trained, make_optimiser(trained))
        if checkpoint.path.exists():
            # The same command resumes even with `overwrite`, which discards only the checkpoint of another run.
            with suppress(SpellGCNError) if overwrite else nullcontext():
                checkpoint.resume()
                log.info("Resuming after step %d.", checkpoint.progress.step)
        if accelerator.num_processes > 1 and is_first:
            log.info("%d processes share each batch.", accelerator.num_processes)
        accelerator.wait_for_everyone()
        share, on_cpu = (accelerator.process_index, accelerator.num_processes), device.type == "cpu"
        pass_tokens = CPU_PASS_TOKENS if on_cpu else GPU_PASS_TOKENS
        batches = Batches(self.steps, self.data, self.corruptor, self.blueprint, self.recipe, *share, pass_tokens)
        workers = (1 if on_cpu else 4) if workers is None else workers
        fit(
            network,
            batches,
            self._validate_step,
            checkpoint,
            accelerator,
            workers=workers,
            continues=bool(self.start.model),
        )
        if is_first:
            weights = _stored_weights(network, self.start, trained)
            del network
            self._finish(weights, checkpoint)
            checkpoint.path.unlink()

    def _validate_start(self) -> Validation | None:
        if (model := self.start.model) is None:
            return None
        pipeline = Pipeline(model.blueprint, _int8_engine(model.blueprint, model.all_weights()), load_judge(model))
        before = validate(pipeline, model.threshold, self.samples)
        log.info("Before training: %s", before)
        return before

    def _validate_step(self, network: SpellGCN) -> Validation:
        return validate(Pipeline(self.blueprint, TorchEngine(network), ArgMax()), 0.0, self.samples)

    def _finish(self, weights: dict[str, Tensor], checkpoint: Checkpoint) -> None:
        start, progress, before = self.start, checkpoint.progress, self._validate_start()
        engine = _int8_engine(
            self.blueprint, start.weights | {name: value.float().numpy() for name, value in weights.items()}
        )
        decoding = calibrate(start, engine, self.samples, self.examples["typing"], self.recipe)
        log.info("After training: %s", decoding.report)
        if decoding.report.headline.recall.total < LEAST_DECISIVE_ERRORS:
            log.warning("So few errors say little. Score the model on other text with spellgcn evaluate.")
        reports = {"before training": before, "after training": decoding.report}
        record = {
            "recipe": {name: value for name, value in asdict(self.recipe).items() if name != "network"},
            "data": [str(part) for part in self.data.parts],
            "continues": start.model.training if start.model else None,
            "steps": len(self.steps),
            "minutes": round(progress.seconds / 60, 1),
            "best_step": progress.best_step,
            "validation_f1_by_step": {step: round(100 * f1, 1) for step, f1 in progress.validation},
            "validation": {name: str(report) for name, report in reports.items() if report},
            "last_held_out": self.data.last_held_out,
        }
        fallback = start.model if before and self._is_worse(decoding, engine, before) else None
        path, needs_base = (
            self.folder / REJECTED if fallback else self.folder,
            not start.weights.keys() <= weights.keys(),
        )
        save_model(ModelFolder(path, self.blueprint, needs_base, decoding.threshold, decoding.ranker, record), weights)
        log.info("Saved the model of step %d to %s.", progress.best_step, path)
        if fallback:
            copy_model(fallback, self.folder)
            log.warning("It validates worse than the model that it started from, so %s holds that one.", self.folder)

    def _is_worse(self, decoding: Decoding, engine: Int8Engine, before: Validation) -> bool:
        """A ranker scores higher on the pairs that it was fitted on. If the start's had that edge, so does the new."""
        model, after = self.start.model, decoding.report
        had_edge = model and model.ranker and not self.data.has_new_pairs(model.training.get("data", []))
        if had_edge and decoding.is_cross_validated and decoding.ranker:
            pipeline = Pipeline(self.blueprint, engine, Ranker(decoding.ranker))
            after = validate(pipeline, decoding.threshold, self.samples)
            log.info("With its ranker fitted on this text, as the starting model's was: %s", after)
        return is_worse(after, before)

    def _made_pairs(self, origin: Origin) -> list[Pair]:
        """They stand in for the real errors of an origin that the run has none of."""
        parts = [part for part in self.data.parts if len(part.training)]
        texts = (
            part[index].target
            for part in parts
            for index in range(min(len(part.training), _PRIOR_PASSAGES // len(parts)))
        )
        rng, rates = random.Random(self.recipe.seed), error_rates(self.recipe, origin, is_dense=False)
        return [Pair(self.corruptor.corrupt(Pair(text, text), rates, rng, origin), text) for text in texts]

    def _settings(self) -> dict[str, Any]:
        """The threshold is left out, since the weights do not depend on it."""
        return {name: value for name, value in asdict(self.recipe).items() if name != "threshold"} | {
            "network": asdict(self.blueprint.network),
            "data": self.data.digest,
            "starting_weights": self.start.model.digest if self.start.model else self.blueprint.base.digest,
            "graphs": hashlib.sha256(repr(self.blueprint.graphs).encode()).hexdigest(),
        }


def _int8_engine(blueprint: Blueprint, weights: Weights) -> Int8Engine:
    return Int8Engine(blueprint, convert(blueprint, weights).SerializeToString())


def _stored_weights(network: SpellGCN, start: Start, trained: Collection[str]) -> dict[str, Tensor]:
    """What the run learned, and what the start had of its own. The large matrices keep well in half precision."""
    learned = network.export_weights(trained)
    kept = {name: torch.from_numpy(start.weights[name]) for name in start.own - learned.keys()}
    return kept | {
        name: value.half() if ".lora_" in name or "slips.states" in name else value for name, value in learned.items()
    }
