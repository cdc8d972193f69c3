"""Report how many real errors the graphs contain, beside their mean degree."""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy import sparse

from spellgcn.cli.running import run_command
from spellgcn.confusion.shape import shape_graph
from spellgcn.confusion.sound import sound_graph
from spellgcn.confusion.tables import read_graphs
from spellgcn.corpora.pairs import count_differences
from spellgcn.corpora.reading import read_pairs
from spellgcn.storage.folder import ModelFolder
from spellgcn.text.vocabulary import Vocabulary


def joined(*matrices: sparse.csr_array) -> sparse.csr_array:
    """The union of the graphs, without self-loops."""
    upper = sparse.triu(sum(matrices[1:], matrices[0]), k=1)
    return sparse.csr_array(upper + upper.T).astype(bool)


def rows(tables: Path, characters: Sequence[str]) -> dict[str, sparse.csr_array]:
    sound, shape = sound_graph(characters), shape_graph()
    close = replace(sound, relations=sound.relations[:2]).labels(characters)
    convolved, shapes = sound.adjacency(characters), shape.labels(characters)
    their_sound, their_shape = (graph.labels(characters) for graph in read_graphs(tables))
    their_all_sound = read_graphs(tables, Path(__file__).with_name("all_sounds.txt"))[0].labels(characters)
    return {
        "Bake-off: same syllable": joined(their_sound),
        "Bake-off: same or near syllable": joined(their_all_sound),
        "Bake-off: shape": joined(their_shape),
        "Bake-off: sound, near sound or shape": joined(their_all_sound, their_shape),
        "Shipped: same syllable": joined(close),
        "Shipped: the four convolved sound grades": joined(convolved),
        "Shipped: all five sound grades": joined(sound.labels(characters)),
        "Shipped: shape": joined(shapes),
        "Shipped: convolved sound or shape": joined(convolved, shapes),
        "Shipped: all five sound grades or shape": joined(sound.labels(characters), shapes),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=Path, required=True, metavar="DIR", help="the bake-off's tables")
    parser.add_argument("pairs", type=Path, nargs="+", metavar="FILE", help="training pairs")
    arguments = parser.parse_args()

    vocabulary = Vocabulary(ModelFolder.open().blueprint.tokens)
    index = vocabulary.han_index
    errors = [count_differences(read_pairs(path).pairs) for path in arguments.pairs]
    print("| Graph | Characters | Mean degree |", *(f"{path.name} |" for path in arguments.pairs))
    print("|---|" + "---:|" * (2 + len(errors)))
    for name, matrix in rows(arguments.tables, vocabulary.han).items():
        n_characters = np.count_nonzero(np.diff(matrix.indptr))
        cells = []
        for counts in errors:
            hits = sum(n for (a, b), n in counts.items() if a in index and b in index and matrix[index[a], index[b]])
            cells.append(f"{hits / counts.total():.1%} ({hits:,}) |")
        print(f"| {name} | {n_characters:,} | {matrix.nnz / n_characters:.1f} |", *cells)


if __name__ == "__main__":
    sys.exit(run_command(main))
