"""A toy language and a toy encoder, small enough to train in seconds."""

import itertools
import random

from spellgcn.corpora.pairs import Pair
from spellgcn.text.vocabulary import SPECIAL_TOKENS

TIMES = ["今天", "明天", "昨天", "下午", "晚上", "周末"]
PEOPLE = ["我们", "老师", "同学", "妈妈", "朋友", "哥哥", "医生"]
ACTIONS = ["去学校", "在图书馆", "看电影", "买苹果", "说天气很好", "参加会议", "关门", "写汉字"]
ENDINGS = ["。", "了。", "吗？", "吧！"]
TYPOS = {"们": "门", "气": "汽", "馆": "官", "苹": "平", "加": "家", "校": "笑", "影": "应", "议": "意"}

SENTENCES = ["".join(parts) for parts in itertools.product(TIMES, PEOPLE, ACTIONS, ENDINGS)]
HAN = sorted(set("".join([*TIMES, *PEOPLE, *ACTIONS, *TYPOS.values()]) + "了吗吧們門氣學書己已巳著着"))
TOKENS = [*SPECIAL_TOKENS, "\u2028", *'。？！，"-', "...", *"abc123", "cpu", *HAN]


def misspell(sentence, rng):
    return "".join(TYPOS[char] if char in TYPOS and rng.random() < 0.6 else char for char in sentence)


def training_and_test_pairs():
    rng = random.Random(0)
    pairs = [Pair(misspell(sentence, rng), sentence) for sentence in rng.sample(SENTENCES, len(SENTENCES))]
    return pairs[150:], pairs[:150]


def write_pairs(path, pairs):
    path.write_text("".join(f"{pair.source}\t{pair.target}\n" for pair in pairs), encoding="utf-8")
    return path


def write_encoder(folder, *, head=True, seed=0, **settings):
    import torch
    from transformers import BertConfig, BertForMaskedLM, BertModel

    torch.manual_seed(seed)
    size = {"hidden_size": 48, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 96}
    config = BertConfig(vocab_size=len(TOKENS), max_position_embeddings=66, initializer_range=0.1, **size, **settings)
    (BertForMaskedLM if head else BertModel)(config).save_pretrained(folder)
    (folder / "vocab.txt").write_text("\n".join(TOKENS) + "\n", encoding="utf-8", newline="\n")
    return folder
