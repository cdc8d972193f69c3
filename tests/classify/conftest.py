import random

import pytest

TOPICS = {
    "sport": "football goal coach team match striker referee stadium",
    "food": "noodles soup garlic oven recipe butter kitchen dinner",
    "体育": "足球 比赛 教练 球队 冠军 进球 裁判 球场",
    "美食": "面条 大蒜 厨房 晚饭 饺子 酱油 餐厅 味道",
}
FILLERS = {"sport": "people want big day the of", "体育": "今天 我们 觉得 很 的 大家"}


@pytest.fixture(scope="session")
def corpus():
    """Make texts and labels in English or Chinese, with three words of a topic among four of none."""

    def make(language="en", count=60, seed=0):
        rng, names = random.Random(seed), list(TOPICS)[:2] if language == "en" else list(TOPICS)[2:]
        labels = [names[number % 2] for number in range(count)]
        texts = []
        for label in labels:
            words = rng.sample(TOPICS[label].split(), 3) + rng.sample(FILLERS[names[0]].split(), 4)
            texts.append((" " if language == "en" else "").join(rng.sample(words, len(words))))
        return texts, labels

    return make


@pytest.fixture(scope="session")
def vectors(tmp_path_factory):
    rng, path = random.Random(0), tmp_path_factory.mktemp("vectors") / "toy.vec"
    words = " ".join([*TOPICS.values(), *FILLERS.values()]).split()
    rows = [" ".join([word, *(f"{rng.gauss():.3f}" for _ in range(24))]) for word in words]
    path.write_text("\n".join([f"{len(rows)} 24", *rows]), encoding="utf-8")
    return path
