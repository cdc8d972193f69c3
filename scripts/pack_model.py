"""Copy a model folder with its adapters rounded to 8 bits, as the shipped one has them."""

import argparse
import shutil
from pathlib import Path

from safetensors.numpy import load_file, save_file

from spellgcn.storage.folder import WEIGHTS, ModelFolder
from spellgcn.storage.packing import packed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("output", type=Path, help="a folder that does not exist yet")
    arguments = parser.parse_args()

    folder = ModelFolder.open(arguments.model).path
    shutil.copytree(folder, arguments.output)
    save_file(packed(load_file(folder / WEIGHTS)), arguments.output / WEIGHTS)


if __name__ == "__main__":
    main()
