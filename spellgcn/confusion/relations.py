"""How a candidate relates to the character that was typed, in all graphs at once."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from spellgcn.confusion.graph import Graph

UNRELATED = 0


class RelationTable:
    """Gives each pair of characters a class: its relation in each graph, read as the digits of one number.

    Class 0 is no edge in any graph. The last class is a character paired with itself.
    """

    def __init__(self, graphs: Sequence[Graph], characters: Sequence[str]) -> None:
        self.graphs = tuple(graphs)
        self.n_classes = count_classes(graphs)
        self.identical = self.n_classes - 1
        classes = sparse.csr_array((len(characters), len(characters)), dtype=np.int32)
        for graph in graphs:
            classes = classes * (len(graph.relations) + 1) + graph.labels(characters)
        self.classes = classes.maximum(sparse.eye_array(len(characters), dtype=np.int32, format="csr") * self.identical)

    def related(self, typed: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]]:
        """For character indices [n], with -1 for none: the row, candidate and class of every related pair."""
        known = np.flatnonzero(typed >= 0)
        pairs = self.classes[typed[known]].tocoo()
        return known[pairs.row], pairs.col.astype(np.int64), pairs.data.astype(np.int64)

    def between(self, first: int, second: int) -> int:
        start, end = self.classes.indptr[first : first + 2]
        found = np.flatnonzero(self.classes.indices[start:end] == second)
        return int(self.classes.data[start + found[0]]) if len(found) else UNRELATED

    def labels(self, relation_class: int) -> list[int]:
        """Per graph, 1 + the index of the class's relation, or 0 for no edge."""
        digits = np.unravel_index(relation_class, [len(graph.relations) + 1 for graph in self.graphs])
        return [int(digit) for digit in digits]


def count_classes(graphs: Sequence[Graph]) -> int:
    return math.prod(len(graph.relations) + 1 for graph in graphs) + 1
