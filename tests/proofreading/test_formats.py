import pytest
from hypothesis import given
from hypothesis import strategies as st

from spellgcn import SpellGCNError
from spellgcn.correction.result import apply_edits
from spellgcn.proofreading.checker import Checker, read_document
from spellgcn.proofreading.findings import accept_all, collect_changes
from spellgcn.proofreading.formats.markdown import read_markdown, read_mdx
from spellgcn.proofreading.formats.plain import read_plain
from spellgcn.proofreading.formats.subtitles import read_srt


def fixed(document, corrector):
    return apply_edits(document.text, collect_changes(accept_all(Checker(corrector, document).check())))


def assert_only_marked_change(read, corrector, text):
    """In `text`, ★ is a 汽 that must become 气, and any 汽 must stay."""
    for line_end in ("\n", "\r\n", "\r"):
        saved = text.replace("\n", line_end)
        assert fixed(read(saved.replace("★", "汽")), corrector) == saved.replace("★", "气")


@pytest.mark.parametrize(
    "text",
    [
        "---\ntitle: 天汽\n---\n# 天★ #\n\n天★\n===\n",
        "+++\ntitle = '天汽'\n+++\n天★",
        "天★\n\n---\n\n天★\n\n---\n",
        "`天汽` 天★ ``a ` 天汽`` <code>天汽</code> 天`x`汽 `天★",
        "```\n天汽\n```\n天★\n\n    天汽\n\n- 天★\n\n  ~~~\n  天汽\n  ~~~\n",
        '[天★](天汽.md "天汽")天★ [`天汽`](<天汽 (1)>) ![天★](天汽.png) <https://a.b/天汽> https://a.b/天汽。天★',
        "[天★][天汽] [天汽] [天汽][] [[天汽]] 天★[^天汽]\n\n[天汽]: /天汽\n",
        "今天**天**★，[天](a)★，天<b>★</b>，_天_★ <a href='天汽'>天★</a>",
        "> 1. 今天天\n>    ★很好\n> 2. 天\n> 3. 汽\n\n天\n\n汽",
        "| 天★ | `天汽` | a\\|天★ |\n|---|---|---|\n| 天 | 汽 | [天★](天汽) |\n",
        "https://a.b/北京_天汽 https://a.b/?x=1&amp;q=天汽 [[a_b|天汽]] 天★",
        "[天★](我的 天汽.md) $\\text{天汽}$ 见www.a.b的天★",
        "天★[^天汽]\n\n[^天汽]: 今天天★很好。",
        "春天  \n汽车站\\\n天★",
        "---\n---\n天★\n\n---\n",
        "\n---\ntitle: 天汽\n---\n<!-- spellgcn: ignore-next-line -->\n\n天汽\n\n天★",
        "<!-- 天汽 -->\n\n<pre>\n天汽\n</pre>\n\n-\t天★ &amp; 天★",
        "天汽 <!-- spellgcn: ignore -->\n天★\n\n<!-- spellgcn: off -->\n天汽\n\n天汽\n<!-- spellgcn: on -->\n\n天★",
        "---\na: use spellgcn: off here\n---\n# spellgcn: off\n\n- spellgcn: off\n\n写 spellgcn: off 来关闭。\n\n天★",
        "`<!-- spellgcn: off -->` 天★\n\n```\nspellgcn: off\n```\n天★",
        "".join("  " * depth + "- 天★\n" for depth in range(40)) + "\n# 天★\n",
        '!!! note "天★"\n\n    天★\n\n    ??? tip\n        天★\n\n            天汽\n\n天★\n\n    天汽',
        '=== "天★"\n\t天★\n\n\t```\n\t天汽\n\t```\n=== "C"\n\n    - 天★\n\n::: tip 天\n汽，天★\n:::',
        "[^天汽]: 天\n★\n\n    天★\n\n        天汽\n[^b]:\n    天★\n\n术语\n:   天★\n\n    天★",
        "````{note}\n:name: 天汽\n天★\n```\n天汽\n```\n````\n```{code-block}\n天汽\n```",
        '<div title="天汽">\n  <p>天<b>★</b> `天汽` [a](天汽)</p><p>天</p><p>汽</p>\n  <pre>天汽\n\n天汽</pre>\n</div>',
        "<script>\n天汽\n\n天汽</script>\n\n<!--\n天汽\n\n天汽\n-->\n天★ <code> 天★\n\n天★</code> a<b 天★ c>d",
        '<Tip title={{a: "天汽"}} on={() => {\n\nf("天汽")}}>\n天★\n</Tip>',
        'import A from "天汽"\nimport {\n  天汽\n} from "a"\n\nexport const a = [\n\n"天汽"]\n\nimport 天★',
        '{% highlight c %}\n"天汽"\n\n天汽\n{% endhighlight %}\n天★ {{ a["天汽"] }} {% if 天汽 %}天★{% endif %}',
        '{{< highlight c >}}\n天汽\n{{< /highlight >}}\n{{% note a="天汽" %}}\n天★\n{{% /note %}} {天★}',
        "$$\n天汽\n\n= 天汽\n$$\n天★ $$天汽$$ $天汽$ \\(天汽\\) 花了$$\n\n天★ $$",
        "苹果$5，天★很好，用户 user_1 付了$6。从$5天★到$6，$A_B和天★和$C",
        "---\n\n天★很好。\n\n---\n天★",
        "---\n# 天★\n注意：天★\n\n---\n",
        "#天汽 见 #笔记/天汽，天★ C#天★ 见 ./文档/天汽的计划.md天★",
    ],
)
def test_markdown(by_rule, text):
    assert_only_marked_change(read_markdown, by_rule, text)


@pytest.mark.parametrize(
    "text",
    [
        "标题是天\n汽车站就在前面，我们都觉得今天天\n★很好。",
        "  我们一起出门去玩因为今天天\n★很好所以大家都非常地开心\n呢。",
        "今天\n汽车\n明天\n汽水",
        "我们一起出门去玩，就在今天\n　　汽车来了。",
        "天汽 # spellgcn: ignore\n// SpellGCN: ignore-next-line\n天汽\n天★\nspellgcn: off\n天汽",
        "见 https://a.b/天汽 和天★",
        "可以写 spellgcn: off\n\n天★\nspellgcn: off 会关闭检查，天★\n可以写 # spellgcn: off 来关闭，天★",
        "# spellgcn: off 以下是引文\n天汽\n# spellgcn: on\n写 spellgcn: ignore 就不查天★",
    ],
)
def test_plain_text(by_rule, text):
    assert_only_marked_change(read_plain, by_rule, text)


def test_mdx(by_rule):
    text = '<Tabs>\n  <Tab label="天汽">\n\n    天★{a ? "天汽" : 天汽}{/* 天汽 */}\n\n  </Tab>\n</Tabs>'
    assert_only_marked_change(read_mdx, by_rule, text)


@pytest.mark.parametrize(
    "text",
    [
        "见./文档/天汽的计划.md里的天★",
        "天★在/etc/天汽/a.conf里",
        "放在data/raw目录下看天★，在data/天汽/目录下看天★，在./src目录下看天★并新建a.js，调用 /api/user接口看天★",
        "打开https://a.b/dl就知道天★，见https://a.b/a/查看今天天★，访问https://a.b/c下载今天天★数据。",
        "https://a.b/wiki/C天汽 https://a.b/Python天汽教程大全/a https://a.b/目录/天汽，https://a.b/wiki/今天天汽很好",
        "在./src目录下有天★，在 ~/天汽/ 和 /home/天汽/a 和 C:\\天汽\\天汽.docx 里",
        "请看docs/天汽/index.md的天★，天汽_v2.xlsx，天汽(1).pdf，《天汽.docx》，天汽/a.png",
        "天★和/或天★，天★用Node.js，天★存为.md文件，天★1/2，TCP/IP天★，天★.然后天★",
    ],
)
def test_paths(by_rule, text):
    assert_only_marked_change(read_plain, by_rule, text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a\n\n" + "> " * 300 + "a", "a.md:3: this is nested over 100 deep"),
        ("a\n\n|a|b|\n|-|-|\n" + ("|" * 1002 + "\n") * 600, "a.md:3: this table has over 500,000 cells"),
    ],
    ids=["nesting", "table"],
)
def test_limits(text, message):
    with pytest.raises(SpellGCNError, match=message):
        read_document(text, "a.md")


def test_subtitles(by_rule):
    text = (
        '1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<font face="天汽">天</font>★，就在今天\n\n'
        "2\n00:00:02,000 --> 00:00:03,500 X1:2\n汽车来了，今天天\n★很好\n"
    )
    assert_only_marked_change(read_srt, by_rule, text)


def test_rules_that_change_length_leave_markup(by_rule):
    assert fixed(read_markdown("去**图书**书馆，他的*话*吧"), by_rule) == "去**图书**馆，他的一句*话*吧"


def test_the_model_reads_across_a_wrap(tiny_corrector):
    (finding,) = Checker(tiny_corrector, read_markdown("# a\n\n> 明天我\n> 门去学校。")).check()
    assert (finding.line, finding.column, finding.paragraph.text) == (4, 3, "明天我门去学校。")


@given(
    st.lists(
        st.sampled_from(
            [
                *"天汽`*_[]()<>|\\!#-> \t\n\r&;",
                "```",
                "\n\n",
                "|-|\n",
                "](",
                "    ",
                "!!! a\n",
                "[^a]:",
                ": ",
                "{",
                "}",
                "$",
            ]
        )
    ).map("".join)
)
@pytest.mark.parametrize("read", [read_plain, read_markdown, read_srt])
def test_any_text_changes_only_at_its_errors(by_rule, read, text):
    assert all(old == new or old + new == "汽气" for old, new in zip(text, fixed(read(text), by_rule), strict=True))
