import numpy as np
import pytest
import torch
from scipy import sparse
from torch.testing import assert_close

from spellgcn.gcn.layer import GraphConvolution, Propagation, SparseMatrix
from spellgcn.gcn.pooling import Graphs, TopKPooling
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
    assert_close(layer(SparseMatrix(sparse.eye_array(5)), propagate), layer(torch.eye(5), propagate))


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


def test_pooling_keeps_the_best_nodes_of_each_graph_in_order():
    chain = sparse.csr_array(np.eye(4, k=1) + np.eye(4, k=-1))
    graphs = Graphs(sparse.block_diag([chain, [[0]]], format="csr"), np.array([4, 1]))
    pooling, features = TopKPooling(1, k=3), torch.tensor([[1.0], [-2], [0.5], [3], [-9]])
    pooling.direction.data.fill_(1)
    kept, pooled = pooling(features, graphs)
    torch.testing.assert_close(kept, (features * features.sigmoid())[[0, 2, 3, 4]])
    assert pooled.sizes.tolist() == [3, 1] and np.argwhere(pooled.adjacency.toarray()).tolist() == [[1, 2], [2, 1]]
    kept.sum().backward()
    assert pooling.direction.grad.abs().item() > 0
