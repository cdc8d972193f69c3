import numpy as np
import pytest
import torch
from safetensors.numpy import save_file
from scipy import sparse
from sklearn.model_selection import GridSearchCV, cross_val_score

from spellgcn import SpellGCNError
from spellgcn.classify import HybridClassifier, LinearBaseline, NodeClassifier, TextGCNClassifier
from spellgcn.classify.hybrid_network import BLOCKS
from spellgcn.gcn.propagation import RULES


@pytest.fixture
def hybrid(vectors):
    return lambda **settings: HybridClassifier(**{"vectors": vectors, "width": 12, "learning_rate": 0.02} | settings)


@pytest.fixture(params=["textgcn", "paper", "hybrid", "svm"])
def model(request, hybrid):
    makers = {"textgcn": TextGCNClassifier, "paper": TextGCNClassifier.paper, "hybrid": hybrid, "svm": LinearBaseline}
    return makers[request.param]()


@pytest.mark.parametrize("language", ["en", "zh"])
def test_learns_saves_and_labels_new_documents(model, corpus, language, tmp_path):
    texts, labels = corpus(language, seed=1)
    assert model.fit(*corpus(language)).score(texts, labels) > 0.9
    model.save(tmp_path)
    loaded = type(model).load(tmp_path)
    np.testing.assert_array_equal(loaded.predict_proba(texts), model.predict_proba(texts))
    assert loaded.history_ == model.history_ and loaded.predict(texts).tolist() == model.predict(texts).tolist()


def test_cross_validation(model, corpus):
    texts, labels = corpus()
    assert cross_val_score(model, texts, [label == "food" for label in labels], cv=2).min() > 0.8


def test_a_searched_model_saves(corpus, tmp_path):
    grid = {"width": np.array([4, 8]), "stop_words": [{"People"}]}
    GridSearchCV(TextGCNClassifier(), grid, cv=2).fit(*corpus()).best_estimator_.save(tmp_path)
    words, embeddings = TextGCNClassifier.load(tmp_path).word_embeddings()
    assert "people" not in words and "soup" in words and len(embeddings) == len(words)


def test_texts_with_no_known_word_keep_their_rows(model, corpus):
    texts, labels = corpus(count=61)
    model.fit([*texts, "", "?"], [*labels, "sport", "sport"])
    probabilities, statuses = model.predict_with_status([" ", "garlic soup recipe", "zzz qqq", "?"])
    assert statuses == ["empty", "ok", "unknown words", "unknown words"]
    np.testing.assert_allclose(probabilities[[0, 2]], [[30 / 63, 33 / 63]] * 2)
    assert model.predict([]).shape == (0,) and model.predict([""]).tolist() == ["sport"]


def test_a_prediction_does_not_depend_on_its_batch(hybrid, corpus):
    texts = [*corpus(count=8)[0], "soup", " ".join(corpus(seed=2)[0]), "goal team"]
    model = hybrid(k=3, epochs=1).fit(*corpus())
    alone = np.vstack([model.predict_proba([text]) for text in texts])
    np.testing.assert_allclose(model.predict_proba(texts), alone, atol=1e-5)


def test_the_seed_decides_and_the_callers_random_state_stays(corpus):
    state = torch.get_rng_state()
    first, again, other = (TextGCNClassifier(seed=seed).fit(*corpus()).history_ for seed in (1, 1, 2))
    assert first == again != other and torch.equal(state, torch.get_rng_state())


@pytest.mark.parametrize("without", [*([block] for block in BLOCKS), ["gcn", "lstm"], ["gcn", "cnn"]])
def test_each_block_can_be_switched_off(hybrid, corpus, without, tmp_path):
    model = hybrid(without=without, linear=False).fit(*corpus())
    assert model.score(*corpus(seed=1)) > 0.85
    model.save(tmp_path / "less")
    hybrid(epochs=1).fit(*corpus()).save(tmp_path / "all")
    less, whole = (HybridClassifier.load(tmp_path / name)._network.state_dict() for name in ("less", "all"))
    assert len(less) < len(whole)


def test_the_linear_path_reads_words_that_the_graph_has_no_room_for(hybrid, corpus):
    texts, labels = corpus()
    padded = [f"{texts[0].split()[0]} {text}" for text in texts]
    with_path, without = (hybrid(max_nodes=1, linear=linear).fit(padded, labels) for linear in (True, False))
    assert with_path.score(padded, labels) > 0.9 > 0.7 > without.score(padded, labels)


def test_vectors_from_an_encoder(encoder):
    texts, labels = ["天气", "图书馆", "天气很好", "去图书馆"] * 5, [0, 1, 0, 1] * 5
    model = HybridClassifier(vectors=encoder, learning_rate=0.02, width=12, linear=False).fit(texts, labels)
    assert model.predict(texts[:2]).tolist() == [0, 1]
    assert model.predict_with_status(["鼹鼠"])[1] == ["unknown words"]


@pytest.mark.parametrize("make", [TextGCNClassifier, TextGCNClassifier.paper])
def test_transduction_top_words_and_embeddings(make, corpus):
    texts, labels = corpus("zh", seed=1)
    model = make().fit(*corpus("zh"), unlabelled=texts)
    assert np.mean(model.transduction_ == labels) > 0.9
    assert set(model.top_words(3)["美食"]) <= {"面条", "大蒜", "厨房", "晚饭", "饺子", "酱油", "餐厅", "味道"}
    assert len(model.top_words(3)["美食"]) == 3 and model.document_embeddings(texts).shape == (60, model.width)


def test_training_stops_early_when_the_labels_are_noise(corpus):
    labels = np.random.default_rng(0).integers(2, size=60)
    *earlier, last = TextGCNClassifier.paper(validation_share=0.3).fit(corpus()[0], labels).history_
    assert len(earlier) < 100 and last.validation_loss > np.mean([one.validation_loss for one in earlier[-10:]])


@pytest.mark.parametrize(
    ("texts", "labels", "message"),
    [
        (["a b", "c d"], ["x", "x"], "all the labels are 'x'"),
        (["a b", "c d"], ["x", None], "Label 1 is None"),
        (["a b", "c d"], [1, float("nan")], "Label 1 is nan"),
        (["a b", "c d"], [1, "1"], "of one kind"),
        (["a b", None], [0, 1], "Text 1 is None"),
        (["a b"] * 1001, range(1001), "the limit is 1000"),
        (["a b"], [0, 1], "1 texts but 2 labels"),
        ("ab", [0, 1], "pass \\[text\\]"),
        (["", "."], [0, 1], "[Nn]o (word|text)"),
    ],
)
def test_bad_data(model, texts, labels, message):
    with pytest.raises(SpellGCNError, match=message):
        model.fit(texts, labels)
    with pytest.raises(SpellGCNError, match="not trained"):
        model.predict(["a"])


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"learning_rate": 1e30}, "The loss became nan in epoch"),
        ({"dropout": 1}, "dropout must be from 0"),
        ({"window": 0}, "window must be a whole"),
    ],
)
def test_bad_settings(hybrid, corpus, settings, message):
    for make in (hybrid, TextGCNClassifier):
        with pytest.raises(SpellGCNError, match=message):
            make(**settings).fit(*corpus())


def test_bad_vectors(hybrid, corpus, tmp_path):
    (tmp_path / "bad.vec").write_text("soup 1 2\n\ngoal 1 x\n")
    with pytest.raises(SpellGCNError, match=r"bad\.vec:3: expected a word and 2 numbers"):
        hybrid(vectors=tmp_path / "bad.vec").fit(*corpus())
    with pytest.raises(SpellGCNError, match="could not be loaded"):
        hybrid(vectors=tmp_path).fit(*corpus())


def test_bad_folders(corpus, tmp_path):
    def refuses(message):
        with pytest.raises(SpellGCNError, match=message):
            TextGCNClassifier.load(tmp_path)

    refuses("holds no classifier")
    LinearBaseline().fit(*corpus()).save(tmp_path)
    refuses("holds a LinearBaseline")
    save_file({}, tmp_path / "classifier.safetensors", {"format_version": "3"})
    refuses("format version 3")
    (tmp_path / "classifier.safetensors").write_bytes(b"cut short")
    refuses("damaged")


@pytest.mark.parametrize("rule", RULES)
def test_labels_spread_over_a_graph(rule):
    cliques = sparse.block_diag([np.ones((6, 6)) - np.eye(6)] * 2)
    model = NodeClassifier(rule=rule).fit(cliques, ["a", *[None] * 10, "b"])
    expected = ["a"] * 6 + ["b"] * 6
    # The Laplacian sets a node against its neighbours, so it fits the given labels and spreads none.
    assert (model.transduction_.tolist() == expected) == (rule != "laplacian")
    assert model.transduction_[[0, 11]].tolist() == ["a", "b"]


@pytest.mark.parametrize("features", [None, np.repeat(np.eye(2), 6, axis=0)])
def test_a_node_classifier_saves_and_labels_another_graph(features, tmp_path):
    cliques = sparse.block_diag([np.ones((6, 6)) - np.eye(6)] * 2)
    with pytest.raises(SpellGCNError, match="not trained"):
        NodeClassifier().save(tmp_path)
    model = NodeClassifier(rule="symmetric", epochs=40).fit(cliques, ["a", *[None] * 10, "b"], features)
    model.save(tmp_path)
    loaded = NodeClassifier.load(tmp_path)
    assert loaded.transduction_.tolist() == ["a"] * 6 + ["b"] * 6 and loaded.history_ == model.history_
    np.testing.assert_array_equal(loaded.predict_proba(cliques, features), model.probabilities_)
    if features is not None:
        assert loaded.predict(np.ones((2, 2)), [[0, 1], [0, 1]]).tolist() == ["b", "b"]
    with pytest.raises(SpellGCNError, match="was trained on a graph with"):
        loaded.predict(np.ones((2, 2)))
    with pytest.raises(SpellGCNError, match="holds a NodeClassifier"):
        TextGCNClassifier.load(tmp_path)


@pytest.mark.parametrize(
    ("adjacency", "message"), [(np.eye(3), "each of the 2 labels"), (-np.eye(2), "negative"), (np.eye(2, 3), "square")]
)
def test_bad_graphs(adjacency, message):
    with pytest.raises(SpellGCNError, match=message):
        NodeClassifier().fit(adjacency, [0, 1])
