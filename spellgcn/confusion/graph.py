"""Labelled graphs over characters.

Edges are held as characters, never as indices, so a graph means the same under any vocabulary order.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse


@dataclass(frozen=True)
class Relation:
    """One kind of likeness. An edge may be listed under either end or both."""

    name: str
    neighbours: dict[str, str]
    weight: float = 1.0
    """The edge weight in the convolution."""

    def among(self, characters: frozenset[str]) -> "Relation":
        kept = {
            head: "".join(char for char in others if char in characters)
            for head, others in self.neighbours.items()
            if head in characters
        }
        return Relation(self.name, {head: others for head, others in kept.items() if others}, self.weight)


@dataclass(frozen=True)
class Graph:
    """An undirected graph. Where several relations join a pair, the first one labels it."""

    name: str
    relations: tuple[Relation, ...]

    def characters(self) -> set[str]:
        found: set[str] = set()
        for relation in self.relations:
            found.update(relation.neighbours, *relation.neighbours.values())
        return found

    def listed_pairs(self) -> set[tuple[str, str]]:
        """The ordered pairs as the source lists them, before they are made symmetric."""
        return {
            (head, other)
            for relation in self.relations
            for head, others in relation.neighbours.items()
            for other in others
        }

    def among(self, characters: Iterable[str]) -> "Graph":
        """The subgraph on `characters`."""
        kept = frozenset(characters)
        return Graph(self.name, tuple(relation.among(kept) for relation in self.relations))

    def neighbours(self, char: str) -> dict[str, str]:
        """Each neighbour of `char`, with the name of the relation that joins them."""
        found: dict[str, str] = {}
        for relation in self.relations:
            heads = [head for head, others in relation.neighbours.items() if char in others]
            for other in sorted({*heads, *relation.neighbours.get(char, "")} - {char}):
                found.setdefault(other, relation.name)
        return found

    def labels(self, nodes: Sequence[str]) -> sparse.csr_array:
        """A symmetric [n_nodes, n_nodes] matrix that holds, at each edge, 1 + the index of its relation."""
        index = np.full(0x110000, -1, np.int32)
        index[_code_points("".join(nodes))] = np.arange(len(nodes))
        shape = (len(nodes), len(nodes))
        labels = sparse.csr_array(shape, dtype=np.int32)
        for label, relation in enumerate(self.relations, start=1):
            runs = relation.neighbours.values()
            heads = np.repeat(index[_code_points("".join(relation.neighbours))], [len(run) for run in runs])
            tails = index[_code_points("".join(runs))]
            known = (heads >= 0) & (tails >= 0)
            edges = sparse.csr_array((np.ones(known.sum(), bool), (heads[known], tails[known])), shape=shape)
            labels = labels + ((edges + edges.T) > labels.astype(bool)).astype(np.int32) * label
        return labels

    def label_name(self, label: int) -> str:
        return f"{self.name}: {self.relations[label - 1].name if label else 'unrelated'}"

    def adjacency(self, nodes: Sequence[str]) -> sparse.csr_array:
        """The symmetric, weighted [n_nodes, n_nodes] adjacency matrix."""
        labels = self.labels(nodes)
        weights = np.array([0, *(relation.weight for relation in self.relations)], np.float32)
        adjacency = sparse.csr_array((weights[labels.data], labels.indices, labels.indptr), shape=labels.shape)
        adjacency.eliminate_zeros()
        return adjacency

    @classmethod
    def from_json(cls, record: dict[str, Any]) -> "Graph":
        return cls(record["name"], tuple(Relation(**relation) for relation in record["relations"]))


def graph_nodes(graphs: Iterable[Graph]) -> list[str]:
    """The characters of all graphs in code-point order: the numbering that the graphs share."""
    return sorted(set().union(*(graph.characters() for graph in graphs)))


def _code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)
