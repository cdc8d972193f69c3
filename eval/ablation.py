"""Train variants of the adapter recipe at equal, small compute, and compare them on the validation split.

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
    epochs=0.06,
    batch_tokens=512,
    learning_rate=1e-3,
    homophone_rate=0.12,
    mask_rate=0.15,
    validation_share=0.06,
    validate_every=10_000,
    ranker=False,
)
SMALLER = replace(SMALL, epochs=0.04, validation_share=0.04)
ON_PROSE = replace(SMALL, epochs=0, prose_limit=10_000)
"""The pairs only lend their confusions, and validate."""

STUDIES: dict[str, dict[str, Recipe]] = {
    "graphs": {
        "no graph": replace(SMALLER, network=replace(SMALLER.network, graph_layers=0, relation_bias=False)),
        "GCN alone": replace(SMALLER, network=replace(SMALLER.network, relation_bias=False)),
        "relation bias alone": replace(SMALLER, network=replace(SMALLER.network, graph_layers=0)),
        "both": SMALLER,
    },
    "masking": {f"{rate:.0%} masked": replace(SMALL, mask_rate=rate) for rate in (0, 0.15, 0.3)},
    "errors": {
        "no homophone errors": replace(ON_PROSE, corruption_rate=0.045, homophone_rate=0),
        "homophone errors": ON_PROSE,
    },
}


def validation_f1(folder: Path, recipe: Recipe, arguments: argparse.Namespace) -> float:
    if not (folder / CONFIG).exists():
        prose = arguments.prose if recipe.prose_limit else []
        train(folder, pairs=arguments.pairs, prose=prose, recipe=recipe)
    (f1,) = ModelFolder.open(folder).training["validation_f1_by_step"].values()
    return f1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("studies", nargs="+", choices=STUDIES)
    parser.add_argument("--pairs", type=Path, nargs="+", required=True, metavar="FILE")
    parser.add_argument("--prose", type=Path, nargs="+", default=[], metavar="FILE", help="for the errors study")
    parser.add_argument("--output", type=Path, required=True, metavar="DIR")
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    torch.set_flush_denormal(True)

    for study in arguments.studies:
        print(f"| {study} | Mean F1 | Standard deviation | By seed |\n|---|---:|---:|---|")
        for name, recipe in STUDIES[study].items():
            scores = [
                validation_f1(arguments.output / f"{name} {seed}", replace(recipe, seed=seed), arguments)
                for seed in range(arguments.seeds)
            ]
            spread = f"{statistics.stdev(scores):.1f}" if len(scores) > 1 else ""
            print(f"| {name} | {statistics.mean(scores):.1f} | {spread} | {', '.join(map(str, scores))} |", flush=True)


if __name__ == "__main__":
    sys.exit(run_command(main))
