"""Write a model as a transformers folder or as ONNX, to serve it elsewhere."""

import argparse
from pathlib import Path

from spellgcn.errors import require_extra


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("format", choices=("transformers", "onnx"))
    parser.add_argument("output", type=Path, metavar="DIR", help="a new folder")
    parser.add_argument("--model", type=Path, metavar="DIR", help="a model folder (default: the shipped model)")


def run(arguments: argparse.Namespace) -> None:
    require_extra("Exporting", ("torch", "transformers", "onnxscript"))
    from spellgcn.export.folders import export
    from spellgcn.storage.folder import ModelFolder

    export(ModelFolder.open(arguments.model), arguments.output, arguments.format)
    print(f"Wrote {arguments.output}. It gives the network's scores, without the ranker, the guards or word lists.")
