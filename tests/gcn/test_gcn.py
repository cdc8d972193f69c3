import numpy as np
import pytest
import torch
from scipy import sparse
from torch.testing import assert_close

from spellgcn.gcn.layer import GraphConvolution, Propagation
from spellgcn.gcn.propagation import RULES, propagation_matrix

# Weighted and lopsided, with a self-loop and a node that has no edge.
ADJACENCY = np.array([[1, 1, 2, 0, 0], [1, 0, 0, 0.5, 0], [3, 0, 0, 1, 0], [0, 0.5, 1, 0, 0], [0, 0, 0, 0, 0]])


def dense_rule(rule):
    def normalised(matrix, degrees):
        root = np.diag([degree**-0.5 if degree else 0 for degree in degrees])
        return root @ matrix @ root

    a, identity, degrees = ADJACENCY, np.eye(5), ADJACENCY.sum(axis=1)
    return {
        "plain": a,
        "symmetric": normalised(a, degrees),
        "first-order": identity + normalised(a, degrees),
        "laplacian": normalised(np.diag(degrees) - a, degrees),
        "renormalised": normalised(a + identity, degrees + 1),
    }[rule]


@pytest.mark.parametrize("rule", RULES)
def test_layer_and_its_gradients_equal_dense_arithmetic(rule):
    torch.manual_seed(0)
    layer, features = GraphConvolution(3, 2), torch.randn(5, 3, requires_grad=True)
    torch.nn.init.normal_(layer.bias)
    output = layer(features, Propagation(sparse.csr_array(ADJACENCY), rule))
    expected = torch.tensor(dense_rule(rule)).float() @ (features @ layer.weight + layer.bias)
    assert_close(output, expected)
    inputs = [features, layer.weight, layer.bias]
    assert_close(*(torch.autograd.grad(value.square().sum(), inputs) for value in (output, expected)))


def test_one_hot_and_sparse_features_equal_dense_ones():
    layer, propagate = GraphConvolution(5, 2, bias=False), Propagation(sparse.csr_array(ADJACENCY))
    assert_close(layer(None, propagate), layer(torch.eye(5), propagate))
    assert_close(layer(torch.eye(5).to_sparse(), propagate), layer(torch.eye(5), propagate))


def test_the_adjacency_matrix_is_left_alone():
    adjacency = sparse.csr_array(ADJACENCY, dtype=np.float32)
    for rule in RULES:
        propagation_matrix(adjacency, rule).data[:] = 7
    assert np.array_equal(adjacency.toarray(), ADJACENCY)


@pytest.mark.parametrize(
    ("matrix", "rule", "message"),
    [(ADJACENCY, "mean", "one of plain"), (ADJACENCY[:2], "plain", "square"), (-ADJACENCY, "plain", "not negative")],
)
def test_bad_input_is_refused(matrix, rule, message):
    with pytest.raises(ValueError, match=message):
        propagation_matrix(sparse.csr_array(matrix), rule)
