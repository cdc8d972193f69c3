"""The sentences are model-written and model-labelled. Brackets hold the typed character and the proposed one."""

import re

import pytest

from spellgcn.correction.guards import Guards
from spellgcn.correction.lexicon import Lexicon
from spellgcn.correction.terms import Concordance
from spellgcn.storage.folder import ModelFolder


@pytest.fixture(scope="module")
def guards():
    return Guards(Lexicon(ModelFolder.open().ranker["words"]))


def proposal(marked):
    before, typed, new, after = re.fullmatch(r"(.*)\[(.)(.)\](.*)", marked, re.DOTALL).groups()
    return before + typed + after, len(before), new


@pytest.mark.parametrize(
    ("marked", "spared"),
    [
        ("[他她]今天没有来上班。", True),
        ("其他人都说[她他]很忙。", True),
        ("我喜欢[他它]。", True),
        ("哥哥告诉妹妹，[他她]明天回来。", True),
        ("我姐姐说[他她]明天回来。", False),
        ("今天天[汽气]很好。", False),
    ],
)
def test_pronouns(guards, marked, spared):
    assert guards.swaps_pronoun_blindly(*proposal(marked)) == spared


@pytest.mark.parametrize(
    ("marked", "spared"),
    [
        ("彭[帮邦]怀表示同意。", True),
        ("我和李[键健]一起去。", True),
        ("这是陈美[励丽]的书。", True),
        ("记者高[建健]峰报道。", True),
        ("请[邹周]明先生发言。", True),
        ("李老[是师]来了。", False),
        ("这是一张照[骗片]。", False),
        ("真是望尘莫[即及]啊。", False),
        ("下周开[汇会]。", False),
        ("毛泽[冬东]的诗词。", False),
        ("我很高[心兴]。", False),
        ("王明[以已]经走了。", False),
    ],
)
def test_names(guards, marked, spared):
    assert guards.respells_name(*proposal(marked)) == spared


@pytest.mark.parametrize(
    ("marked", "rest", "spared"),
    [
        ("鲜果[食时]光开业了。", "我常去鲜果食光。\n鲜果食光的果汁很好。", True),
        ("鲜果[食时]光开业了。", "我常去鮮果食光。\n鮮果食光的果汁很好。", True),
        ("鲜果[食时]光开业了。", "我常去那里。", False),
        ("鲜果[食时]光开业了。", "鲜果食光开业了。\n鲜果食光开业了。", False),
        ("鲜果[食时]光开业了。", "我常去鲜果食光。\n鲜果食光的果汁很好。\n鲜果时光在哪里？", False),
        ("我[门们]走吧。", "明天我门去。\n这是我门的。", False),
        ("他迫不[急及]待地问。", "我迫不急待了。\n大家都迫不急待。", False),
        ("明天[在再]说吧。", "他在说话。\n你在说什么？", False),
    ],
)
def test_terms(guards, marked, rest, spared):
    text, offset, new = proposal(marked)
    assert guards.respells_term(text, offset, new, Concordance(f"{text}\n{rest}")) == spared
