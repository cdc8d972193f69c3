"""Train a SpellGCN. Run the same command again to resume a run that was cut short."""

import argparse
import logging
import os
from dataclasses import fields, replace
from pathlib import Path

from spellgcn.cli.options import Paths
from spellgcn.errors import SpellGCNError, require_extra
from spellgcn.text.origins import ORIGINS, Origin
from spellgcn.training.recipe import DEFAULT_ENCODER, RECIPES, Recipe

_TRAIN_EXTRA = ("torch", "transformers", "accelerate", "datasets", "jieba")
_NETWORK_OPTIONS = ("encoder", "revision", "graphs", "relation_vocab", "no_graph", "no_gcn", "no_relation_bias")
_HIGHEST_RANK = 1024
_SETTINGS = {
    "epochs": (float, "passes over the pairs and the documents"),
    "prose_epochs": (float, "passes over the prose"),
    "prose_limit": (int, "the most characters that a pass draws from each prose file"),
    "learning_rate": (float, "the peak; by default 5e-5 and 6e-4, and a sixth of that with --from-model"),
    "batch_size": (int, "sentences in a batch"),
    "batch_tokens": (int, "characters in a batch of like-length sentences, in place of --batch-size"),
    "corruption_rate": (float, "the share of Han characters in prose that are made wrong"),
    "pair_corruption_rate": (float, "the same, for the correct characters of pairs"),
    "recorded_rate": (float, "real errors that are repeated, for each character of prose or documents"),
    "homophone_rate": (float, "the share of words in prose with a close rival that are also typed as that rival"),
    "slip_rate": (float, "tries at an extra, missing or swapped character, for each Han character of prose"),
    "particle_rate": (float, "the share of 地 and 得 in prose that are written as 的"),
    "speech_share": (float, "the share of prose passages that get a speech recogniser's errors"),
    "ocr_share": (float, "the share of prose passages that get a scanner's errors"),
    "name_rate": (float, "the share of personal names that are respelt in both source and target"),
    "mask_rate": (float, "the share of correct characters that are masked"),
    "clean_share": (float, "the share of sentences that are shown with no error"),
    "validation_share": (float, "the share of distinct sentences that are held out"),
    "validate_every": (int, "steps between validations"),
    "threshold": (float, "the model's default threshold, in place of the one that validates best"),
    "seed": (int, "the random seed"),
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--output", type=Path, required=True, metavar="DIR", help="the model folder to write")
    parser.add_argument("--overwrite", action="store_true", help="replace another model or run in that folder")
    parser.add_argument("--recipe", choices=RECIPES, default="adapter", help="default: adapter, which suits a CPU")
    parser.add_argument("--device", help="cpu, or a torch device such as cuda:1 (default: cuda if there is one)")
    parser.add_argument(
        "--workers", type=int, metavar="N", help="processes that make errors (default: 1, or 4 on a GPU)"
    )

    data = parser.add_argument_group("data")
    for flag, text in (
        ("--pairs", "SIGHAN input files, SGML, TSV, CSV, JSON, JSON Lines, or the folders of saved datasets"),
        ("--speech-pairs", "the same, with a speech recogniser's errors"),
        ("--ocr-pairs", "the same, with a scanner's errors"),
        ("--learner-pairs", "the same, with the errors of people who learn Chinese"),
        ("--documents", "paragraphs with all their errors labelled, as spellgcn label writes them"),
        ("--prose", "correct plain text to make errors in"),
    ):
        data.add_argument(flag, action=Paths, default=[], metavar="FILE", help=text)
    data.add_argument(
        "--weight",
        type=_weight,
        nargs="+",
        action="extend",
        default=[],
        metavar="FILE=N",
        help="read N times as much of that file",
    )

    network = parser.add_argument_group("network")
    network.add_argument("--from-model", metavar="DIR", help="go on from a model folder, or from 'shipped'")
    network.add_argument(
        "--grow", action="store_true", help="give that model the recipe's heads and inputs that it lacks"
    )
    network.add_argument("--adapter-rank", type=int, metavar="N", help="the adapters' rank (default: the recipe's, 48)")
    network.add_argument("--encoder", metavar="NAME", help=f"a BERT's Hub name or folder (default: {DEFAULT_ENCODER})")
    network.add_argument("--revision", help="the encoder's Hub branch or commit")
    network.add_argument("--graphs", type=Path, metavar="DIR", help="holds spellGraphs.txt or the bake-off's tables")
    network.add_argument("--relation-vocab", type=Path, metavar="FILE", help="maps those files' relations to graphs")
    network.add_argument("--no-graph", action="store_true", help="use no graph in the network or the ranker")
    network.add_argument("--no-gcn", action="store_true", help="leave out the GCN alone")
    network.add_argument("--no-relation-bias", action="store_true", help="leave out the relation bias alone")

    settings = parser.add_argument_group("settings", "Each overrides the recipe's value, shown as (paper, adapter).")
    for name, (kind, text) in _SETTINGS.items():
        defaults = ", ".join(str(getattr(recipe, name)) for recipe in RECIPES.values())
        shown = text if defaults == "None, None" else f"{text} ({defaults})"
        settings.add_argument(f"--{name.replace('_', '-')}", type=kind, metavar="N", help=shown)
    settings.add_argument("--precision", choices=("auto", "float32", "bfloat16"), help="(float32, auto)")
    settings.add_argument(
        "--ranker", action=argparse.BooleanOptionalAction, help="fit the ranker, or decode by arg-max (no, yes)"
    )


def _weight(text: str) -> tuple[Path, float]:
    name, _, number = text.rpartition("=")
    try:
        return Path(name).resolve(), float(number)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"{text!r} is not a weight. Write it like news.txt=0.5.") from error


def _recipe(arguments: argparse.Namespace) -> Recipe:
    recipe = RECIPES[arguments.recipe]
    given = {
        field.name: value for field in fields(Recipe) if (value := getattr(arguments, field.name, None)) is not None
    }
    if "batch_size" in given:
        given.setdefault("batch_tokens", None)
    network = recipe.network
    if (rank := arguments.adapter_rank) is not None:
        if not 0 < rank <= _HIGHEST_RANK:
            raise SpellGCNError(f"The adapters' rank must be from 1 to {_HIGHEST_RANK}, not {rank}.")
        if arguments.from_model and not arguments.grow:
            raise SpellGCNError("--from-model keeps that model's adapters. Add --grow to raise their rank.")
        network = replace(network, adapter_rank=rank)
    if arguments.no_graph or arguments.no_gcn:
        network = replace(network, graph_layers=0)
    if arguments.no_graph or arguments.no_relation_bias:
        network = replace(network, relation_bias=False)
    return replace(recipe, network=network, **given)


def run(arguments: argparse.Namespace) -> None:
    require_extra("Training", _TRAIN_EXTRA)
    from spellgcn.confusion.tables import read_graphs
    from spellgcn.storage.folder import ModelFolder
    from spellgcn.training.inputs import Input

    weights = dict(arguments.weight)
    files: dict[Origin, list[Path]] = dict(
        zip(
            ORIGINS,
            (arguments.pairs, arguments.speech_pairs, arguments.ocr_pairs, arguments.learner_pairs),
            strict=True,
        )
    )
    pairs = [Input(path, weights.get(path.resolve(), 1.0), origin) for origin, paths in files.items() for path in paths]
    prose = [Input(path, weights.get(path.resolve(), 1.0)) for path in arguments.prose]
    documents = [Input(path, weights.get(path.resolve(), 1.0)) for path in arguments.documents]
    if not pairs and not prose and not documents:
        raise SpellGCNError("There is nothing to train on. Give --documents, --pairs or --prose.")
    if unused := weights.keys() - {Path(str(given.data)).resolve() for given in (*pairs, *prose, *documents)}:
        raise SpellGCNError(f"--weight names {min(unused)}, which is not among the files to train on. Add it there.")
    if arguments.grow and not arguments.from_model:
        raise SpellGCNError("--grow adds to a trained model. Name it with --from-model.")
    if arguments.relation_vocab and not arguments.graphs:
        raise SpellGCNError("--relation-vocab maps the relations of your own graphs. Name their folder with --graphs.")
    model = None
    if arguments.from_model:
        if clash := next((name for name in _NETWORK_OPTIONS if getattr(arguments, name)), None):
            raise SpellGCNError(f"--from-model keeps that model's network. Leave out --{clash.replace('_', '-')}.")
        model = ModelFolder.open(None if arguments.from_model == "shipped" else arguments.from_model)
    recipe = _recipe(arguments)
    graphs = read_graphs(arguments.graphs, arguments.relation_vocab) if arguments.graphs else None

    if os.environ.get("RANK", "0") != "0":  # Under torchrun, one process speaks for all.
        logging.getLogger("spellgcn").setLevel(logging.ERROR)

    import torch

    # The softmax's gradient is full of denormal numbers, on which a CPU is slow. Threads inherit this as they start.
    torch.set_flush_denormal(True)

    from spellgcn.training.run import train

    train(
        arguments.output,
        pairs=pairs,
        documents=documents,
        prose=prose,
        recipe=recipe,
        encoder=arguments.encoder or DEFAULT_ENCODER,
        revision=arguments.revision,
        graphs=graphs,
        model=model,
        grow=arguments.grow,
        device=arguments.device,
        workers=arguments.workers,
        overwrite=arguments.overwrite,
    )
    if torch.distributed.is_available() and torch.distributed.is_initialized():
        torch.distributed.destroy_process_group()
