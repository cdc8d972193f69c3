"""Train the adapter recipe briefly with and without each use of the graphs, and compare on the validation split.

Each finished run keeps its folder, so the same command resumes.
"""

import argparse
import statistics
import sys
from dataclasses import replace
from pathlib import Path

import torch

from spellgcn.cli.running import run_command
from spellgcn.storage.folder import CONFIG, ModelFolder
from spellgcn.training.recipe import RECIPES, Recipe
from spellgcn.training.run import train

SMALL = replace(
    RECIPES["adapter"],
    epochs=0.04,
    batch_tokens=512,
    learning_rate=1e-3,
    validation_share=0.04,
    validate_every=10_000,
    ranker=False,
)
NETWORK = replace(SMALL.network, sparse_layers=0)
"""A run this short is over before a probe has learned."""

VARIANTS = {
    "no graph": replace(NETWORK, graph_layers=0, relation_bias=False),
    "GCN alone": replace(NETWORK, relation_bias=False),
    "relation bias alone": replace(NETWORK, graph_layers=0),
    "both": NETWORK,
}


def validation_f1(folder: Path, recipe: Recipe, arguments: argparse.Namespace) -> float:
    if not (folder / CONFIG).exists():
        train(folder, pairs=arguments.pairs, recipe=recipe)
    (f1,) = ModelFolder.open(folder).training["validation_f1_by_step"].values()
    return f1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=Path, nargs="+", required=True, metavar="FILE")
    parser.add_argument("--output", type=Path, required=True, metavar="DIR")
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    torch.set_flush_denormal(True)

    print("| Variant | Mean F1 | Standard deviation | By seed |\n|---|---:|---:|---|")
    for name, network in VARIANTS.items():
        scores = [
            validation_f1(arguments.output / f"{name} {seed}", replace(SMALL, network=network, seed=seed), arguments)
            for seed in range(arguments.seeds)
        ]
        spread = f"{statistics.stdev(scores):.1f}" if len(scores) > 1 else ""
        print(f"| {name} | {statistics.mean(scores):.1f} | {spread} | {', '.join(map(str, scores))} |", flush=True)


if __name__ == "__main__":
    sys.exit(run_command(main))
