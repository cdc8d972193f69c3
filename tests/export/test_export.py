from dataclasses import replace

import numpy as np
import onnxruntime
import pytest
from transformers import AutoModelForMaskedLM, AutoTokenizer, BertForMaskedLM

from spellgcn.engine.interface import Query
from spellgcn.engine.torch_engine import TorchEngine
from spellgcn.storage.folder import ModelFolder
from spellgcn.training.recipe import RECIPES
from spellgcn.training.run import train

TEXTS = ["明天我门去图书官。", "天汽很好", "妈妈买平果吗？"]


@pytest.fixture(scope="module", params=["adapter", "paper"])
def model(request, tiny_model, encoder, pairs_file, tmp_path_factory):
    if request.param == "adapter":
        return ModelFolder.open(tiny_model)
    recipe = replace(RECIPES["paper"], epochs=0.2, learning_rate=1e-2)
    return train(tmp_path_factory.mktemp("paper"), pairs=[pairs_file], recipe=recipe, encoder=encoder)


def assert_scores_equal_the_models(logits, model):
    vocabulary, engine = model.blueprint.vocabulary, TorchEngine.load(model.blueprint, model.all_weights(), "cpu")
    columns = [vocabulary.ids[char] for char in vocabulary.han]
    for text, row in zip(TEXTS, logits, strict=True):
        ids = tuple(vocabulary.encode(text).ids)
        ((_, expected),) = engine.read([Query(ids, tuple(range(len(ids))))], "typing")
        np.testing.assert_allclose(row[1 : len(ids) + 1, columns], expected.scores, atol=1e-3)


def test_transformers_folder(model, cli, tmp_path, monkeypatch):
    monkeypatch.setattr("transformers.dynamic_module_utils.HF_MODULES_CACHE", str(tmp_path / "modules"))
    folder = tmp_path / "out"
    assert cli("export", "transformers", folder, "--model", model.path)[0] == 0
    has_bias = model.blueprint.network.relation_bias
    network = AutoModelForMaskedLM.from_pretrained(folder, trust_remote_code=has_bias)
    assert has_bias or type(network) is BertForMaskedLM
    inputs = AutoTokenizer.from_pretrained(folder, trust_remote_code=has_bias)(TEXTS, padding=True, return_tensors="pt")
    assert_scores_equal_the_models(network(**inputs).logits.detach().numpy(), model)


def test_the_relation_bias_is_never_dropped_in_silence(tiny_model, cli, tmp_path):
    cli("export", "transformers", tmp_path, "--model", tiny_model)
    with pytest.raises(ValueError, match="trust_remote_code"):
        AutoModelForMaskedLM.from_pretrained(tmp_path)
    with pytest.raises(RuntimeError, match="mismatch"):
        BertForMaskedLM.from_pretrained(tmp_path)


def test_onnx(model, cli, tmp_path):
    assert cli("export", "onnx", tmp_path, "--model", model.path)[0] == 0
    inputs = AutoTokenizer.from_pretrained(tmp_path)(TEXTS, padding=True, return_tensors="np")
    session = onnxruntime.InferenceSession(tmp_path / "model.onnx")
    (logits,) = session.run(["logits"], {name: inputs[name] for name in ("input_ids", "attention_mask")})
    assert_scores_equal_the_models(logits, model)


def test_nothing_is_overwritten(tiny_model, cli, tmp_path):
    (tmp_path / "config.json").write_text("mine")
    status, _, error = cli("export", "transformers", tmp_path, "--model", tiny_model)
    assert status == 2 and "already exists" in error and (tmp_path / "config.json").read_text() == "mine"
