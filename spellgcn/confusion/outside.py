"""Characters that the graphs hold and the encoder's vocabulary lacks, such as 爿."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from spellgcn.confusion.graph import Graph, graph_nodes
from spellgcn.text.han import is_han, scripts


def outside_characters(graphs: Sequence[Graph], known: Sequence[str]) -> str:
    """Those that are in everyday use, and most of whose neighbours are `known`, so that these can speak for them."""
    nodes = graph_nodes(graphs)
    is_known = np.isin(nodes, known)
    votes = sum(graph.labels(nodes).sign() @ np.where(is_known, 1, -1) for graph in graphs)
    chosen = (nodes[index] for index in np.flatnonzero(~is_known & (votes > 0)))
    return "".join(char for char in chosen if is_han(char) and _is_in_use(char))


def neighbour_means(graph: Graph, tokens: Sequence[str], outside: str) -> sparse.csr_array:
    """[n_outside, n_tokens]: each row holds the weights of a character's neighbours, which sum to 1 if it has any."""
    ids = np.flatnonzero([is_han(token) for token in tokens])
    edges = graph.adjacency([*(tokens[index] for index in ids.tolist()), *outside])[len(ids) :][:, : len(ids)].tocoo()
    weights = edges.data / edges.sum(axis=1)[edges.row]
    return sparse.csr_array((weights, (edges.row, ids[edges.col])), shape=(len(outside), len(tokens)), dtype=np.float32)


def _is_in_use(char: str) -> bool:
    return bool(char.encode("gb2312", "ignore")) or char in scripts().traditional_only
