import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spellgcn.proofreading.wordfiles import read_rules

MAC, ACCOUNT = {"Mac OS X": "macOS"}, {"帐号": "账号"}


@pytest.mark.parametrize(
    ("name", "text", "rules"),
    [
        ("a.csv", "wrong,right\nMac OS X,macOS", MAC),
        ("a.txt", "Mac OS X,macOS", MAC),
        ("a.txt", "Mac OS X, macOS\n帐号 账号", MAC | ACCOUNT),
        ("a.txt", "turbo mode, Turbo Mode", {"turbo mode": "Turbo Mode"}),
        ("a.txt", "帐号,账号\n联想 小新 Pro,小新Pro", ACCOUNT | {"联想 小新 Pro": "小新Pro"}),
        ("a.csv", "联想 小新 Pro;小新Pro", {"联想 小新 Pro": "小新Pro"}),
        ("a.txt", "错误，正确\n联想 小新 Pro，小新Pro", {"联想 小新 Pro": "小新Pro"}),
        ("a.csv", "wrong,right\nx=1,x = 1\n->,→", {"x=1": "x = 1", "->": "→"}),
        ("a.csv", 'wrong,right,note\n"第 #1,号",一号,"见\n规范,第3条"\n帐号,账号,', {"第 #1,号": "一号"} | ACCOUNT),
        ("a.csv", 'wrong,right\n"你好,“你好\n帐号,账号', {'"你好': "“你好"} | ACCOUNT),
        ("a.csv", "wrong,right\nMac OS X\nMac OS X,\n帐号,账号", ACCOUNT),
        ("a.csv", "wrong,right,note\nMac OS X,macOS,a\tnote", MAC),
        # Lines that were added in another style
        ("a.csv", "wrong,right\n帐号 账号\n天汽 -> 天气\ngit Git", ACCOUNT | {"天汽": "天气", "git": "Git"}),
        ("a.csv", "wrong,right\n好,吗\t好吗\n因此,我门 因此,我们", {"好,吗": "好吗", "因此,我门": "因此,我们"}),
        ("a.csv", "帐号 账号\nteh the", ACCOUNT | {"teh": "the"}),
        ("a.txt", "turbo mode\tTurbo\nteh the", {"turbo mode": "Turbo", "teh": "the"}),
        ("a.txt", "github GitHub see MDN, page 3\nteh the 常见，注意", {"github": "GitHub", "teh": "the"}),
        ("a.txt", "正确 错误\n账号 帐号", ACCOUNT),
        ("a.txt", "# 空\n", {}),
        ("a.txt", "teh the common, see 3", {"teh": "the"}),
        ("a.csv", "错误 正确\n帐号,账号\n天汽,天气", ACCOUNT | {"天汽": "天气"}),
        ("a.csv", "wrong,right,note\n因此,我门 因此,我们", {"因此,我门": "因此,我们"}),
    ],
)
def test_rules(tmp_path, name, text, rules):
    (tmp_path / name).write_text(text, "utf-8")
    assert read_rules(tmp_path / name) == rules


@pytest.mark.parametrize(
    ("row", "is_named"),
    [("帐号 账号 见规范,第3条", True), ("帐号 -> 账号, 注", True), ("Mac OS X,macOS", False), ('"甲 乙 丙",丁', False)],
)
def test_a_row_that_may_be_a_rule_with_a_note_is_named(tmp_path, caplog, row, is_named):
    (tmp_path / "a.csv").write_text(f"wrong,right\n{row}", "utf-8")
    read_rules(tmp_path / "a.csv")
    assert ("a.csv:2: " in caplog.text) == is_named


@pytest.mark.parametrize(
    ("first", "is_named"), [("正确,备注", True), ("正确,旧称", True), ("正确,错误", False), ("正确,正確", False)]
)
def test_a_header_that_lacks_the_wrong_forms_is_named(tmp_path, caplog, first, is_named):
    (tmp_path / "a.csv").write_text(f"{first}\n账号,帐号", "utf-8")
    read_rules(tmp_path / "a.csv")
    assert ("a.csv:1: the first column" in caplog.text) == is_named


FORM = st.text('帐号ab ,;"=>|，', min_size=1).filter(lambda form: form == form.strip() and form.strip(',;|， "'))


@given(st.dictionaries(FORM, FORM, min_size=1), st.sampled_from("\t,;"))
def test_what_a_spreadsheet_saves_is_read_back(tmp_path_factory, rules, separator):
    path = tmp_path_factory.getbasetemp() / "rules.csv"
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=separator).writerows([("wrong", "right"), *rules.items()])
    assert read_rules(path) == rules
