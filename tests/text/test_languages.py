import pytest

from spellgcn.text.languages import foreign_spans, is_foreign


def foreign(text, *context):
    return [text[start:end] for start, end in foreign_spans(text, *(context or [is_foreign(text)]))]


@pytest.mark.parametrize(
    "text",
    [
        "天気予報",
        "明日の予報",
        "明日は晴れる予定です。",
        "東京都知事選挙管理委員会は二十日、結果を発表した。",
        "基本的な設定",
        "サーバー設定",
        "中国語で「これ」という意味です。",
        "大韓民國의 主權은 國民에게 있고, 모든 權力은 國民으로부터 나온다.",
    ],
)
def test_japanese_and_korean(text):
    assert foreign(text) == [text]


@pytest.mark.parametrize(
    "text",
    [
        "今天天汽很好",
        "全市常住人ロ有八百万。",
        "常住人ロ",
        "奈雪の茶今天开业",
        "我最愛的歌手是浜崎あゆみ。",
        "韩国演员김수현昨天到北京",
        "全面排査隐患",
    ],
)
def test_chinese(text):
    assert foreign(text) == []


def test_chinese_keeps_all_but_what_it_quotes():
    assert foreign("今天天汽不错，我们看了「天気の子」，予定明天再看。") == ["天気の子"]
    assert foreign("明日の予定は何ですか 你明天有什么安排") == ["明日の予定は何ですか"]


def test_a_heading_follows_its_document():
    japanese, chinese = "予定\n明日は会議があります。", "予定\n我们明天开会，请大家准时到场，不要迟到。\nありがとう"
    assert foreign(japanese) == japanese.split("\n") and foreign(chinese) == ["ありがとう"]
    assert foreign("予定", is_foreign(japanese)) == ["予定"] and not foreign("予定", is_foreign(chinese))
    assert not foreign("我们明天开会", True)


def test_the_corrector_leaves_them_alone(tiny_corrector):
    corrector = tiny_corrector.with_options(threshold=1, replace={"予": "预"})
    text = "予定\n明日は雨の予報です。\n这是予报。"
    assert corrector.correct(text).target == "予定\n明日は雨の予報です。\n这是预报。"
    assert [result.target for result in corrector.correct_iter(["予定"], parts_of=text)] == ["予定"]
    assert corrector.correct("予定").target == "预定"
