"""One corrector in many threads and processes."""

import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from spellgcn import Corrector, SpellGCNError
from spellgcn.atomic import read_json, write_json
from tests import tiny

TEXTS = [pair.source for pair in tiny.training_and_test_pairs()[1]]


def test_threads_share_a_corrector(tiny_corrector):
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(tiny_corrector.correct, TEXTS)) == tiny_corrector.correct_batch(TEXTS)


def test_the_thread_count_changes_nothing(tiny_model):
    one, three = (Corrector.load(tiny_model, threshold=0, threads=count).correct_batch(TEXTS) for count in (1, 3))
    assert one == three and any(result.edits for result in one)


def test_a_pickle_is_small_and_keeps_the_options(tiny_corrector):
    corrector = tiny_corrector.with_options(threshold="thorough", protect=["我门"], replace={"老师": "教师"})
    data = pickle.dumps(corrector)
    copy = pickle.loads(data)
    assert len(data) < 2000 and copy.threshold == corrector.threshold
    assert copy.correct_batch(TEXTS) == corrector.correct_batch(TEXTS) != tiny_corrector.correct_batch(TEXTS)


def test_a_pickle_refuses_another_model_in_its_folder(tiny_model, tmp_path):
    folder = shutil.copytree(tiny_model, tmp_path / "model")
    data = pickle.dumps(Corrector.load(folder))
    ranker = read_json(folder / "ranker.json")
    ranker["weights"]["character"]["bias"] += 1
    write_json(folder / "ranker.json", ranker)
    with pytest.raises(SpellGCNError, match="not the model that this corrector was pickled with"):
        pickle.loads(data)


def test_datasets_map_and_forked_workers(tiny_model, python, tmp_path):
    (tmp_path / "job.py").write_text(
        f"""
import multiprocessing
from datasets import Dataset
from spellgcn import Corrector

corrector = Corrector.load({str(tiny_model)!r}, threads=2)
expected = [result.target for result in corrector.correct_batch({TEXTS})]

def fix(batch):
    return {{"fixed": [result.target for result in corrector.correct_batch(batch["text"])]}}

dataset = Dataset.from_dict({{"text": {TEXTS}}})
assert list(dataset.map(fix, batched=True, num_proc=2)["fixed"]) == expected != {TEXTS}
with multiprocessing.get_context("fork").Pool(1) as pool:
    assert pool.apply(fix, [dataset[:]])["fixed"] == expected
""",
        "utf-8",
    )
    run = python(tmp_path / "job.py")
    assert run.returncode == 0, run.stderr.decode()
