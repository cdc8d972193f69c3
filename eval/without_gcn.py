"""Write a copy of a model with its graph network switched off, to be scored beside the model itself.

The copy's output rows are BERT's own, and it can neither read nor write the characters that BERT lacks. The relation
bias and the ranker stay as they are, and nothing is trained again.
"""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from safetensors.numpy import save_file

from spellgcn.cli.running import run_command
from spellgcn.storage.folder import WEIGHTS, ModelFolder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, metavar="DIR", help="a new folder")
    parser.add_argument("--model", type=Path, metavar="DIR", help="default: the shipped model")
    arguments = parser.parse_args()

    model = ModelFolder.open(arguments.model)
    blueprint = model.blueprint
    network = replace(blueprint.network, graph_layers=0, outside_rows=False)
    graphs = [graph.among(blueprint.tokens) for graph in blueprint.graphs]
    weights = {
        name: value for name, value in model.own_weights().items() if not name.startswith(("refiner.", "outside."))
    }
    arguments.output.mkdir(parents=True)
    save_file(weights, arguments.output / WEIGHTS)
    blueprint = replace(blueprint, network=network, graphs=graphs, outside="")
    replace(model, path=arguments.output, blueprint=blueprint).write_description()


if __name__ == "__main__":
    sys.exit(run_command(main))
