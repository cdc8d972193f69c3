import json
from pathlib import Path

import pytest

from spellgcn.classify.base import TextClassifier

FROZEN = Path(__file__).parents[1] / "fixtures/format1/classifiers"
EXPECTED = json.loads((FROZEN / "expected.json").read_bytes())


@pytest.mark.parametrize("name", ["textgcn", "paper", "hybrid", "svm"])
def test_a_classifier_of_format_1_predicts_as_it_did_and_saves_again(name, tmp_path):
    old = TextClassifier.load(FROZEN / name)
    old.save(tmp_path)
    for model in (old, TextClassifier.load(tmp_path)):
        assert model.classes_.tolist() == ["sport", "美食"]
        assert model.predict_proba(EXPECTED["texts"])[:, 0] == pytest.approx(EXPECTED["sport"][name], abs=1e-5)
        assert model.was_trained_on(["Garlic soup for dinner", "zzz"]).tolist() == [True, False]
