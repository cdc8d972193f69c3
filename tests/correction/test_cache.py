import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from spellgcn.correction.examiner import Examiner
from spellgcn.storage.results import RESULTS_FILE, ResultStore
from tests import tiny

TEXTS = sorted({pair.source for pair in tiny.training_and_test_pairs()[1]})[:40]


@pytest.fixture
def examined(monkeypatch):
    """The text of each passage that the model reads."""
    texts, examine = [], Examiner.examine

    def spy(self, passages, kinds):
        texts.extend(passage.text for passage in passages)
        return examine(self, passages, kinds)

    monkeypatch.setattr(Examiner, "examine", spy)
    return texts


@pytest.fixture
def eager(tiny_corrector):
    return tiny_corrector.with_options(threshold=0.01)


def test_only_a_changed_passage_is_read_again(eager, examined, tmp_path):
    changed = ["我" + TEXTS[0], *TEXTS[1:]]
    cold = eager.correct_batch(changed)
    assert sum(len(result.edits) for result in cold) > 5
    eager.with_cache(ResultStore(tmp_path / "a")).correct_batch(TEXTS)
    examined.clear()
    assert eager.with_cache(ResultStore(tmp_path / "a")).correct_batch(changed) == cold
    assert examined == changed[:1]


@pytest.mark.parametrize(
    "options", [{"threshold": 0.9}, {"protect": list(TEXTS[0])}, {"select": ["extra"]}, {"origin": "ocr"}]
)
def test_other_options_get_their_own_results(eager, options):
    cached = eager.with_cache(ResultStore())
    cached.correct_batch(TEXTS)
    assert cached.with_options(**options).correct_batch(TEXTS) == eager.with_options(**options).correct_batch(TEXTS)


def test_another_model_shares_no_results(eager, shipped):
    store, text = ResultStore(), "今天天汽很好。"
    eager.with_cache(store).correct(text)
    assert shipped.with_cache(store).correct(text) == shipped.correct(text) != eager.correct(text)


def test_the_file_holds_no_text(eager, tmp_path):
    eager.with_cache(ResultStore(tmp_path / "a")).correct_batch(TEXTS)
    data = (tmp_path / "a").read_bytes()
    assert not any(text[:3].encode(code) in data for text in TEXTS for code in ("utf-8", "utf-16-le", "unicode_escape"))
    assert b"character" not in data
    assert os.name == "nt" or (tmp_path / "a").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("damage", ["header", "cut", "records", "table"])
def test_a_damaged_file_is_made_again(eager, examined, tmp_path, damage):
    path, store = tmp_path / "a", ResultStore(tmp_path / "a")
    cold = eager.with_cache(store).correct_batch(TEXTS)
    store.close()
    if damage in ("header", "cut"):
        path.write_bytes(b"not a database" * 100 if damage == "header" else path.read_bytes()[:5000])
    else:
        statement = "UPDATE records SET record = 'x'" if damage == "records" else "ALTER TABLE records DROP record"
        sqlite3.connect(path).executescript(statement).connection.close()
    assert eager.with_cache(ResultStore(path)).correct_batch(TEXTS) == cold
    examined.clear()
    assert eager.with_cache(ResultStore(path)).correct_batch(TEXTS) == cold and not examined


def test_a_file_that_cannot_be_made_or_is_held_is_done_without(eager, tmp_path, monkeypatch):
    monkeypatch.setattr("spellgcn.storage.results._PATIENCE", 0)
    (tmp_path / "file").touch()
    holder = sqlite3.connect(tmp_path / "held")
    holder.execute("BEGIN EXCLUSIVE")
    for path in (tmp_path / "file/a", tmp_path / "held"):
        assert eager.with_cache(ResultStore(path)).correct_batch(TEXTS) == eager.correct_batch(TEXTS)
    assert (tmp_path / "held").exists()
    holder.close()


def test_rival_stores_stay_bounded_and_keep_the_newest(tmp_path):
    def fill(name):
        store = ResultStore(tmp_path / "a", 200_000)
        for batch in range(60):
            records = {b"%d %d %d" % (name, batch, row): bytes([name, batch]) * 500 for row in range(10)}
            store.put(records)
            assert store.get(list(records)).items() <= records.items()

    with ThreadPoolExecutor() as pool:
        list(pool.map(fill, range(3)))
    store = ResultStore(tmp_path / "a", 200_000)
    store.put({b"last": b"record"})
    assert store.get([b"0 0 0", b"last"]) == {b"last": b"record"}
    assert 100_000 < (tmp_path / "a").stat().st_size < 250_000


def test_check_uses_the_cache_unless_told_not_to(cli, tiny_model, eager, examined, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    results = Path(os.environ["SPELLGCN_CACHE"], RESULTS_FILE)
    results.unlink(missing_ok=True)
    Path("a.md").write_text("\n\n".join(TEXTS), "utf-8")
    command = "check", "a.md", "--model", tiny_model, "--threshold", "0.01"
    eager.correct_batch(TEXTS)
    cold = cli(*command, "--no-cache")
    assert cold[0] == 1 and not results.exists()
    assert cli(*command) == cold
    examined.clear()
    assert cli(*command) == cold and not examined
    assert cli(*command, "--no-cache") == cold and examined
