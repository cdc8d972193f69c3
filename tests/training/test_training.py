import json
import logging
import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from spellgcn import Corrector, SpellGCNError
from spellgcn.corpora.pairs import Pair, differences
from spellgcn.scoring.metrics import score
from spellgcn.scoring.outcome import Outcome
from spellgcn.storage.folder import ModelFolder
from spellgcn.train import main
from spellgcn.training import loop
from spellgcn.training.calibration import Decoding
from spellgcn.training.inputs import Input
from spellgcn.training.run import _Run, train
from tests import tiny

TRAINING, TEST = tiny.training_and_test_pairs()


def f1_on_unseen_sentences(folder, **options):
    results = Corrector.load(folder, **options).correct_batch(pair.source for pair in TEST)
    return score(Outcome.of(pair, result.target) for pair, result in zip(TEST, results, strict=True)).f1


def report_of(mended, wrong):
    return score(Outcome.of(Pair("汽", "气"), "气" if number < mended else "汽") for number in range(wrong))


@pytest.fixture
def command(tmp_path):
    def run(*arguments, output="model"):
        quick = ["--output", tmp_path / output, "--epochs", 0.2, "--precision", "float32"]
        return main([str(argument) for argument in (*quick, *arguments)])

    return run


def test_a_tiny_model_learns_saves_and_reloads(tiny_model, encoder, pairs_file, command, tmp_path):
    assert command("--encoder", encoder, "--pairs", pairs_file, "--learning-rate", 1e-9) == 0
    assert f1_on_unseen_sentences(tmp_path / "model") < 0.2
    assert f1_on_unseen_sentences(tiny_model) > 0.9
    assert f1_on_unseen_sentences(tiny_model, engine="torch") > 0.9


def test_grow_raises_the_adapters_rank(tiny_model, pairs_file, command, tmp_path, capsys):
    options = "--from-model", tiny_model, "--pairs", pairs_file, "--adapter-rank", 64, "--no-ranker"
    assert command(*options) == 2 and "--grow" in capsys.readouterr().err
    assert command(*options, "--grow") == 0
    ranks = [ModelFolder.open(path.parent).blueprint.network.adapter_rank for path in tmp_path.rglob("config.json")]
    assert 64 in ranks


def test_the_script_trains_the_papers_recipe_and_scores_three_years(tmp_path):
    def write(folder, names, pairs):
        (tmp_path / folder).mkdir()
        labels = [", ".join(f"{at}, {char}" for at, char in differences(p.source, p.target)) or "0" for p in pairs]
        inputs = "".join(f"(pid={n})\t{pair.source}\n" for n, pair in enumerate(pairs))
        (tmp_path / folder / names.format("Input")).write_text(inputs, "utf-8")
        (tmp_path / folder / names.format("Truth")).write_text(
            "".join(f"{n}, {x}\n" for n, x in enumerate(labels)), "utf-8"
        )

    write("merged", "Training{}All.txt", TRAINING)
    for year in (13, 14, 15):
        write(f"sighan{year}", "Test{}.txt", TEST)
    (tmp_path / "gcn_graph.ty_xj").mkdir()
    (tmp_path / "gcn_graph.ty_xj/SimilarShape.txt").write_text("己,已巳\n门,们\n", "utf-8")
    (tmp_path / "gcn_graph.ty_xj/SimilarPronunciation.txt").write_text("气\t汽\t\t\t\t\n馆\t\t官\t\t\t\n", "utf-8")
    encoder = tiny.write_encoder(tmp_path / "bare", head=False)

    script = Path(__file__).parents[2] / "scripts/train_and_score.sh"
    options = ["--encoder", encoder, "--learning-rate", "3e-3", "--epochs", "6"]
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    run = subprocess.run([script, tmp_path, tmp_path / "model", *options], capture_output=True, env=os.environ | path)
    assert run.returncode == 0, run.stderr.decode()
    assert all(f"SIGHAN{year}: 150 sentences, convention:paper".encode() in run.stdout for year in (13, 14, 15))
    assert b"left" in run.stderr and b"validation F1" in run.stderr
    shutil.rmtree(encoder)  # A fully trained model stands alone.
    assert f1_on_unseen_sentences(tmp_path / "model", engine="torch") > 0.9


def test_a_killed_run_resumes_to_the_same_weights(tiny_model, encoder, pairs_file, quick_recipe, tmp_path, caplog):
    def run(recipe=quick_recipe, **options):
        return train(tmp_path, pairs=[pairs_file], recipe=recipe, encoder=encoder, **options)

    def die_at_step_70(optimiser, recipe, step, *rest, schedule=loop.schedule):
        if step == 70:
            raise KeyboardInterrupt
        schedule(optimiser, recipe, step, *rest)

    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(loop, "schedule", die_at_step_70)
        run()
    with pytest.raises(SpellGCNError, match="not a finished model"):
        Corrector.load(tmp_path)
    with pytest.raises(SpellGCNError, match="differs in: seed"):
        run(replace(quick_recipe, seed=1))
    with caplog.at_level(logging.INFO, "spellgcn"):
        resumed = run(overwrite=True)
    assert "Resuming after step 50" in caplog.text
    unbroken = ModelFolder.open(tiny_model).own_weights()
    assert all(np.array_equal(value, unbroken[name]) for name, value in resumed.own_weights().items())


def test_the_best_model_is_kept_not_the_last(encoder, pairs_file, quick_recipe, tmp_path, monkeypatch):
    seen = []

    def falling_f1(run, model):
        seen.append(model.gate.bias.detach().clone().numpy())
        return report_of(mended=100 - len(seen), wrong=100)

    monkeypatch.setattr(_Run, "_validate_step", falling_f1)
    recipe = replace(quick_recipe, epochs=0.5, validate_every=5, ranker=False)
    saved = train(tmp_path, pairs=[pairs_file], recipe=recipe, encoder=encoder).own_weights()["gate.bias"]
    assert np.array_equal(saved, seen[0]) and not np.array_equal(saved, seen[-1])


def test_a_finished_model_is_overwritten_only_when_asked(tiny_model, encoder, pairs_file, command, tmp_path, capsys):
    folder = shutil.copytree(tiny_model, tmp_path / "model")
    before = ModelFolder.open(folder).digest
    assert command("--encoder", encoder, "--pairs", pairs_file) == 2
    assert "--overwrite" in capsys.readouterr().err and ModelFolder.open(folder).digest == before
    assert command("--encoder", encoder, "--pairs", pairs_file, "--overwrite", "--no-graph", "--no-ranker") == 0
    replaced = ModelFolder.open(folder)
    assert not any(name.startswith(("refiner", "gate")) for name in replaced.own_weights())
    assert not (folder / "ranker.json").exists()


def test_a_handful_of_validation_errors_does_not_choose_the_model(encoder, quick_recipe, tmp_path, monkeypatch):
    scores = iter([5, *[0] * 9])
    monkeypatch.setattr(_Run, "_validate_step", lambda run, model: report_of(mended=next(scores), wrong=5))
    records = [(pair.source, pair.target) for pair in TRAINING[:10]]
    record = train(tmp_path, pairs=[records], recipe=replace(quick_recipe, validate_every=1), encoder=encoder).training
    assert record["best_step"] == record["steps"] > 1


def test_the_encoders_folder_is_never_the_output(encoder, pairs_file, command, capsys):
    assert command("--encoder", encoder, "--pairs", pairs_file, "--overwrite", output=encoder) == 2
    assert "holds the encoder" in capsys.readouterr().err


def test_a_users_readme_is_not_overwritten(encoder, pairs_file, command, tmp_path):
    (tmp_path / "README.md").write_text("mine")
    assert command("--encoder", encoder, "--pairs", pairs_file, output=".") == 2
    assert (tmp_path / "README.md").read_text() == "mine"


def test_going_on_from_a_model_under_either_recipe_keeps_what_it_knew(tiny_model, pairs_file, command, tmp_path):
    prose = tmp_path / "prose.txt"
    prose.write_text("\n".join(pair.target for pair in TRAINING[:200]), "utf-8")
    gentle = ["--learning-rate", 1e-5]
    assert command("--from-model", tiny_model, "--prose", prose, *gentle, output="prose") == 0
    assert ModelFolder.open(tmp_path / "prose").ranker == ModelFolder.open(tiny_model).ranker
    assert command("--from-model", tiny_model, "--pairs", pairs_file, "--recipe", "paper", *gentle, output="full") == 0
    assert command("--from-model", tmp_path / "full", "--pairs", pairs_file, *gentle, output="again") == 0
    trained = [next((tmp_path / name).glob("rejected"), tmp_path / name) for name in ("prose", "full", "again")]
    assert all(f1_on_unseen_sentences(folder) > 0.85 for folder in trained)


def test_continuing_is_gentle_by_default_and_prints_both_scores(tiny_model, command, tmp_path, capsys):
    few = tiny.write_pairs(tmp_path / "few.tsv", TRAINING[:49])
    assert command("--from-model", tiny_model, "--pairs", few) == 0
    figures = r"training: F1 [\d.]+, with \d+ of \d+ wrong sentences mended, \d+ of \d+ correct ones changed"
    assert re.search(f"Before {figures}.*After {figures}", capsys.readouterr().err, re.DOTALL)
    before, after = (ModelFolder.open(folder).own_weights()["gate.bias"] for folder in (tiny_model, tmp_path / "model"))
    assert abs(after - before).max() < 1e-4


def test_a_model_that_validates_worse_than_its_start_is_set_aside(tiny_model, pairs_file, command, tmp_path, capsys):
    assert command("--from-model", tiny_model, "--pairs", pairs_file, "--learning-rate", 1) == 0
    assert "validates worse" in capsys.readouterr().err
    start, kept, rejected = map(ModelFolder.open, (tiny_model, tmp_path / "model", tmp_path / "model/rejected"))
    assert (kept.digest, kept.ranker) == (start.digest, start.ranker) and rejected.digest != start.digest


@pytest.mark.parametrize("is_same_data", [True, False])
def test_cross_validation_does_not_count_against_a_model_whose_start_had_the_same_pairs(
    is_same_data, tiny_model, pairs_file, quick_recipe, tmp_path, monkeypatch
):
    def harshly(start, *rest):
        return Decoding(start.model.ranker, start.model.threshold, report_of(0, 10), is_cross_validated=True)

    monkeypatch.setattr("spellgcn.training.run.calibrate", harshly)
    pairs = pairs_file if is_same_data else shutil.copy(pairs_file, tmp_path / "other.tsv")
    recipe = replace(quick_recipe, epochs=0.1, learning_rate=1e-12)
    train(tmp_path / "model", pairs=[Input(pairs, weight=2)], recipe=recipe, model=ModelFolder.open(tiny_model))
    assert (tmp_path / "model/rejected").exists() != is_same_data


def test_documents_teach_a_model_and_decide_whether_it_is_kept(encoder, command, tmp_path, capsys):
    records = ({"document": n // 20, "source": pair.source, "target": pair.target} for n, pair in enumerate(TRAINING))
    (tmp_path / "documents.jsonl").write_text("\n".join(map(json.dumps, records)), "utf-8")
    options = "--documents", tmp_path / "documents.jsonl", "--validation-share", 0.3, "--batch-tokens", 400
    assert command(*options, "--encoder", encoder, "--epochs", 2, "--learning-rate", 1e-2) == 0
    assert re.search(r"After training: F1 (9\d|100)\..*errors mended", capsys.readouterr().err)
    assert command(*options, "--from-model", tmp_path / "model", "--learning-rate", 1, output="worse") == 0
    assert (
        re.search("Before training: .*errors mended", capsys.readouterr().err)
        and (tmp_path / "worse/rejected").exists()
    )


def test_prose_alone_teaches_a_new_model_in_mixed_precision(encoder, quick_recipe, tmp_path):
    (tmp_path / "prose.txt").write_text("\n".join(pair.target for pair in TRAINING), "utf-8")
    recipe = replace(quick_recipe, prose_epochs=5, corruption_rate=0.15, precision="bfloat16")
    train(tmp_path / "model", prose=[tmp_path / "prose.txt"], recipe=recipe, encoder=encoder)
    assert f1_on_unseen_sentences(tmp_path / "model") > 0.6


def test_made_slips_teach_a_model_to_add_drop_and_swap(encoder, quick_recipe, tmp_path):
    (tmp_path / "prose.txt").write_text("\n".join(pair.target for pair in TRAINING), "utf-8")
    recipe = replace(quick_recipe, prose_epochs=14, slip_rate=0.25, speech_share=0, ocr_share=0, short_share=0)
    recipe = replace(recipe, learning_rate=5e-3, mask_rate=0.15, validate_every=1000, threshold=0.5)
    model = train(tmp_path / "model", prose=[tmp_path / "prose.txt"], recipe=recipe, encoder=encoder)
    results = Corrector.load(model.path).correct_batch(["明天我们去去学校。", "明天我们在图馆。", "明天我们参加议会。"])
    assert [result.target for result in results] == ["明天我们去学校。", "明天我们在图书馆。", "明天我们参加会议。"]
    assert [edit.category for result in results for edit in result.edits] == ["extra", "missing", "order"]


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ("天汽\t天气\n天汽\n", [], "rows.tsv:2: "),
        ("天汽\t天气\n", ["--weight", "other.tsv=2"], "not among the files"),
        ("天汽\t天气\n", ["--device", "gpu"], "can't be used"),
        ("天汽\t天气\n", ["--grow"], "--from-model"),
        ("天汽\t天气\n", [], "Too little"),
        ("天汽\t天气\n", ["--mask-rate", 15], "from 0 to 1"),
        ("天汽\t天气\n", ["--from-model", "shipped"], "Leave out --encoder"),
    ],
)
def test_bad_input_gets_one_clear_line(encoder, command, tmp_path, capsys, rows, options, message):
    (tmp_path / "rows.tsv").write_text(rows, "utf-8")
    assert command("--encoder", encoder, "--pairs", tmp_path / "rows.tsv", *options) == 2
    assert message in capsys.readouterr().err


def test_without_the_extra_one_line_gives_the_install_command(python):
    run = python(
        "-c",
        "import runpy, sys; sys.modules['torch'] = None; runpy.run_module('spellgcn.train', None, '__main__')",
        "--output",
        "x",
    )
    assert run.returncode == 2
    assert len(run.stderr.splitlines()) == 1 and b'pip install ".[train]"' in run.stderr
