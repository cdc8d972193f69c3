"""Fixes that are right for the prose, and wrong for the file."""

import pytest

from spellgcn.correction.result import apply_edits
from spellgcn.proofreading.checker import Checker, read_document
from spellgcn.proofreading.findings import accept_all
from spellgcn.proofreading.formats.base import TextFormat
from spellgcn.proofreading.safety import try_choices
from tests.scripted import ScriptedCorrector

SCRIPT = [
    ("基于", "基于", "", "", "extra"),
    ("进一", "", "步", "", "missing"),
    ("", "果如", "如果", "", "order"),
    ("天", "汽", "气", "", "spelling"),
]
CUE = "WEBVTT\n\n00:01.000 --> 00:02.000\n"
LONG = "这一行很长，长得足以看出它是因为放不下才折行的，我们的方法"


def check(name, text, script=SCRIPT):
    document = read_document(text, name)
    findings = Checker(ScriptedCorrector(script), document).check()
    return findings, apply_edits(text, try_choices(document, accept_all(findings)).changes)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "第一步，选择基于\n基于规则的方法"),
        ("a.txt", "第一步，请进一\n第二步，看结果\n如图，请点击"),
        ("a.md", "[选择基于](a)\n[基于规则](b)"),
        ("a.md", "[选择基于](a)[基于规则](b) [基于统计](c)"),
        ("a.md", "> [!NOTE] 选择基于\n> 基于规则的方法。"),
        ("a.md", "**选择基于**\n基于规则的方法。"),
        ("a.html", "<nav>\n<a>选择基于</a>\n<a>基于</a>\n</nav>"),
        ("a.html", "<div><span>看结果</span><span>如图</span></div><li><a>选择基于</a>基于规则"),
        ("a.tex", "\\mine{基于}\n基于规则的方法。\\mine{基于}基于规则。\n\n\\textbf{基于}\n基于规则。"),
        ("a.rst", "**选择基于**\n基于规则的方法。"),
        ("a.typ", "= 选择基于\n基于规则的方法。\n\n#mine[基于]基于规则。\n\n#link(a)[基于]\n#link(b)[基于]"),
        ("a.xml", "<a><b1>选择基于</b1><b2>基于规则</b2></a>"),
        ("a.po", 'msgid "a"\nmsgstr "第一步，选择基于\\n基于规则的方法"'),
        ("a.json", '["第一步，选择基于\\n基于规则的方法"]'),
        ("a.py", "# 第一步，选择基于\n# 基于规则的方法"),
        ("a.vtt", CUE + "<v 甲>好的，选择基于\n<v 乙>基于什么"),
        ("a.vtt", CUE + "<v 甲>好。<v 乙>选择基于<v 丙>基于什么？<v 甲>好。"),
        ("a.html", "<div>选择基于<span class=a>基于</span>更多</div>"),
        ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\n好的，选择基于\n基于什么"),
        ("a.ass", "Dialogue: 0,0,0,a,,0,0,0,,好的，选择基于\\N基于什么"),
    ],
)
def test_separate_texts_have_no_error_where_they_meet(name, text):
    assert check(name, text) == ([], text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", f"{LONG}基于\n基于规则。"),
        ("a.md", "我们基于\n基于规则。"),
        ("a.html", "<p>我们<span>基于</span><span>基于</span>规则。"),
        ("a.rst", "============\n  要进一加强\n============\n"),
        ("a.rst", "+--------------+\n| 基于基于规则 |\n+--------------+"),
        ("a.rst", "我们 **基于**\\ **基于** 规则。"),
    ],
)
def test_a_fix_that_may_be_right_and_is_not_safe_is_only_reported(name, text):
    (finding,), result = check(name, text)
    assert result == text and not finding.edit.has_fix and finding.edit.alternatives


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "我们〖基于〗**基于“规则”的方法**做了改进。"),
        ("a.md", "我们〖基于〗[基于](a)规则。"),
        ("a.md", "我们[基于](a)〖基于〗规则。"),
        ("a.md", "- 我们基于〖基于〗\n  规则。"),
        ("a.html", '<p>我们〖基于〗<a href="a">基于</a>规则。</p>'),
        ("a.html", "<p>我们基于\n〖基于〗规则。</p>"),
        ("a.rst", "我们〖基于〗\\ `基于 <http://a.b>`_\\ 规则。"),
        ("a.rst", "我们〖基于〗\n基于 BERT 做了改进。"),
        ("a.tex", "我们〖基于〗\n基于\n规则。"),
        ("a.typ", "我们〖基于〗*基于*规则。"),
        ("a.po", 'msgid "a"\nmsgstr ""\n"我们基于"\n"〖基于〗规则"'),
        ("a.vtt", CUE + "我们〖基于〗<b>基于</b>规则"),
    ],
)
def test_the_copy_that_can_go_safely_goes(name, text):
    _, result = check(name, text.replace("〖基于〗", "基于"))
    assert result == text.replace("〖基于〗", "")


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.md", "会议听取了\n了\n关于工作的报告。", "会议听取\n了\n关于工作的报告。"),
        ("a.txt", "好的，会议结束了\n了。", "好的，会议结束了\n。"),
        ("a.vtt", CUE + "好的，会议结束了\n了\nIt is over", CUE + "好的，会议结束\n了\nIt is over"),
        ("a.md", "第一步，会议结束了\n了解情况。", None),
        ("a.md", "结束了\n了\n的", None),
    ],
)
def test_a_line_that_could_not_start_a_text_goes_on(name, text, expected):
    assert check(name, text, [("了", "了", "", "", "extra")])[1] == (expected or text)


@pytest.mark.parametrize(
    ("name", "text", "sign"),
    [
        ("a.md", "好的、\n再见", "\\"),
        ("a.md", "好的、*“规则”* 再见", "~"),
        ("a.md", "![、好的](a)", "^"),
        ("a.rst", "、好的::\n\n   code", ":"),
        ("a.rst", ".. note:: 、 好的", "-"),
        ("a.rst", "好的、. 再见", "_"),
        ("a.rst", "a\n、", "~"),
        ("a.rst", "、 标题\n========", "-"),
    ],
)
def test_a_rule_writes_no_sign_where_it_would_be_markup(name, text, sign):
    (finding,), result = check(name, text, [("", "、", sign, "", "rule")])
    assert result == text and not finding.edit.has_fix


@pytest.mark.parametrize("sign", ["~", "^", "=="])
def test_a_fix_makes_no_pair_of_signs_in_markdown(sign):
    script = [("3", "-", sign, "5", "rule")]
    for text, expected in {
        "要3-5\n天。\n\n`§`要3-5天。": "要3§5\n天。\n\n`§`要3§5天。",
        "要3-5天，或3-5周。": "要3§5天，或3-5周。",
        "要1§2天，或3-5周。": "要1§2天，或3-5周。",
    }.items():
        assert check("a.md", text.replace("§", sign), script)[1] == expected.replace("§", sign)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("#天汽 今天天汽很好", "#天汽 今天天气很好"),
        ("#要进一", "#要进一"),
        ("#第一章：天汽", "#第一章：天气"),
        ("##今天天汽很好", "##今天天气很好"),
    ],
)
def test_of_a_heading_with_no_space_only_what_may_be_a_tag_is_left(text, expected):
    findings, result = check("a.md", text)
    assert result == expected and len(findings) == text.count("汽") + text.count("进一")


def test_a_patch_is_mended_though_no_excerpt_reads_like_it():
    text = "+++ a.md\n@@ -0,0 +1,2000 @@\n" + "+正文。\n" * 1999 + "+我们基于基于规则，基于[基于](a)统计。\n"
    assert check("a.patch", text)[1].endswith("+我们基于规则，[基于](a)统计。\n")


def test_a_wrong_character_is_mended_across_a_guessed_join():
    assert check("a.txt", "好的，今天天\n汽很好")[1] == "好的，今天天\n气很好"


def test_an_alternative_that_is_not_safe_is_not_offered():
    (finding,), _ = check("a.yaml", "a: 今天天汽很好", [("天", "汽", "气", "", "spelling", ": ", "色")])
    assert [option.replacement for option in finding.edit.options] == ["气", "色"]


@pytest.mark.parametrize(
    ("text", "expected", "place"),
    [
        ("看**的了**吧，天汽", "看**了**吧，天气", "1:5"),
        ("[天汽] 天汽\n\n" + "正文。\n\n" * 300 + "[天气]: a", "[天汽] 天气", "1:3"),
    ],
    ids=["two fixes together", "a name that is defined far away"],
)
def test_the_whole_result_is_read_before_it_is_written(cli, scripted, monkeypatch, text, expected, place):
    monkeypatch.setattr("tests.scripted.SCRIPT", [*SCRIPT, ("", "的", "", "", "extra"), ("", "了", "", "", "extra")])
    path = scripted("a.md", text)
    status, _, errors = cli("check", "a.md", "--write")
    assert status == 1 and f"a.md:{place}: this fix would change the markup" in errors
    assert path.read_text("utf-8").startswith(expected)


@pytest.mark.parametrize(
    ("name", "entry"),
    [
        ("a.md", "- a\n\n    - 我们基于[基于](a)规则。\n\n```\nb\n```\n\n"),
        ("a.html", "<p>我们基于<a>基于</a>规则。</p>"),
        ("a.yaml", "- a:\n    b: 我们基于基于规则。\n"),
        ("a.json", '{"a": "我们基于基于规则。"}\n'),
    ],
)
def test_a_file_is_not_read_whole_for_each_finding(monkeypatch, name, entry):
    read, lengths = TextFormat.document, []
    monkeypatch.setattr(
        TextFormat, "document", lambda kind, text, name: lengths.append(len(text)) or read(kind, text, name)
    )
    document = read_document(entry * 1000, name)
    (finding,) = Checker(ScriptedCorrector(SCRIPT), document).check([document.paragraphs[-401]])
    assert finding.edit.has_fix and sum(lengths[1:]) < len(document.text) / 2
