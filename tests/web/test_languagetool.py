import json

import httpx
import language_tool_python
import pytest

from tests.web.scripted import Scripted, serving

WRONG = "明天我门去学校。"


def check(client, text, **fields):
    response = client.post("/v2/check", data={"text": text, **fields})
    assert response.status_code == 200
    return response.json()


def changes(text, matches):
    return [(text[m["offset"] :][: m["length"]], [one["value"] for one in m["replacements"]][:1]) for m in matches]


def test_offsets_count_utf16_units(client):
    (match,) = check(client, f"😀𠮷\n{WRONG}", language="zh-CN")["matches"]
    assert (match["offset"], match["length"], match["replacements"]) == (7, 2, [{"value": "我们"}, {"value": "我闷"}])
    context = match["context"]
    assert context["text"].encode("utf-16-le")[2 * context["offset"] :][:4].decode("utf-16-le") == "我门"


def test_matches_show_the_whole_word_and_are_never_empty(client):
    text = "们好，《图书书馆导了问提，谢"
    assert changes(text, check(client, text)["matches"]) == [
        ("们", ["你们"]),
        ("《", []),
        ("图书书馆", ["图书馆"]),
        ("导了", ["导致了"]),
        ("问提", ["问题"]),
        ("谢", ["谢谢"]),
    ]


def test_a_match_never_reaches_across_markup(client):
    parts = [{"markup": "<p title='\ud83d天汽'>"}, {"text": "明天我"}, {"markup": "<b>"}, {"text": "门去导"}]
    parts += [{"markup": "</b>"}, {"text": "了"}, {"markup": "</p>", "interpretAs": "\n\n"}]
    parts += [{"text": "平"}, {"markup": "<i>"}, {"text": "水"}]
    matches = client.post("/v2/check", data={"data": json.dumps({"annotation": parts})}).json()["matches"]
    text = "".join(part.get("text") or part["markup"] for part in parts)
    assert changes(text, matches) == [("门", ["们"]), ("导", ["导致"])]


def test_the_sentence_is_the_sentence(client):
    long = "这一句话很长，" * 6 + "今天天汽很好！”"
    matches = check(client, f"第一句。{long}第三句\n我门走")["matches"]
    assert [match["sentence"] for match in matches] == [long, "我门走"]


def test_a_form_typed_by_hand_or_sent_as_multipart(client):
    assert len(client.post("/v2/check", content=f"language=zh-CN&text={WRONG}").json()["matches"]) == 1
    assert len(client.post("/v2/check", files={"text": (None, WRONG)}).json()["matches"]) == 1


def test_ltex_asks_to_upgrade_and_mislabels_its_form(client):
    headers = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "Content-Type": "application/json"}
    (match,) = client.post("/v2/check", data={"text": WRONG}, headers=headers).json()["matches"]
    assert match["rule"]["id"] == "SPELLGCN_SOUND_SPELLING_RULE"


@pytest.mark.parametrize(
    ("asked", "text", "code", "n_matches"),
    [
        ("en-US", "Their is a typo. " * 200, "en-US", 0),
        ("auto", "Their is a typo.", "zh-CN", 0),
        ("zh-TW", "我门", "zh-TW", 1),
        ("zh_Hant_HK", "我门", "zh-TW", 1),
        ("zh-CN", "學校", "zh-CN", 0),
        ("auto", "學校", "zh-TW", 0),
    ],
    ids=range(6),
)
def test_languages(client, asked, text, code, n_matches):
    answer = check(client, text, language=asked)
    assert (answer["language"]["code"], len(answer["matches"])) == (code, n_matches)


def test_the_two_modes_give_each_match_once(client):
    modes = ("allButTextLevelOnly", "textLevelOnly")
    assert [len(check(client, WRONG, mode=mode)["matches"]) for mode in modes] == [1, 0]


def test_rules_are_switched_off_and_on(client):
    def rules(**fields):
        return [match["rule"]["id"] for match in check(client, f"{WRONG}平水", **fields)["matches"]]

    order = ["SPELLGCN_ORDER_SPELLING_RULE"]
    assert rules(disabledRules="X,SPELLGCN_SOUND_SPELLING_RULE") == order
    assert rules(enabledRules=order[0], enabledOnly="true") == order
    assert rules(disabledCategories="TYPOS") == []


def test_a_category_that_is_off_can_be_switched_on():
    with serving(Scripted().with_options(ignore=["order"])) as url, httpx.Client(base_url=url, trust_env=False) as own:
        assert not check(own, "平水")["matches"]
        assert check(own, "平水", enabledRules="SPELLGCN_ORDER_SPELLING_RULE")["matches"]


def test_a_real_client(url):
    with language_tool_python.LanguageTool("zh-CN", remote_server=url) as tool:
        assert tool.correct(f"😀𠮷\n{WRONG}\n😀导了，谢") == "😀𠮷\n明天我们去学校。\n😀导致了，谢谢"
