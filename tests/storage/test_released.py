"""What releases 0.1 and 0.2 stored still opens. A README in each folder of `tests/fixtures/` says how it was made."""

import json
import logging
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file

from spellgcn import Corrector, SpellGCNError
from spellgcn.storage.folder import ModelFolder
from spellgcn.training import loop
from spellgcn.training.run import train

FROZEN = Path(__file__).parents[1] / "fixtures/format1"
EACH_FORMAT = pytest.mark.parametrize("stored", [FROZEN, FROZEN.with_name("format2")], ids=lambda path: path.name)


@pytest.fixture(autouse=True)
def frozen_encoder(monkeypatch):
    monkeypatch.setenv("SPELLGCN_ENCODER", str(FROZEN / "encoder"))


@EACH_FORMAT
@pytest.mark.parametrize("origin", ["typing", "learner"])
def test_a_model_makes_the_edits_that_it_made(stored, origin):
    recorded = dict(map(json.loads, (stored / "edits.jsonl").read_text("utf-8").splitlines()))
    assert sum(map(len, recorded.values())) > 20
    for result in Corrector.load(stored / "model", origin=origin).correct_batch(recorded):
        expected = [
            [start, new, pytest.approx(confidence, abs=0.03)] for start, new, confidence in recorded[result.source]
        ]
        assert [[edit.start, edit.replacement, edit.confidence] for edit in result.edits] == expected


def test_a_model_can_be_exported(cli, tmp_path):
    assert cli("export", "transformers", tmp_path, "--model", FROZEN / "model")[0] == 0


@EACH_FORMAT
def test_a_model_grows_and_keeps_what_it_knew(stored, quick_recipe, tmp_path):
    old = ModelFolder.open(stored / "model")
    recipe = replace(quick_recipe, epochs=0.05, learning_rate=1e-9, ranker=False)
    train(tmp_path, pairs=[FROZEN / "pairs.tsv"], recipe=recipe, model=old, grow=True)
    grown = ModelFolder.open(tmp_path / "rejected" if (tmp_path / "rejected").exists() else tmp_path)
    network = grown.blueprint.network
    assert (network.slip_head, network.reads_origin, network.adapter_rank, network.sparse_layers) == (True, True, 48, 4)
    for name, value in old.own_weights().items():
        np.testing.assert_allclose(grown.own_weights()[name][tuple(map(slice, value.shape))], value, atol=1e-4)


def test_an_unfinished_run_resumes_however_often_it_is_stopped(quick_recipe, tmp_path, caplog, monkeypatch):
    folder = shutil.copytree(FROZEN / "unfinished", tmp_path / "run")
    stored = load_file(folder / "checkpoint.safetensors")
    recipe = replace(quick_recipe, epochs=5, batch_tokens=400, validate_every=50, validation_share=0.35)
    schedule, resumed = loop.schedule, []

    def die_at_step_80(optimiser, recipe, step, *rest):
        if step == 50:
            resumed.extend((value.detach().clone(), optimiser.state[value]["step"].item()) for value in optimiser.state)
        if step == 80:
            raise KeyboardInterrupt
        schedule(optimiser, recipe, step, *rest)

    def run(recipe=recipe):
        return train(folder, pairs=[FROZEN / "pairs.tsv"], recipe=recipe, encoder=FROZEN / "encoder")

    with pytest.raises(SpellGCNError, match=r"differs in: .*seed"):
        run(replace(recipe, seed=1))
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(loop, "schedule", die_at_step_80)
        patch.setattr(loop, "CHECKPOINT_SECONDS", -1)
        run()
    kept = [value for name, value in stored.items() if name.startswith("current/") and "screens" not in name]
    assert sorted(value.numpy().tobytes() for value, _ in resumed) == sorted(value.tobytes() for value in kept)
    assert {step for _, step in resumed} == {50}
    with caplog.at_level(logging.INFO, "spellgcn"):
        assert run().blueprint.network.adapter_rank == 24
    assert "Resuming after step 80" in caplog.text
    assert Corrector.load(folder).correct("明天我门去学校。").target == "明天我们去学校。"


def test_an_unfinished_run_of_format_2_resumes_with_its_own_network_and_rates(quick_recipe, tmp_path, caplog):
    folder = shutil.copytree(FROZEN.with_name("format2") / "unfinished", tmp_path / "run")
    with caplog.at_level(logging.INFO, "spellgcn"):
        model = train(folder, pairs=[FROZEN / "pairs.tsv"], recipe=quick_recipe, encoder=FROZEN / "encoder")
    assert "Resuming after step 50" in caplog.text
    assert (model.blueprint.network.adapter_rank, model.blueprint.network.sparse_layers) == (8, 0)
    assert (model.training["recipe"]["slip_rate"], model.training["recipe"]["recorded_rate"]) == (0.052, 0)
    assert Corrector.load(folder).correct("明天我门去学校。").target == "明天我们去学校。"
