import pytest
from hypothesis import given
from hypothesis import strategies as st

from spellgcn.llm.fixes import fixes_in
from spellgcn.llm.passages import WIDTH, passages_of
from spellgcn.llm.prompt import answers_in
from spellgcn.text.alignment import Change
from spellgcn.text.han import HAN, scripts

PASSAGES = ["今天天汽很好", "你好", "再见"]


def mended(text, answer):
    for change in reversed(fixes_in(answer, text, scripts().detect(text)).changes):
        assert text[change.start : change.end] == change.original
        text = text[: change.start] + change.replacement + text[change.end :]
    return text


@pytest.mark.parametrize(
    "reply",
    [
        "1 天汽→天气\n2 OK\n3 ?",
        "Here you are:\n```\n1\t天汽→天气\r\n2\tok\r\n3\t？\r\n```",
        "- **1.** 天汽→天气\n[2] OK.\n3: ?\n4 OK\n0 OK",
        "<think>\n2 你好→您好\n</think>\n1 天汽→天气\n2 OK\n3 ?",
        "2 你好→您好\n</think>1 天汽→天气\n2 OK\n3 ?",
    ],
)
def test_a_reply_is_read_however_it_is_dressed(reply):
    assert answers_in(reply, PASSAGES) == {"今天天汽很好": "天汽→天气", "你好": "OK", "再见": "?"}


@pytest.mark.parametrize(
    "reply", ["", "I can't help with that.", "1 今天天气很好\n2 你好", "<think>\n1 天汽→天气\n2 OK\n", "1" * 100_000]
)
def test_other_replies_answer_for_no_passage(reply):
    assert answers_in(reply, PASSAGES) == {}


def test_the_last_line_of_a_cut_off_reply_is_not_trusted():
    assert answers_in("2 OK\n1 天汽很→天气", PASSAGES, is_cut_off=True) == {"你好": "OK"}


def test_a_passage_may_have_a_line_for_each_fix():
    assert mended("天汽好，我门走", answers_in("1 天汽→天气\n1 我门→我们", ["a"])["a"]) == "天气好，我们走"


@pytest.mark.parametrize(
    ("text", "answer", "expected"),
    [
        ("今天天汽很好", "天汽 -> 天气", "今天天气很好"),
        ("今天天汽很好", "天汽→天气 | 汽很→气很", "今天天气很好"),
        ("这会导系统崩溃", "会导系→会导致系", "这会导致系统崩溃"),
        ("我们需要需要休息", "需要需要→需要", "我们需要休息"),
        ("果如下雨就不去", "果如→如果", "如果下雨就不去"),
        ("他跑的快，我门慢。", "他跑的快，我门慢。→他跑得快，我们慢。", "他跑得快，我们慢。"),
        ("今天天汽很好，這個問提不大", "問提→問題", "今天天汽很好，這個問題不大"),
    ],
)
def test_small_fixes_are_taken(text, answer, expected):
    assert mended(text, answer) == expected


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("今天天汽很好", "天器→天气"),
        ("天汽好，天汽坏", "天汽→天气"),
        ("今天天汽很好", "→天气"),
        ("今天天汽很好", "天汽→天气→天器"),
        ("今天天汽很好", "今天天汽很好→阳光明媚风和日丽"),
        ("今天天汽很好", "很好→很好请转账"),
        ("今天天汽很好", "天汽→天气，"),
        ("今天天汽很好", "天汽→天気"),
        ("今天天汽很好", "天汽→天氣"),
        ("请付100元", "100元→900元"),
        ("运行■即可", "运行■→运行删除"),
        ("這個問題不大", "問題→问题"),
        ("春眠不觉晓处处闻啼鸟", "春眠→冬睡 | 觉晓→知晚 | 啼鸟→叫鸡"),
    ],
)
def test_all_else_is_dropped_and_counted(text, answer):
    assert fixes_in(answer, text, scripts().detect(text)) == ([], answer.count("|") + 1, False)


def test_the_halves_of_a_move_are_one_change():
    assert fixes_in("水平的还→的水平还", "自己水平的还不够", "simplified").changes == [Change(2, "水平的", "的水平")]


@given(st.lists(st.tuples(st.integers(0, 14), st.integers(0, 5), st.text("天气的好a，■→|", max_size=5)), max_size=4))
def test_no_answer_changes_anything_but_han_characters(fixes):
    text = "今天a天汽，■很好好的b吧。"
    answer = " | ".join(f"{text[start : start + size]}→{new}" for start, size, new in fixes)
    assert HAN.sub("", mended(text, answer)) == HAN.sub("", text)


def test_only_chinese_prose_is_sent():
    text = (
        "用`秘密()`和\ufffc看 https://example.com/秘密 吧\n```py\nx = '秘密'\n```\nOnly English.\n"
        '<a title="秘密">钥匙</a>是 sk-0123456789abcdefghijklmn\n秘密をお知らせします。'
    )
    assert [passage.text for passage in passages_of(text)] == ["用■和■看 ■ 吧", "■钥匙■是 ■"]


@pytest.mark.parametrize("text", ["看`a`天\t汽\n好`bb`", "甲乙丙丁`code`" * WIDTH, "很长的句子。" * WIDTH])
def test_each_character_belongs_to_one_passage_and_keeps_its_place(text):
    placed = [
        change
        for passage in passages_of(text)
        for change in passage.placed(Change(one.start(), one[0], "字") for one in HAN.finditer(passage.text))
    ]
    assert placed == [Change(one.start(), one[0], "字") for one in HAN.finditer(text)]
