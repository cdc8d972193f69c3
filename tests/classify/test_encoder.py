import json
import pickle
import shutil
from collections import Counter

import numpy as np
import pytest
import torch
from sklearn.model_selection import cross_val_score

from spellgcn import SpellGCNError
from spellgcn.classify import LinearBaseline, TextGCNClassifier, encoders, features, pretrained
from tests import tiny

TEXTS = [sentence for sentence in tiny.SENTENCES if "电影" in sentence or "苹果" in sentence][::5]
LABELS = ["film" if "电影" in text else "fruit" for text in TEXTS]


@pytest.fixture
def copy(encoder, tmp_path):
    """An encoder that has read nothing yet."""
    return shutil.copytree(encoder, tmp_path / "encoder")


def test_features_are_the_mean_of_each_texts_own_states(copy):
    texts = ["天气", "去图书馆" * 99, "", "电影", "天气", "\ud800"]
    vectors = encoders.open_encoder(str(copy)).encode(texts)
    tokenizer, model = pretrained.load_pretrained(copy)
    for text, vector in zip(texts[:5], vectors, strict=False):
        with torch.no_grad():
            mean = model(**tokenizer(text, truncation=True, max_length=64, return_tensors="pt"))[0][0].mean(dim=0)
        np.testing.assert_allclose(vector, mean / mean.norm(), atol=0.01)


@pytest.mark.parametrize("make", [TextGCNClassifier, TextGCNClassifier.paper, LinearBaseline])
def test_learns_saves_and_pickles(make, encoder, tmp_path):
    model = make(encoder=encoder).fit(TEXTS[::2], LABELS[::2])
    assert model.score(TEXTS[1::2], LABELS[1::2]) > 0.9
    model.save(tmp_path)
    for other in (type(model).load(tmp_path), pickle.loads(pickle.dumps(model))):
        np.testing.assert_array_equal(other.predict_proba(TEXTS), model.predict_proba(TEXTS))
    assert model.predict_with_status(["汉字", "鼹鼠", "？", ""])[1][:2] == ["ok", "unknown words"]


def test_the_encoder_tells_apart_texts_that_the_graph_cannot(encoder):
    texts, labels = ["天 气", "气 天"] * 20, [0, 1] * 20
    assert TextGCNClassifier(pieces=False).fit(texts, labels).score(texts, labels) == 0.5
    assert TextGCNClassifier(pieces=False, encoder=encoder).fit(texts, labels).score(texts, labels) == 1


def test_each_text_is_encoded_once_across_folds(copy, monkeypatch):
    seen, run = Counter(), encoders.TextEncoder._run
    monkeypatch.setattr(encoders.TextEncoder, "_run", lambda self, texts: (seen.update(texts), run(self, texts))[1])
    cross_val_score(TextGCNClassifier(encoder=copy, epochs=3), TEXTS * 2, LABELS * 2, cv=3)
    assert seen == Counter(TEXTS)


def test_memory_is_bounded(copy, monkeypatch):
    monkeypatch.setattr(encoders, "TEXTS_REMEMBERED", 3)
    encoder = encoders.open_encoder(str(copy))
    assert encoder.encode(TEXTS).shape == (len(TEXTS), 48) and len(encoder._memory) == 3


@pytest.mark.parametrize(("language", "name"), [("en", pretrained.ENGLISH), ("zh", pretrained.CHINESE)])
def test_auto_goes_by_language(corpus, encoder, monkeypatch, language, name):
    monkeypatch.setattr(encoders, "find_folder", lambda *_: encoder)
    assert features.link_encoder("auto", corpus(language)[0]).name == name


def test_bad_encoders(copy):
    def refuses(encoder, message):
        with pytest.raises(SpellGCNError, match=message):
            TextGCNClassifier(encoder=encoder).fit(TEXTS, LABELS)

    refuses(True, "must be a Hub name")
    refuses(copy / "no/such", "neither a folder nor a Hub name. To use a copy")
    (copy / "vocab.txt").unlink()
    refuses(copy, "tokenizer")
    (copy / "model.safetensors").rename(copy / "pytorch_model.bin")
    refuses(copy, "Pickles are never loaded")


def test_the_command_compares_with_the_same_features_and_follows_a_moved_encoder(cli, copy, tmp_path):
    data, model = tmp_path / "a.jsonl", tmp_path / "model"
    data.write_text("\n".join(json.dumps({"text": t, "label": one}) for t, one in zip(TEXTS, LABELS, strict=True)))
    status, output, _ = cli("classify", "train", data, "--output", model, "--encoder", copy)
    assert status == 0 and "linear SVM + encoder" in output
    moved = copy.rename(tmp_path / "moved")
    assert "name its folder" in cli("classify", "evaluate", model, data)[2]
    assert cli("classify", "evaluate", model, data, "--encoder", moved)[1] == output
    other = tiny.write_encoder(tmp_path / "other", seed=1)
    assert "other weights" in cli("classify", "predict", model, data, "--encoder", other)[2]
