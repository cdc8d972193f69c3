"""Move a model's weights part of the way back toward a model that it was trained from."""

import argparse
import shutil
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file

from spellgcn.storage.folder import WEIGHTS, ModelFolder

Matrix = NDArray[np.floating]


def at_rank(up: Matrix, down: Matrix, rank: int, row_length: float) -> tuple[Matrix, Matrix]:
    """The adapter of that rank that is nearest to `up @ down`. The rows of its second matrix have `row_length`."""
    (left, left_rest), (right, right_rest) = np.linalg.qr(up.astype(float)), np.linalg.qr(down.T.astype(float))
    columns, values, rows = np.linalg.svd(left_rest @ right_rest.T)
    return left @ columns[:, :rank] * values[:rank] / row_length, rows[:rank] @ right.T * row_length


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("new", type=Path, help="the later model's folder")
    parser.add_argument("old", type=Path, help="the earlier model's folder")
    parser.add_argument("output", type=Path, help="a folder that does not exist yet")
    parser.add_argument("--share", type=float, default=0.7, help="of the later model (default: %(default)s)")
    arguments = parser.parse_args()

    new, old = (ModelFolder.open(path).own_weights() for path in (arguments.new, arguments.old))
    share, mixed = arguments.share, dict(new)
    for name in new.keys() & old.keys():
        if ".lora_A" in name:
            other = name.replace(".lora_A", ".lora_B")
            up, down = np.hstack([share * new[other], (1 - share) * old[other]]), np.vstack([new[name], old[name]])
            mixed[other], mixed[name] = at_rank(up, down, len(new[name]), np.linalg.norm(new[name], axis=1).mean())
        # The graph network's matrices multiply each other, so their means would not give the mean of its output.
        elif ".lora_B" not in name and not name.startswith("refiner.") and new[name].shape == old[name].shape:
            mixed[name] = share * new[name] + (1 - share) * old[name]
    stored = load_file(arguments.new / WEIGHTS)
    shutil.copytree(arguments.new, arguments.output)
    save_file(
        {name: np.ascontiguousarray(value, stored[name].dtype) for name, value in mixed.items()},
        arguments.output / WEIGHTS,
    )


if __name__ == "__main__":
    main()
