"""Propagation matrices P for the layer H' = P·H·W (Kipf and Welling 2017)."""

from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Rule = Literal["plain", "symmetric", "first-order", "laplacian", "renormalised"]
RULES: tuple[Rule, ...] = get_args(Rule)


def propagation_matrix(adjacency: sparse.sparray, rule: Rule = "renormalised") -> sparse.csr_array:
    """Turn a weighted adjacency matrix A, with degrees D, into P. A itself is left as it is.

    plain          A
    symmetric      D^-½ A D^-½
    first-order    I + D^-½ A D^-½
    laplacian      D^-½ (D − A) D^-½
    renormalised   D̃^-½ (A + I) D̃^-½, with D̃ the degrees of A + I

    D^-½ is 0 for a node with no edge. I is added, so a node that has a self-loop gets a diagonal of 2.
    """
    if rule not in RULES:
        raise ValueError(f"The rule must be one of {', '.join(RULES)}, not {rule!r}.")
    matrix = sparse.csr_array(adjacency, dtype=np.float32, copy=True)
    if matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"An adjacency matrix must be square, not {matrix.shape}.")
    if not np.all(matrix.data >= 0):
        raise ValueError("Edge weights must be numbers that are not negative.")
    if rule == "plain":
        return matrix
    identity = sparse.eye_array(matrix.shape[0], dtype=np.float32)
    if rule == "renormalised":
        matrix = matrix + identity
    degrees = matrix.sum(axis=1)
    if rule == "laplacian":
        matrix = sparse.diags_array(degrees) - matrix
    scale = sparse.diags_array(degree_scales(degrees))
    matrix = scale @ matrix @ scale
    return sparse.csr_array(matrix + identity if rule == "first-order" else matrix)


def degree_scales(degrees: NDArray[np.float32]) -> NDArray[np.float32]:
    """The diagonal of D^-½."""
    return np.divide(1, np.sqrt(degrees), out=np.zeros_like(degrees), where=degrees > 0)
