import json
import shutil

import pytest
import torch
from safetensors.torch import load_file, save_file

from spellgcn import Corrector, SpellGCNError
from spellgcn.storage.encoder import load_encoder
from spellgcn.storage.folder import FORMAT_VERSION, ModelFolder
from tests import tiny


@pytest.fixture
def model(tiny_model, tmp_path):
    return shutil.copytree(tiny_model, tmp_path / "model")


def test_a_folder_is_safetensors_json_and_a_card(tiny_model, encoder):
    names = {"config.json", "model.safetensors", "vocabulary.json", "graphs.json", "ranker.json", "README.md"}
    assert {path.name for path in tiny_model.iterdir()} == names
    config = json.loads((tiny_model / "config.json").read_bytes())
    assert (config["format_version"], config["base"]["name"]) == (FORMAT_VERSION, str(encoder))
    assert "`pairs.tsv`: 1,194 pairs" in (tiny_model / "README.md").read_text("utf-8")


def test_graphs_keep_their_pairs_in_a_new_process(tiny_model, python):
    code = f"""
from spellgcn.storage.folder import ModelFolder
blueprint = ModelFolder.open({str(tiny_model)!r}).blueprint
index, table = blueprint.vocabulary.han_index, blueprint.relations
print([table.labels(table.between(index[a], index[b])) for a, b in ["校笑", "己巳", "天好"]])"""
    assert python("-c", code, PYTHONHASHSEED="7").stdout.strip() == b"[[1, 0], [5, 2], [0, 0]]"


def test_a_newer_format_asks_for_an_upgrade(model):
    (model / "config.json").write_text(json.dumps({"format_version": FORMAT_VERSION + 1}))
    with pytest.raises(SpellGCNError, match="Upgrade SpellGCN"):
        ModelFolder.open(model)


@pytest.mark.parametrize("name", ["config.json", "model.safetensors", "vocabulary.json", "graphs.json", "ranker.json"])
def test_a_cut_or_missing_file_is_named(model, name):
    (model / name).write_bytes((model / name).read_bytes()[:50])
    with pytest.raises(SpellGCNError, match=name):
        Corrector.load(model)
    (model / name).unlink()
    with pytest.raises(SpellGCNError, match=name):
        Corrector.load(model)


def test_an_encoder_is_not_a_model(encoder):
    with pytest.raises(SpellGCNError, match="--encoder"):
        ModelFolder.open(encoder)


def test_another_encoder_is_refused(tiny_model, tmp_path):
    with pytest.raises(SpellGCNError, match="other weights"):
        ModelFolder.open(tiny_model).all_weights(tiny.write_encoder(tmp_path, seed=1))


def test_pickled_weights_are_not_loaded(encoder, tmp_path):
    folder = shutil.copytree(encoder, tmp_path / "encoder")
    torch.save(load_file(folder / "model.safetensors"), folder / "pytorch_model.bin")
    (folder / "model.safetensors").unlink()
    with pytest.raises(SpellGCNError, match="pickled weights are never loaded"):
        load_encoder(str(folder))


def test_an_encoder_in_bfloat16_with_tokenizer_json(encoder, tmp_path):
    shutil.copy(encoder / "config.json", tmp_path)
    weights = {name: value.bfloat16() for name, value in load_file(encoder / "model.safetensors").items()}
    save_file(weights, tmp_path / "model.safetensors")
    vocabulary = dict(sorted((token, index) for index, token in enumerate(tiny.TOKENS)))
    (tmp_path / "tokenizer.json").write_text(json.dumps({"model": {"vocab": vocabulary}}))
    loaded, original = load_encoder(str(tmp_path)), load_encoder(str(encoder))
    assert loaded.tokens == original.tokens == tiny.TOKENS
    assert all(abs(loaded.weights[name] - value).max() < 0.01 for name, value in original.weights.items())
