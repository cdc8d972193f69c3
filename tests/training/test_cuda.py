from dataclasses import replace

import pytest
import torch

from spellgcn import Corrector
from spellgcn.training.recipe import RECIPES
from spellgcn.training.run import train
from tests import tiny

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="There is no CUDA GPU")

TEST = tiny.training_and_test_pairs()[1]


def share_right(corrector):
    results = corrector.correct_batch(pair.source for pair in TEST)
    return sum(result.target == pair.target for result, pair in zip(results, TEST, strict=True)) / len(TEST)


@pytest.mark.parametrize("name", RECIPES)
def test_a_model_trained_on_a_gpu_corrects_on_both_devices(name, quick_recipe, encoder, pairs_file, tmp_path):
    recipe = quick_recipe if name == "adapter" else replace(RECIPES[name], learning_rate=3e-3, epochs=6)
    train(tmp_path, pairs=[pairs_file], recipe=replace(recipe, precision="auto"), encoder=encoder, device="cuda")
    assert share_right(Corrector.load(tmp_path, device="cuda")) > 0.9
    assert share_right(Corrector.load(tmp_path)) > 0.9


def test_the_shipped_model_makes_the_same_edits_on_a_gpu(shipped):
    texts = [
        "今天天汽很好，我门去公园吧。",
        "我们去图书书馆看书。",
        "他拿出一张照爿给我看。",
        "這個問提很難回答。",
        "没有错误。",
    ]
    on_gpu, on_cpu = (
        [result.target for result in corrector.correct_batch(texts)]
        for corrector in (Corrector.load(device="cuda"), shipped)
    )
    assert on_gpu == on_cpu != texts
