"""Options that several commands share."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

import spellgcn

if TYPE_CHECKING:
    from spellgcn import Corrector


def add_model_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("model")
    group.add_argument("--model", type=Path, metavar="DIR", help="a model folder (default: the shipped model)")
    group.add_argument("--threshold", type=float, help="the least confidence of an edit (default: the model's own)")
    group.add_argument("--device", default="cpu", help="cpu (the default), or a torch device such as cuda")
    group.add_argument("--engine", choices=("int8", "torch"), help="default: int8 on the CPU, torch elsewhere")


def load_corrector(arguments: argparse.Namespace, **word_lists: Any) -> "Corrector":
    return spellgcn.Corrector.load(
        arguments.model, threshold=arguments.threshold, device=arguments.device, engine=arguments.engine, **word_lists
    )
