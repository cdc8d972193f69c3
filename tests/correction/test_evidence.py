"""The sentences are model-written and model-labelled. Brackets hold the typed character and the proposed one."""

import re

import pytest

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.correction.evidence import doubling, names, pronouns, usage, variants
from spellgcn.correction.lexicon import lexicon as package_lexicon
from spellgcn.text.han import simplified


@pytest.fixture(scope="module")
def lexicon():
    return package_lexicon()


def proposal(marked):
    before, typed, new, after = re.fullmatch(r"(.*)\[(.)(.)\](.*)", marked, re.DOTALL).groups()
    return Candidate(len(before), typed, new), before + typed + after


@pytest.mark.parametrize(
    ("marked", "spared"),
    [
        ("[他她]今天没有来上班。", True),
        ("其他人都说[她他]很忙。", True),
        ("我喜欢[他它]。", True),
        ("哥哥告诉妹妹，[他她]明天回来。", True),
        ("[他她]妻子在医院工作。", True),
        ("[他她]是医生，常去看望母亲。", True),
        ("我姐姐说[他她]明天回来。", False),
        ("[他她]就是我的姐姐。", False),
        ("今天天[汽气]很好。", False),
    ],
)
def test_pronouns(marked, spared):
    assert pronouns.of(*proposal(marked)).get("blind_pronoun", False) == spared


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
        ("这周[未末]我有空。", False),
        ("这张[卓桌]子太矮了。", False),
        ("再拿两张[倚椅]子来。", False),
        ("王明[以已]经走了。", False),
    ],
)
def test_names(lexicon, marked, spared):
    assert ("in_name" in names.of(*proposal(marked), lexicon)) == spared


@pytest.mark.parametrize(("marked", "spared"), [("[作做]出决定", True), ("这叫[做作]", True), ("[做作]为老师", False)])
def test_accepted_variants(marked, spared):
    assert ("accepted_variant" in variants.of(*proposal(marked))) == spared


@pytest.mark.parametrize(
    ("marked", "rest", "spared"),
    [
        ("鲜果[食时]光开业了。", "我常去鲜果食光。\n鲜果食光的果汁很好。", True),
        ("鲜果[食时]光开业了。", "我常去鮮果食光。\n鮮果食光的果汁很好。", True),
        ("鲜果[食时]光开业了。", "我常去那里。", False),
        ("鲜果[食时]光开业了。", "鲜果食光开业了。\n鲜果食光开业了。", False),
        ("鲜果[食时]光开业了。", "我常去鲜果食光。\n鲜果食光的果汁很好。\n鲜果时光在哪里？", False),
        ("感谢大家的支[特持]。", "项目得到了大家的支特。\n我们离不开大家的支特。", False),
        ("我们大力支[特持]。", "政府大力支特这个项目。\n请大力支特我们。", False),
        ("今天天[汽气]很好。", "他说今天天汽不错。\n因为今天天汽太热。", False),
        ("我[门们]走吧。", "明天我门去。\n这是我门的。", False),
        ("他迫不[急及]待地问。", "我迫不急待了。\n大家都迫不急待。", False),
        ("明天[在再]说吧。", "他在说话。\n你在说什么？", False),
    ],
)
def test_terms(lexicon, marked, rest, spared):
    candidate, text = proposal(marked)
    assert ("own_term" in usage.of(candidate, text, Context(f"{text}\n{rest}").concordance, lexicon)) == spared


@pytest.mark.parametrize(
    ("rest", "counts"),
    [
        ("请显示名字。\n这里显示时间。", True),
        ("请显示名字。", False),
        ("请显示名字。\n这里显示时间。" + "\n甲显式\n乙显式\n丙显式", False),
    ],
)
def test_a_word_that_the_document_prefers(lexicon, rest, counts):
    candidate, text = proposal("支持显[示式]标题。")
    assert ("own_word" in usage.of(candidate, text, Context(f"{text}\n{rest}").concordance, lexicon)) == counts


@pytest.mark.parametrize(
    ("before", "piece", "after", "expected"),
    [
        ("安全隐患", "隐患", "排查", {"doubled_word", "doubled_known_word"}),
        ("香蕉", "香蕉", "很甜", {"doubled_word", "doubled_known_word", "doubled_at_clause_start"}),
        ("路很远很远", "很远", "。", {"doubled_word", "doubled_function_word", "doubled_at_clause_end", "tripled"}),
        ("听取了", "了", "报告", set()),
    ],
)
def test_a_doubled_word_is_described_by_its_setting(lexicon, before, piece, after, expected):
    candidate = Candidate(len(before), piece, "", "extra", {"doubled": True})
    found = doubling.of(candidate, before + piece + after, lexicon)
    assert {name for name, value in found.items() if value} - {"doubled_on_purpose"} == expected


@pytest.mark.parametrize(
    ("marked", "is_meant"),
    [
        ("这台机器非常[非常]慢", True),
        ("让我再考慮[考慮]。", True),
        ("走着[走着]天就黑了", True),
        ("他一级[一级]爬上去", True),
        ("整天开会开会[开会]", True),
        ("我们要改进[改进]再改进", True),
        ("他获得了英国文学[文学]士学位", True),
        ("本教程基于[基于]最新的版本", False),
        ("对密码进行[进行]加密", False),
        ("学习新的编程语言[语言]", False),
    ],
)
def test_some_words_stand_twice_on_purpose(lexicon, marked, is_meant):
    before, piece, after = re.split(r"[\[\]]", marked)
    candidate = Candidate(len(before), piece, "", "extra", {"doubled": True})
    assert doubling.of(candidate, simplified(before + piece + after), lexicon)["doubled_on_purpose"] == is_meant
