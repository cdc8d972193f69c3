import numpy as np
import pytest

from spellgcn import SpellGCNError
from spellgcn.confusion.graph import Graph, Relation, graph_nodes
from spellgcn.confusion.relations import RelationTable
from spellgcn.confusion.shape import shape_graph
from spellgcn.confusion.sound import sound_graph
from spellgcn.confusion.tables import read_graphs
from spellgcn.corpora.pairs import count_differences
from spellgcn.corpora.reading import read_pairs
from spellgcn.storage.folder import ModelFolder
from spellgcn.text.vocabulary import Vocabulary


@pytest.mark.parametrize(
    ("pair", "relation"),
    [
        ("气汽", "same syllable and tone"),
        ("氣器", "same syllable and tone"),
        ("好号", "same syllable"),
        ("行航", "shared reading"),
        ("長常", "shared reading"),
        ("四是", "fuzzy sound"),
        ("南蓝", "fuzzy sound"),
        ("心星", "fuzzy sound"),
        ("天片", "one letter apart"),
        ("天好", None),
    ],
)
def test_sound_grades(pair, relation):
    graph = sound_graph(pair)
    assert graph.neighbours(pair[0]).get(pair[1]) == graph.neighbours(pair[1]).get(pair[0]) == relation


@pytest.mark.parametrize("pair", ["己已", "未末", "持特", "戊戌", "辯辨", "書畫"])
def test_look_alikes_in_both_scripts(pair):
    assert pair[1] in shape_graph().neighbours(pair[0])
    assert "鑫" not in shape_graph().neighbours(pair[0])


def test_adjacency_is_symmetric_weighted_and_follows_the_node_order():
    graph = Graph("g", (Relation("near", {"己": "已已"}), Relation("far", {"已": "己巳龘"}, 0.5)))
    assert graph.adjacency("己已巳").toarray().tolist() == [[0, 1, 0], [1, 0, 0.5], [0, 0.5, 0]]
    assert graph.adjacency("巳己已").toarray().tolist() == [[0, 0, 0.5], [0, 0, 1], [0.5, 1, 0]]


def test_relation_classes_cross_the_graphs():
    sound = Graph("sound", (Relation("a", {"己": "几"}), Relation("b", {"己": "记"})))
    table = RelationTable([sound, Graph("shape", (Relation("c", {"己": "已记己"}),))], "己几记已天")
    assert [table.labels(table.between(0, other)) for other in range(1, 5)] == [[1, 0], [2, 1], [0, 1], [0, 0]]
    assert table.between(0, 0) == table.between(4, 4) == table.identical
    rows, candidates, _ = table.related(np.array([-1, 3]))
    assert (rows.tolist(), sorted(candidates)) == ([1, 1], [0, 3])


@pytest.mark.parametrize(
    ("mapping", "expected"),
    [
        ("同音同调 0\n近音同调 0\n形近 1\n", {"sound": "几急", "shape": "已"}),
        ("同音同调 0\r\n\r\n近音同调\t0", {"sound": "几急"}),
        ("形近\n同音同调\n自定\n", {"shape": "已", "sound": "几", "graph 2": "人"}),
    ],
)
def test_relation_vocab_maps_relations_to_any_number_of_graphs(tmp_path, mapping, expected):
    (tmp_path / "spellGraphs.txt").write_text("己|已|形近\n己|几|同音同调\n己|急|近音同调\n己|人|自定\n", "utf-8")
    (tmp_path / "relation_vocab.txt").write_text(mapping, "utf-8")
    assert {graph.name: "".join(graph.neighbours("己")) for graph in read_graphs(tmp_path)} == expected


@pytest.mark.parametrize(
    ("edges", "mapping", "message"),
    [
        ("己|已|形近\n己已\n", "形近 0", r"spellGraphs.txt:2: "),
        ("己|已|形近\n", "形似 0", "no edge has the relation 形似"),
        ("己|已|形近\n", "形近 one", r"relation_vocab.txt:1: "),
    ],
)
def test_bad_graph_files_are_named(tmp_path, edges, mapping, message):
    (tmp_path / "spellGraphs.txt").write_text(edges, "utf-8")
    (tmp_path / "relation_vocab.txt").write_text(mapping, "utf-8")
    with pytest.raises(SpellGCNError, match=message):
        read_graphs(tmp_path)


def test_bakeoff_tables_give_the_published_counts(data):
    characters = ModelFolder.open().blueprint.tokens
    graphs = [graph.among(characters) for graph in read_graphs(data / "sighan/gcn_graph.ty_xj")]
    assert [(len(graph.characters()), len(graph.listed_pairs())) for graph in graphs] == [
        (4738, 115561),
        (4753, 112687),
    ]
    published = (data / "sighan/gcn_graph.ty_xj/nodes_vocab.txt").read_text("utf-8").split()[1:]
    published.remove("锺")  # It has edges only under relations that the paper leaves out.
    assert graph_nodes(graphs) == published


def test_shipped_graphs_hold_as_many_training_errors_as_the_bakeoff_tables(data):
    blueprint = ModelFolder.open().blueprint
    errors = count_differences(read_pairs(data / "sighan/merged/TrainingInputAll.txt").pairs)
    vocabulary = Vocabulary(blueprint.tokens)
    index = vocabulary.han_index

    def coverage(graph):
        edges = graph.adjacency(vocabulary.han)
        return sum(n for (a, b), n in errors.items() if a in index and b in index and edges[index[a], index[b]])

    theirs = [coverage(graph) for graph in read_graphs(data / "sighan/gcn_graph.ty_xj")]
    assert theirs == [10194, 4306]
    assert all(coverage(graph) >= count for graph, count in zip(blueprint.graphs, theirs, strict=True))
