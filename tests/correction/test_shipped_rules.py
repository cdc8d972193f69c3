"""Rules, terms and look-alikes, with the shipped model's masked looks."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spellgcn.correction.explanation import explain_edit
from spellgcn.correction.glossary import Glossary
from spellgcn.correction.lexicon import read_list
from spellgcn.correction.rules.variants import variants

VARIANT_LISTS = ("variants.txt", "dictionary_variants.txt")

MENDED = {
    "lookalike": [
        ("我们使⽤这个⽅法进⾏计算。", "我们使用这个方法进行计算。"),
        ("这个⽤⼾的⻋很⻓", "这个用户的车很长"),
        ("這個⽤⼾", "這個用戶"),
        ("从重\uf97e刑", "从重量刑"),
        ("这是—个十分重要的问题。", "这是一个十分重要的问题。"),
        ("全市常住人ロ达到八百万。", "全市常住人口达到八百万。"),
    ],
    "punctuation": [
        ("会议指出,今年的任务十分艰巨.", "会议指出，今年的任务十分艰巨。"),
        ("他来了,又走了.我们都很难过!", "他来了，又走了。我们都很难过！"),
        ("注意: 你真的要用Python, 而不用别的吗?", "注意：你真的要用Python，而不用别的吗？"),
        ("请抓好落实。。大家，，好，。", "请抓好落实。大家，好。"),
        ("他想了想...又说。。。", "他想了想……又说……"),
        ('他说"你好"，用了API(应用程序接口）。', "他说“你好”，用了API（应用程序接口）。"),
    ],
    "script": [
        ("我们要加强对这个問題的研究。", "我们要加强对这个问题的研究。"),
        ("這位皇後的頭發很長。", "這位皇后的頭髮很長。"),
        ("這個問题和头发無關。", "這個問題和頭髮無關。"),
    ],
    "pinyin": [
        ("周末我想去图书guan借两本小说。", "周末我想去图书馆借两本小说。"),
        ("我们一起去吃fan吧，这个wenti以后再说。", "我们一起去吃饭吧，这个问题以后再说。"),
        ("她的頭fa很長，也很漂亮。", "她的頭髮很長，也很漂亮。"),
    ],
    "consistency": [
        (
            "诺依曼提出了它。诺依曼是数学家。后来诺伊曼去了美国。",
            "诺依曼提出了它。诺依曼是数学家。后来诺依曼去了美国。",
        ),
    ],
}
LEFT = {
    "lookalike": [
        "北京—天津的列车，三—五天——不，手—眼协调",
        "部首⽔和⼧",
        "他买了一台カメラ。",
        "これは⽇本語の⽂章です。",
        "见 https://example.com/使⽤",
    ],
    "punctuation": [
        "版本1.2.3的函数f(a,b)在12:30发布，见README.md。",
        "美国总统约翰·肯尼迪说，共有1,000人。真的吗？！",
        "调用print(甲,乙)和`丙,丁`就可以得到想要的结果。",
        "首先，println! 调用了一个宏，然后我们在这里加上 use rand::Rng;。",
        "张三,25,北京",
        '{"名称": "你好,世界"}',
        "The word 你好, which means hello, is common.",
        "张三. 现代汉语[M]. 北京: 商务印书馆, 2020.",
        "一. 概述\n1）先看区间[0,1）的值；二）再看别的",
        "他说：“第一段。\n“第二段。”",
        "今日は,いい天気ですね.",
    ],
    "script": [
        "天皇後來住在這裏，離那邊三公里。",
        "这个字的繁体是“問”，他说得对。",
        "这里写着一句话，对吗？這個問題很難。",
    ],
    "pinyin": ["用ping命令和long类型，再执行make命令。", "这个demo很好，Zhang先生用 guan 作变量名。"],
    "consistency": ["研究院的研究员回到研究院。"],
}


def by_category(table):
    return [(category, case) for category, cases in table.items() for case in cases]


@pytest.mark.parametrize(("category", "case"), by_category(MENDED))
def test_faults_are_mended(shipped, category, case):
    result = shipped.with_options(select=[category]).correct(case[0])
    assert result.target == case[1] and {edit.category for edit in result.edits} == {category}
    assert not shipped.with_options(select=["order"]).correct(case[0]).edits


@pytest.mark.parametrize(("category", "text"), by_category(LEFT))
def test_right_text_is_left(shipped, category, text):
    assert shipped.with_options(select=[category]).correct(text).edits == ()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("我们釆用了新的方法，请大家仔细检査。", "我们采用了新的方法，请大家仔细检查。"),
        ("这家证劵公司毎天都很忙。", "这家证券公司每天都很忙。"),
        ("這次疫情的衝撃很大。", "這次疫情的衝擊很大。"),
        ("她的頭髪很長，也很漂亮。", "她的頭髮很長，也很漂亮。"),
        ("這個項目的開発需要三年。", "這個項目的開發需要三年。"),
        ("这座大殿的斗栱保存完好。", "这座大殿的斗栱保存完好。"),
        ("這條綫路由衞生署管理。", "這條綫路由衞生署管理。"),
        ("他的名字里有一个“髙”字。", "他的名字里有一个“髙”字。"),
        ("毎日、新聞を読みます。", "毎日、新聞を読みます。"),
    ],
)
def test_a_form_that_standard_chinese_lacks_is_mended_where_it_breaks_a_word(shipped, text, expected):
    assert shipped.with_options(select=["spelling"]).correct(text).target == expected


def test_a_simplified_term_takes_the_traditional_form_that_fits(shipped):
    corrector = shipped.with_options(terms=["理发师协会"], select=["term"])
    assert corrector.correct("他加入了理法師協會。").target == "他加入了理髮師協會。"


def test_an_unusual_form_can_be_protected(shipped):
    text = "他在山一证劵工作过十年。"
    assert shipped.correct(text).edits and not shipped.with_options(protect=["山一证劵"]).correct(text).edits


def test_a_lone_mark_is_reported_and_not_written(shipped):
    text = "他说：“我读过《红楼梦，很喜欢）。"
    result = shipped.with_options(select=["punctuation"]).correct(text)
    assert result.target == text
    assert [(edit.original, edit.rule) for edit in result.edits] == [(mark, "punctuation/unpaired") for mark in "“《）"]


def test_parts_are_judged_by_their_document(shipped):
    parts = ["诺依曼说：“这个问题，", "对诺依曼来说很难。”", "诺伊曼笑了", "問題"]
    corrector = shipped.with_options(select=["consistency", "punctuation", "script"])
    together = corrector.correct_iter(parts, parts_of="\n".join(parts))
    assert [[edit.replacement for edit in result.edits] for result in together] == [[], [], ["诺依曼"], ["问", "题"]]
    assert [len(result.edits) for result in corrector.correct_batch(parts)] == [1, 1, 0, 0]


def test_the_model_and_the_lists_read_real_characters(shipped):
    result = shipped.with_options(replace={"使用": "采用"}).correct("今天天汽很好，我们使⽤这个⽅法。")
    assert result.target == "今天天气很好，我们采用这个方法。"
    assert [(edit.original, edit.category) for edit in result.edits[1:]] == [("使⽤", "rule"), ("⽅", "lookalike")]


def test_protected_words_hold_for_every_category(shipped):
    words = ["使⽤", "問題", "图书guan", "人材", "你好,世界"]
    text = "我们对这个使⽤的問題，在图书guan里对人材说你好,世界。"
    everything = shipped.with_options(select=["all"], ignore=["spelling", "particle", "missing", "extra", "order"])
    assert not any(word in everything.correct(text).target for word in words)
    assert everything.with_options(protect=words).correct(text).edits == ()


@pytest.mark.parametrize(
    ("text", "terms", "expected"),
    [
        ("术后需要服用氯比格雷一年。", ["氯吡格雷"], "氯吡格雷"),
        ("術後需要服用氯比格雷一年。", ["氯吡格雷"], "氯吡格雷"),
        ("技术总监欧阳静文介绍了项目进展。", ["欧阳靖雯"], "欧阳靖雯"),
        ("我们的新产品星河云做将于下月发布。", ["星河云座"], "星河云座"),
        ("這是我們的新產品星河雲做。", ["星河云座"], "星河雲座"),
        ("这次由王小燕和李明负责。", ["王小䶮"], "王小䶮"),
        ("医生给他开了阿莫西材胶囊。", ["阿莫西林"], "阿莫西林"),
        ("云座已经上线。这是云做平台的新功能。", ["云座"], "云座"),
        ("鲜果食光开业了。欢迎来到鲜果时光购买水果。", ["鲜果食光"], "鲜果食光"),
        ("这是一次难得的机会，大家都很珍惜。", ["基慧", "臻熙"], None),
        ("国家领导人出席了会议，他是程序员。", ["嘉陵道", "程序源"], None),
        ("技术总监欧阳静文介绍了项目进展。", ["欧阳靖雯", "欧阳静文"], None),
        ("技術總監歐陽靜文介紹了項目進展。", ["欧阳靖雯", "欧阳静文"], None),
    ],
)
def test_terms(shipped, text, terms, expected):
    edits = shipped.with_options(terms=terms, select=["term"]).correct(text).edits
    assert [(edit.replacement, edit.category) for edit in edits] == [(expected, "term")] * bool(expected)


def test_terms_add_to_inherited_ones_and_survive_a_pickle(shipped):
    corrector = shipped.with_options(terms=["氯吡格雷"]).with_options(terms=["欧阳靖雯"])
    text = "欧阳静文每天服用氯比格雷。"
    assert corrector.correct(text).target == "欧阳靖雯每天服用氯吡格雷。"
    assert corrector.with_options(protect=["静文"]).correct(text).target.startswith("欧阳静文")
    glossary = Glossary(["欧阳靖雯"], Glossary(["氯吡格雷"]))
    before = pickle.dumps(glossary)
    assert sorted(glossary.matches(text)) == [(0, "欧阳靖雯"), (8, "氯吡格雷")] and pickle.dumps(glossary) == before


@given(st.lists(st.text("机基会慧好", min_size=4, max_size=6), max_size=8), st.text("机基会慧好，", max_size=300))
def test_the_glossary_finds_what_a_plain_search_does(terms, text):
    sounds = str.maketrans("基慧", "机会")
    expected = {
        (start, term)
        for term in terms
        for start in range(len(text) - len(term) + 1)
        if sum(map(str.__ne__, term.translate(sounds), text[start:].translate(sounds))) <= 1
    }
    assert set(Glossary(terms).matches(text)) == expected


PIECES = [
    "⽤",
    "使",
    "—",
    "个",
    "問題",
    "这",
    ",",
    "。",
    "(",
    "）",
    "“",
    '"',
    "guan",
    "图书",
    "人材",
    "氯比格雷",
    "\ufffc",
    "\n",
    " ",
]


@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_edits_are_in_order_and_name_their_source(shipped, text):
    corrector = shipped.with_options(select=["all"], terms=["氯吡格雷"], replace={"使用": "用", "材，": "料"})
    result, done = corrector.correct(text), 0
    for edit in (edit.whole_word() for edit in result.edits):
        assert done <= edit.start and text[edit.start : edit.end] == edit.original and explain_edit(edit)
        done = edit.end
    assert result.target.count("\ufffc") == text.count("\ufffc")


def test_the_lists_are_well_formed():
    pairs = [(typed, one.recommended) for name in VARIANT_LISTS for typed, one in variants(name).items()]
    assert all(len(variant) == len(word) for variant, word in pairs)
    assert not {variant for variant, _ in pairs} & {word for _, word in pairs}
    assert all(set(forms) & set(word) for forms, *words in read_list("conversions.txt") for word in words)


def test_an_ignored_rule_comes_back_only_by_its_id(shipped):
    corrector = shipped.with_options(ignore=["punctuation/ellipsis"]).with_options(select=["punctuation"])
    assert [edit.rule for edit in corrector.correct("他想了想...又说,好").edits] == ["punctuation/half-width"]
    assert corrector.with_options(select=["punctuation/ellipsis"]).rules == {"punctuation/ellipsis", "rule"}
