from collections import Counter
from itertools import permutations
from math import log

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from spellgcn.classify import TextGCNClassifier, text_graph, tokens
from spellgcn.classify.document_graph import document_graph
from spellgcn.classify.normalised_graph import NormalisedGraph
from spellgcn.classify.paper_graph import PaperGraph
from spellgcn.classify.textgcn_network import Edges, Shape
from spellgcn.corpora.documents import DocumentOptions, read_documents

DOCUMENTS = [[0, 1, 1, 2], [2, 3], [0, 4, 3, 3], [4]]
EDGES = Edges(list("abcde"), text_graph.count_terms(DOCUMENTS, 5), text_graph.positive_pmi(DOCUMENTS, 5, 2)[0])
LABELLED = np.arange(4), np.array([0, 1, 2, 0])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It ISN’T Bob's café, is it?", ["it", "is", "n't", "bob", "'s", "café", "is", "it", "?"]),
        ("我們喜歡ＮＢＡ比赛。", ["我们", "喜欢", "nba", "比赛"]),
        (" ,.\n", []),
    ],
)
def test_words(text, expected):
    assert tokens.words(text) == expected


@given(st.lists(st.lists(st.integers(0, 6), max_size=9), min_size=1, max_size=6), st.integers(1, 4), st.integers(1, 30))
def test_pmi_equals_a_count_by_hand_however_it_is_chunked(documents, window, cells):
    windows = [set(one[start : start + window]) for one in documents for start in range(max(len(one) - window, 0) + 1)]
    alone = Counter(word for one in windows for word in one)
    expected = np.zeros((7, 7))
    for (first, second), count in Counter(pair for one in windows for pair in permutations(one, 2)).items():
        expected[first, second] = max(log(count * len(windows) / (alone[first] * alone[second])), 0)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(text_graph, "CELLS_AT_ONCE", cells)
        pmi, n_windows = text_graph.positive_pmi(documents, 7, window)
    assert n_windows == len(windows)
    np.testing.assert_allclose(pmi.toarray(), expected, rtol=1e-6)


@pytest.mark.parametrize(
    ("name", "counts"), [("R8", (7688, 367_611, 1_395_684, 323_670)), ("mr", (18_764, 53_708, 741_699, 196_826))]
)
def test_graph_counts_equal_the_reference(data, name, counts):
    documents = read_documents(data / "classification" / f"{name}.txt", DocumentOptions(cleaned=True), labelled=True)
    model = TextGCNClassifier.paper(clean=False, stop_words=False, min_count=1, epochs=1, width=2)
    model.fit([one.text for one in documents], [one.label for one in documents])
    assert model.graph_counts_[:4] == counts


def test_the_papers_graph_by_hand():
    _, counts, pmi = EDGES
    edges = counts.toarray() * np.log(4 / np.array([2, 1, 2, 2, 2]))
    adjacency = np.block([[pmi.toarray(), edges.T], [edges, np.zeros((4, 4))]]) + np.eye(9)
    expected = adjacency / np.sqrt(np.outer(adjacency.sum(1), adjacency.sum(1)))
    graph, matrix = PaperGraph.build(EDGES, *LABELLED)
    np.testing.assert_allclose(matrix.toarray(), expected, atol=1e-6)
    rows, loops, _ = graph.attach(counts)
    np.testing.assert_allclose(np.hstack([rows.toarray(), np.diag(loops)]), expected[5:], atol=1e-6)


@pytest.mark.parametrize("features", [None, np.random.default_rng(0).normal(size=(4, 6)).astype(np.float32)])
def test_a_new_document_scores_as_it_would_in_the_normalised_graph(features):
    graph, matrix = NormalisedGraph.build(EDGES, *LABELLED)
    network = graph.network(matrix, features, Shape(8, 3, 0.5)).eval()
    attached = network.tables().scores(graph.attach(EDGES.counts)._replace(features=features))
    np.testing.assert_allclose(attached, network().detach().numpy(), atol=1e-8 if features is None else 1e-6)


def test_class_information_equals_the_dense_divergence():
    counts, targets = text_graph.count_terms(DOCUMENTS, 5), np.array([0, 2, 0, 5])
    members = targets[:, None] == np.array([0, 2, 5])
    uses, prior = counts.sign().toarray().T @ members, members.mean(axis=0)
    shares = (uses + 2 * prior) / (uses.sum(axis=1, keepdims=True) + 2)
    expected = (shares * np.log(shares / prior)).sum(axis=1)
    np.testing.assert_allclose(text_graph.class_information(counts, targets), expected / expected.mean() + 0.05)


def test_an_edge_stays_if_either_end_keeps_it():
    triangle = sparse.csr_array(np.array([[0, 3, 2], [3, 0, 1], [2, 1, 0.0]]))
    assert text_graph.strongest_edges(triangle, 1).toarray().tolist() == [[0, 3, 2], [3, 0, 0], [2, 0, 0]]


@pytest.mark.parametrize(
    ("text", "adverbs", "nodes"),
    [
        ("The film is not good", True, ["film", "is", "not", "good"]),
        ("The film is not good", False, ["film", "is", "good"]),
        ("我们的电影不好看", False, ["电影", "好看"]),
    ],
)
def test_nodes_are_content_words(text, adverbs, nodes):
    assert document_graph(tokens.words(text), bool, window=4, max_nodes=9, adverbs=adverbs).nodes == nodes


def test_a_documents_edges_follow_the_window():
    words = ["dog", "the", "cat", "bird", "dog", "fish", "horse"]
    nodes, edges = document_graph(words, bool, window=2, max_nodes=4, adverbs=True)
    assert nodes == ["dog", "cat", "bird", "fish"]
    assert {(first, second) for first, second in edges.T if first < second} == {(0, 1), (1, 2), (0, 2), (0, 3)}
