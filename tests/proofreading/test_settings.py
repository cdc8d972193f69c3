import pytest

from spellgcn import SpellGCNError
from spellgcn.proofreading.settings import SettingsFinder
from spellgcn.proofreading.wordfiles import add_word, read_rules, read_words


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "# 变体 本体\n帐号 账号 100\n天汽  天气\n",
        "帐号\t账号\r\n\r\n\t\r\n天汽\t天气\t\r\n",
        "公司用词表,\n错误,正确\n帐号,账号\n,\n天汽,天气",
        'Right;Wrong\n"账号";"帐号"\n"天气";"天汽"',
        "帐号 -> 账号\n天汽→天气 # 常见",
        "序号,错词,应为,备注\n1,帐号,账号,\n2,天汽,天气,常见\n3,因该,,待定",
        "1\t帐号\t账号\n2\t天汽\t天气",
        "正确词语,错误词语\n账号,帐号\n天气,天汽",
        "帐号 - 账号\n天汽 --> 天气",
        "帐号 账号 见规范，第3条\n天汽：天气",
        "帐号，账号\n天汽\u3000天气",
    ],
)
def test_rule_files(tmp_path, text, encoding):
    (tmp_path / "rules").write_bytes(text.encode(encoding))
    assert read_rules(tmp_path / "rules") == {"帐号": "账号", "天汽": "天气"}


def test_rules_may_hold_spaces_and_punctuation(tmp_path):
    (tmp_path / "rules").write_text(
        "turbo mode\tTurbo Mode\n因此，我门 因此，我们\n好吗? 好吗？\n你好 你好，\n", "utf-8"
    )
    expected = {"turbo mode": "Turbo Mode", "因此，我门": "因此，我们", "好吗?": "好吗？", "你好": "你好，"}
    assert read_rules(tmp_path / "rules") == expected


def test_half_a_rule_is_named(tmp_path, caplog):
    (tmp_path / "rules").write_text("帐号 账号\n天汽\n", "utf-8")
    assert read_rules(tmp_path / "rules") == {"帐号": "账号"}
    assert "rules:2: skipped" in caplog.text


def test_word_files(tmp_path):
    (tmp_path / "words").write_bytes(
        '# 名单\r\n 程功 \r\n\r\n"甲方",乙方、丙方 # 合同\r\n'
        "张三 李四\r\n凯特琳 nz\r\n卡拉OK 3 nz\r\n云计算 5 n\r\niPhone 15".encode("gbk")
    )
    add_word(tmp_path / "words", "郝欣情")
    assert read_words(tmp_path / "words") == [
        "程功",
        "甲方",
        "乙方",
        "丙方",
        "张三",
        "李四",
        "凯特琳",
        "卡拉OK",
        "云计算",
        "iPhone 15",
        "郝欣情",
    ]
    assert (tmp_path / "words").read_bytes().endswith("15\r\n郝欣情\r\n".encode("gbk"))


def test_the_nearest_settings_apply_and_their_own_files_are_never_rewritten(cli, project, tiny_model):
    settings = f"""[tool.spellgcn]
model = '{tiny_model}'
select = ["rule"]
exclude = ["old/"]
protect = ["甲乙丙"]
protect_files = ["lists/words.txt"]
replace-files = ["lists/rules.txt"]"""
    texts = {
        "sub/pyproject.toml": settings,
        "sub/lists/words.txt": "甲乙丁",
        "sub/lists/rules.txt": "甲乙 子丑",
        "sub/old/a.txt": "甲乙",
        "sub/b.txt": "甲乙丙甲乙丁甲乙天汽",
        "other/pyproject.toml": "[project]",
        "other/c.txt": "甲乙天汽",
    }
    paths = {name: project(name, text) for name, text in texts.items()}
    assert cli("check", ".", "sub/lists/rules.txt", "sub/old/a.txt", "--write")[0] == 0
    changed = {"sub/b.txt": "甲乙丙甲乙丁子丑天汽", "other/c.txt": "甲乙天气"}
    assert {name: path.read_text("utf-8") for name, path in paths.items()} == texts | changed


def test_correct_follows_the_settings_too(cli, project):
    assert cli("correct", "帐号和旧帐号", "--protect", "旧帐号")[1] == "账号和旧帐号\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("treshold = 0.5", "no setting treshold. Use threshold"),
        ("threshold = 80", "threshold = 0.8"),
        ('protect = "程功"', r"protect = \["),
        ('[replace]\n帐号 = "账号"', "line 2.*even as keys"),
        ('[replace]\n"帐号" = "账号"\nthreshold = 0.9', "Move it above"),
        ('replace-files = ["gone.txt"]', "gone.txt"),
    ],
)
def test_bad_settings(tmp_path, text, message):
    (tmp_path / "spellgcn.toml").write_text(text, "utf-8")
    with pytest.raises(SpellGCNError, match=message):
        SettingsFinder().for_folder(tmp_path)


def test_terms_come_from_settings_files_and_the_command_line(project, cli):
    project("glossary.txt", "丙帐号 12 n\n")
    settings = project("more", "丁帐号\n").with_name("spellgcn.toml")
    project(settings, "terms = ['乙帐号']\nterm-files = ['glossary.txt']\n" + settings.read_text("utf-8"))
    text = "甲帐号，乙帐号，丙帐号，丁帐号，戊帐号，己帐号"
    assert cli("correct", text, "--terms", "more", "--terms", "戊帐号，己帐号")[1] == text.replace("帐", "账", 1) + "\n"
    status, _, error = cli("correct", text, "--terms", "glosary.txt")
    assert status == 2 and "glosary.txt" in error
