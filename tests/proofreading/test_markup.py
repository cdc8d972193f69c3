"""In each text, ★ is a 汽 that must become 气, and any 汽 must stay."""

import json
import re
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from spellgcn import SpellGCNError
from spellgcn.proofreading.checker import Checker, open_file, read_document
from spellgcn.proofreading.findings import accept_all
from spellgcn.proofreading.formats.registry import FORMATS, TEXT_FORMATS
from tests.scripted import ScriptedCorrector


def written(name, text, script=None, **options):
    file = open_file(text.encode(), name, **options)
    return file.changed(accept_all(Checker(ScriptedCorrector(script), file.document).check())).decode()


def notebook(**options):
    cells = [
        {"source": ["# 天★\n", "\n", "[a](#天★) `天汽` 今天**天**\n", '★"好"'], "cell_type": "markdown"},
        {"cell_type": "code", "source": ["# 天汽"], "outputs": [{"text": ["天汽"], "source": "天汽"}]},
        {"cell_type": "markdown", "metadata": {"tags": ["天汽"]}, "source": "```\n天汽\n```\n天★"},
    ]
    return json.dumps({"cells": cells, "metadata": {"title": "天汽"}}, indent=1, **options)


CASES = [
    ("a.html", '<title>天★</title><p title="天汽">天<b>★</b><img src="天汽.png">天\n  ★ &amp; 天<p>汽<br>天★'),
    ("a.html", "<script>'天汽'</script><style>天汽</style><pre><b>天汽</b></pre>天<code>天汽</code>汽<!-- 天汽 -->天★"),
    ("a.html", '<html lang="ja"><p lang="ja">天汽<p>天★<ruby>天<rt>天汽</rt></ruby>★ {{ 天汽 }}{% if a<b 天汽 %}天★'),
    ("a.html", "<p>天汽<!-- spellgcn: ignore -->\n<code>spellgcn: off</code>天★ <a>https://a.b/天汽</a>天★ a < 天★"),
    (
        "a.tex",
        "\\section[天汽]{天★}\\label{天汽}\n天\\textbf{★}，天% 天汽\n★ 5\\% 天★ "
        "\\ref{天汽}\\cite[天汽]{天汽}\n\n天\n\n汽",
    ),
    (
        "a.tex",
        "\\begin{verbatim}\n天汽 % }\n\\end{verbatim}天★ \\verb|天汽| $天汽$ \\[天汽\\] "
        "\\begin{align*}天汽\\end{align*}",
    ),
    ("a.tex", "天\\footnote{天★}★ \\href{a%20天汽}{天★} \\includegraphics[a=天汽]{天汽}，{\\heiti 天}★ 天&汽\\\\天★"),
    (
        "a.tex",
        "\\newcommand{\\a}[1]{天汽}\\def\\b#1{天汽}\\mine{天汽}{天汽}天★\\begin{frame}{天★}\\item 天★\\end{frame}",
    ),
    (
        "a.rst",
        "天★\n====\n\n天\n★ **天★** ``天汽`` :ref:`天汽的` :ref:`天★ <天汽>` `天★ <a/天汽>`__ |天汽| `天★`_ 天★_\n",
    ),
    (
        "a.rst",
        ".. code-block:: c\n   :name: 天汽\n\n   天汽\n\n天★::\n\n   天汽\n\n- 天★::\n\n    "
        "天汽\n\n  天★\n\n>>> 天汽\n天汽",
    ),
    (
        "a.rst",
        ".. note:: 天\n   ★\n   :name: 天汽\n\n   天★\n\n.. figure:: 天汽\n   :alt: 天★\n\n   天★\n\n.. 天汽\n   天汽",
    ),
    ("a.rst", ".. _天汽:\n\n天★\n----\n\n`天汽`_\n\n.. [1] 天★\n.. mine::\n\n   天汽\n\n:天汽: 天★\n\n1. 天\n2. 汽"),
    (
        "a.rst",
        "+------+----+\n| 天★ | 天 |\n| 导了 | 汽 |\n+------+----+\n\n==== ====\n天★  导了\n==== ====\n\n导了\n====",
    ),
    ("a.tex", "\\MakeShortVerb{\\|}\\lstMakeShortInline[a=b]!\n天★ |f(天汽) % }| 天★ !天汽! 天★ | 天★"),
    ("a.tex", "\\documentclass{ctxdoc}\n天★ |天汽| 天★"),
    (
        "a.adoc",
        "= 今天★\n:name: 天汽\n\n[[天汽]]\n天★ `天汽` +天汽+ {天汽} <<天汽,天★>> link:天汽[天★] kbd:[天汽] C++ 天★\n\n"
        "[source,c]\n----\n天汽\n\n天汽\n----\n天★\n\n[source]\n天汽\n天汽\n\n  天汽\n\n* 天★\n\n"
        "include::天汽[]\n....\n天汽",
    ),
    ("a.adoc", "----\nspellgcn: off\n----\n天★\n\n// spellgcn: off\n天汽"),
    ("a.adoc", "今天天★\n----\n\n天★\n\n----\n天汽\n----\n\n[[a]]\n今天的天★好\n+++++\n天★"),
    ("a.adoc", "天★好：\n----\n天汽\n----\n\n今天的天★很好\n----\n天汽\n\n天汽很好\n----\n天★"),
    ("a.adoc", "今天天汽\n----\n\n见<<今天天汽>>，天★"),
    ("a.adoc", "== 天汽\n\n== 天★好\n\n见<<天汽>>，天★"),
    (
        "a.org",
        "#+TITLE: 天★\n#+NAME: 天汽\n* 天★好 :天汽:\n:ID: 天汽\n天★ =天汽= ~天汽~ [[天汽][天★]] [fn:天汽] $天汽$\n\n"
        "#+BEGIN_SRC c\n天汽\n#+end_src\n: 天汽\n#+begin_quote\n天★\n#+end_quote\n* 天汽",
    ),
    ("a.jsx", "a = <p>It's</p>; b = 'c//天汽'; // 天★\nd = <p>http://e {f('天汽')}</p>\ng()//天★"),
    (
        "a.jsx",
        'a = <p>匹配 /*.js\n// 天汽\n{/* 天★ */}</p>;\nb = "天汽"; /* 😀天★ */ c = /[/*]天汽/; d = `${/* 天★ */ 1}`',
    ),
    ("a.ts", 'const a = <T>(b: T) => "//天汽"; // 天★\nlet c = d / 2 /* 天★ */ / 天汽'),
    ("a.js", "function f(a: string) {} // 天★"),
    ("a.ets", '@Entry struct A { build() { Text("天汽") } } // 天★'),
    ("deploy", '#!/usr/bin/env -S python3.12 -u\nif a == "天汽":  # 天★\n    pass'),
    ("deploy", "#!/bin/sh\ncd 天汽 # 天★"),
    ("README", "天★"),
    ("a.html", "<?php if ($a > 1 && $b == \"?>天汽\") { // 天汽's ?>天★<?= f('天汽') ?>天★<?php /* ?> 天汽 */ f(天汽)"),
    ("a.html", "<?xml version='1.0'?><?php $a = <<<END\nit's ?> 天汽\nEND; ?><a href='<?= $a > 天汽 ?>'>天★</a>"),
    ("a.html", '<select><option>天汽<option value="天汽">天★</option><option> 天汽</select>天★'),
    ("a.html", "天<img data-alt=天汽 src='alt=天汽' alt=天★ title='{{ 天汽 }}&lt;天★'>汽<a title=天汽>天★</a>"),
    ("a.md", '<?php if ($a > 天汽) {} ?>\n\n天★ <select><option>天汽</option><option value="a">天★</option></select>'),
    (
        "a.md",
        '天![天★ `天汽`](天汽 "天★")汽 [![天★][天汽]](a) ![天汽] ![天汽.png](a) <img '
        'alt="天★" src="天汽">\n\n[天汽]: a',
    ),
    ("a.md", "{ref}`天★ <天汽>` {code}`天汽 <天汽>` `天汽 <a>`\n\n##天★\n\n**https://a.b/c**天★"),
    ("a.rst", ".. _a:\n\n    天★\n\n.. _天汽: https://a.b/\n   天汽\n\n   天★\n\n.. 天汽\n\n   天汽"),
    ("a.rst", ".. image:: 天汽\n   :alt: 今天天\n     ★\n   :target: 天汽\n\n:py:func:`天★ <天汽>` :code:`天汽 <a>`"),
    (
        "a.po",
        'msgid "a"\nmsgstr ":ref:`天★ <天汽>` `天★ <https://a.b/天汽>`_ :guilabel:`天★` :ref:`天汽` ``天汽 <a>``"',
    ),
    (
        "a.xml",
        '<!DOCTYPE a [<!ENTITY 天汽 "天汽>">]><天汽 a="天汽>">天<emphasis>★</emphasis> &天汽; &amp;天★ {天汽}<b/>'
        "<!-- <a>天汽 --><?a "
        "天汽?><c>天</c><d>汽</d><![CDATA[天汽]]><code>天汽<code/><code></code>天汽</code>天★</天汽>",
    ),
    ("a.xlf", '<source>天汽</source><target>天★{天汽}\\n天★</target><a xml:lang="ja">天汽</a>'),
    ("a.config", '<?xml version="1.0"?><天汽>天★</天汽>'),
    (
        "a.typ",
        '#set text(font: "天汽")\n#let 天汽 = (天汽: 1,\n  b: [天★]); 天★\n= 天★ '
        '<天汽>\n汽 @天汽 天*★* `天汽` $天汽 "$"$ '
        "// 天汽\n/* /* */ 天汽 */ https://a.b/c 天★ #天汽.天汽(天汽)[天★] 天#strong[★] "
        "天#footnote[汽]\n```\n天汽\n```",
    ),
    (
        "a.typ",
        '#figure(image("天汽", alt: "天★"), caption: [天★[1]]) <天汽>\n- 天\n- 汽\n/ 天★: 天★\n'
        "#if 天汽 == [天汽] [天★] else {天汽} 天★ #for 天汽 in (1, 2) [天★] 天★ #{ 天汽 "
        "} \\#天★ #context 天汽.get() 天★",
    ),
    (
        "a.patch",
        "From 0000000000000000000000000000000000000000 Mon\nFrom: 天汽 "
        "<a@b>\nSubject: 天★\n\nSigned-off-by: 天汽\n---\n"
        " 天汽 | 1 +\n--- a/天汽.txt\n+++ b/天汽.txt\n@@ -7,2 +7,3 @@ 天汽\n 天汽\n-天汽\n+++ 天★\n+天★\n"
        '--- a/a.py\n+++ b/a.py\n@@ -0,0 +1 @@\n+f("天汽")  # 天★\n'
        "--- a/a.md\n+++ b/a.md\n@@ -1 +1,4 @@\n ```\n+天汽\n+```\n+天★\n-- \n天汽",
    ),
    (
        "COMMIT_EDITMSG",
        "天★ `天汽`\n\n- 天★\n\n    f(天汽)\n\nCo-authored-by: 天汽\n# 天汽\n# ------ >8 ------\n天汽\n-天汽",
    ),
    ("MERGE_MSG", 'Revert "天汽"\n\n天★\n; 天汽\n; ------ >8 ------\ndiff --git a b\n+天汽'),
    ("a.js", "a = <p>Don't</p>\n// 天★\nb = ' // 天汽'"),
    ("a.ipynb", notebook(ensure_ascii=False)),
    (
        "a.po",
        'msgid ""\nmsgstr "天汽"\n\n# 天汽\nmsgctxt "天汽"\nmsgid "天汽"\nmsgstr ""\n"今天天"\n'
        '"★\\n天★ %(天汽)s {天汽}"',
    ),
    ("a.po", 'msgid "a"\nmsgid_plural "天汽"\nmsgstr[0] "\\"天<b>★</b>\\""\n#~ msgstr "天汽"'),
    ("a.vtt", "WEBVTT 天汽\n\nNOTE 天汽\n\n天汽\n00:01.000 --> 00:02.000\n<v 天汽>天<00:01.500><b>★</b> &lt;天★"),
    (
        "a.ass",
        "Title: 天汽\n[Events]\nComment: 0,0,0,a,,0,0,0,,天汽\nDialogue: 0,0,0,天汽,天汽,0,0,0,,天{\\fn天汽}★,好\\N天★",
    ),
    ("a.ass", "[Events]\nFormat: Start, Name, Text\nDialogue: 0,天汽,天★"),
    ("a.json", '{"天汽": "天★", "a" : ["天★ {天汽}", {"天汽" :"\\"天★\\\\", "b": "天汽.png"}], // "天汽"\n}'),
    (
        "a.yaml",
        "天汽: 天★ # 天★\n? [天汽]\n: &a 天\n  ★\nb: [*a, '天★', {天汽: \"天★\\n\"}]\nc: !include 天汽\n---\n- 天★",
    ),
    ("a.yaml", "a: |\n  天★\n  ```\n  天汽\n  ```\nb: >-\n  天\n  ★\n\n  天\n\n  汽\n# 天★"),
    (
        "a.py",
        '"""天★。\n\n>>> f("天汽")\n天汽\n"""\n# 今天，天\n# ★ `天汽`\n天汽 = "# 天汽"  # 天★\nf(\n  """天汽"""\n)',
    ),
    ("a.py", 'a = "spellgcn: off"\ndef f():\n    """天★"""\n    # 天汽 spellgcn: ignore'),
    ("a.c", '#include "天汽.h"\n/* 天★\n * 今天，天\n * ★ */ char *a = "// 天汽"; // 天★'),
    ("a.rs", '/// 天★\n/// ```\n/// f("天汽");\n/// ```\nfn 天汽() {} // 天★'),
    ("a.tsx", "const a = `天汽 // 天汽`; /** 天★ */\nconst b = /天汽/;"),
    ("a.go", "//go:embed 天汽\n// 天★\nvar a = `天汽`"),
    ("CMakeLists.txt", "add_executable(天汽 天汽) # 天★"),
    ("dev-requirements.txt", "天汽==1 # 天★"),
    ("a.c", "#if 0\nint 天汽;\n#endif\n// 天★"),
    ("a.py", '"""天★\n\n:param 天汽: 天★\n"""'),
    ("a.vue", '<template><p :a="天汽">天★{{ 天汽 }}</p></template><script>f("天汽") // 天★\n</script>'),
    ("a.tex", "\\includegraphics[a=b]%\n  {天汽} \\label\n{天汽} \\input 天汽\n\\newcommand{\\a}\n{% {\n天汽}\n天★"),
    ("a.tex", "\\begin{center}{\\Large 天★}\\end{center}\\vspace{1em}{天★}\\begin{minipage}[t]{1em}{天★}"),
    ("a.tex", "\\Verb|天汽| \\path|天汽| \\mintinline{c++}|天汽| \\url{a%20天汽} 天★ \\mine[a] {天汽}\n{天汽}"),
    ("a.tex", '\\begin{python}\nf("天汽")\n\\end{python}天★\\newtheorem{dl}{a}\\begin{dl}天★\\end{dl}'),
    ("a.rst", ".. epigraph::\n\n   天★\n\n.. |a| replace:: 天★\n\n:guilabel:`天★`\n\n10. a::\n\n     天汽\n\n    天★"),
    ("a.rst", "天★\n====\n\n.. _a: `天★`_\n\n`a <天★_>`_ a::\n\n$ 天汽\n\n+----+\n| :: |\n|    |\n|  天汽 |\n+----+"),
    ("a.html", '---\npermalink: 天汽\n---\n{{ f({a: "天汽"}) }} \\(天汽\\)<p><code>a<p>天★ $$</p>天★ $$'),
    ("a.json", '["{n, select, 天汽 {天★} other {{天汽}天★}}", "@:天汽", "$t(天汽)", "#/a/天汽", "a<b 时天★，c>d"]'),
    ("a.po", 'msgctxt "a"\nmsgid ""\nmsgstr "天★"'),
    ("a.ass", "Dialogue: 0,0,0,a,,0,0,0,,{a\\N天汽}天★"),
    ("a.md", '(天汽)=\n# a\n\n--8<-- "天汽"\n\n@fig-天汽 在 docs/天汽/ 和 /天汽/首页，US$ 天★ HK$ 好'),
    ("a.md", ":::{code-block}\n天汽\n:::\n\n:::{figure} 天汽\n:name: 天汽\n天★\n:::\n\n```{note} 天★\n天★\n```\n天★"),
    ("a.mdx", '<A 名="天汽">天★</A>\n\n<天汽 a="天汽" />'),
    ("a.mdx", '天★{f("}", 天汽) + \'}\' + 天汽}天★，他说 "天★" {a}'),
    *(
        (name, "天★，谢谢@天汽 和 @天汽2020，写给天汽@天汽.com，@王天汽" + "很好" * 10 + "天★")
        for name in ("a.md", "a.txt")
    ),
]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(("name", "text"), CASES, ids=[name for name, _ in CASES])
def test_only_prose_changes(name, text, line_end):
    text = text.replace("\n", line_end)
    assert written(name, text.replace("★", "汽")) == text.replace("★", "气")


@pytest.mark.parametrize(
    ("name", "text", "wrong", "right"),
    [
        ("a.ipynb", notebook().replace("\\u2605", "★"), "\\u6c7d", "\\u6c14"),
        ("a.json", '["\\ud842\\udfb7\\u5929★"]', "\\u6C7D", "\\u6c14"),
        ("a.html", "&#x5929;★", "&#27773;", "&#27668;"),
    ],
    ids=["notebook", "json", "html"],
)
def test_escaped_chinese_is_read_and_stays_escaped(name, text, wrong, right):
    assert written(name, text.replace("★", wrong)) == text.replace("★", right)


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.json", '["是某司"]', '["是\\"A&B\\""]'),
        ("a.html", "某司", '"A&amp;B"'),
        ("a.tex", "某司", '"A\\&B"'),
        ("a.yaml", "a: 某司", "a: 某司"),
        ("a.py", '"""某司"""', '"""某司"""'),
    ],
)
def test_a_rule_never_breaks_the_syntax(name, text, expected):
    assert written(name, text, [("", "某司", '"A&B"', "", "rule")]) == expected


@pytest.mark.parametrize(
    ("comment", "suffixes"),
    [
        ("// {}", "c cpp cs dart go groovy java js jsx kt less proto rs scala scss swift ts tsx zig"),
        ("# {}", "sh cmake ex jl pl ps1 py r rb tf toml"),
        ("-- {}", "hs lua sql"),
        ("/* {} */", "css"),
        ("REM {}", "bat"),
        ("<?php // {}", "php"),
    ],
)
def test_comments_of_every_language(comment, suffixes):
    text = comment + '\nf("天汽")\n'
    for suffix in suffixes.split():
        assert written(f"a.{suffix}", text.format("天汽")) == text.format("天气"), suffix


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tex", "\\preface{天汽}"),
        ("a.tex", "\\begin{theorem}[天汽]\\end{theorem}"),
        ("a.tex", "\\begin{mine}天汽\\end{mine}"),
        ("a.tex", "\\cite{a}{天汽}"),
        ("a.rst", ".. glossary::\n\n   a\n      天汽"),
        ("a.md", "<Tabs>\n    <Tab>\n\n        天汽\n    </Tab>\n</Tabs>"),
        ("a.md", ":::{mine}\n天汽\n:::"),
        ("a.md", "前言\n#今天天汽很好\n正文"),
        ("a.md", "打开https://a.b/文档再看今天天汽如何。"),
        ("a.txt", "先看今天天汽再打开配置.txt。"),
        ("a.html", "<option>天汽</option>"),
        ("a.xml", "<a><![CDATA[天汽]]></a>"),
        ("a.js", "f(( // 天汽"),
        ("a.patch", "+++ a.md\n@@ -7,0 +8 @@\n+天汽"),
        ("a.patch", "+++ a.txt\n@@ -0,0 +1 @@\n+天汽\n+++ a.txt\n@@ -1 +0,0 @@\n-天汽"),
        ("a.ini", "a = 天汽"),
        ("deploy", "天汽"),
    ],
)
def test_what_may_be_prose_or_code_is_reported_and_not_written(name, text):
    (finding,) = Checker(ScriptedCorrector(), read_document(text, name)).check()
    assert finding.marked == "天汽" and written(name, text) == text


def test_the_hook_takes_every_document_that_can_be_fixed():
    (hook,) = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text("utf-8"))
    for kind in FORMATS:
        taken = {bool(re.search(hook["files"], f"a{suffix}")) for suffix in kind.suffixes}
        assert taken == {kind.is_prose and kind.output != "none"}, kind.name


def test_a_fix_that_is_not_safe_to_write_is_still_shown(cli, scripted):
    scripted("a.tex", "\\mine{天汽}")
    status, output, _ = cli("check", "a.tex", "--write")
    assert status == 1 and output.startswith("a.tex:1:7: 天汽 -> 天气 (fits the context; 90%; not safe to write")


def test_a_mark_that_would_undo_its_emphasis_is_left_and_still_suggested():
    script = [("", ": ", "：", "", "punctuation")]
    assert written("a.md", "**注意:** 请看。**注意**: 请看", script) == "**注意:** 请看。**注意**：请看"
    (finding,) = Checker(ScriptedCorrector(script), read_document("**注意:** 请看", "a.md")).check()
    assert not finding.edit.has_fix and finding.edit.alternatives[0].replacement == "："


def test_a_notebook_is_reported_by_cell_and_in_chinese(cli, scripted):
    scripted("a.ipynb", notebook().replace("\\u2605", "\\u6c7d"))
    heading, line, _ = cli("check", "a.ipynb")[1].splitlines()[-3:]
    assert heading.startswith("a.ipynb: cell 3: 天汽 -> 天气") and line == "    天汽"


def test_strings_are_read_on_request_and_code_is_written_only_when_named(cli, scripted):
    files = {"a.py": 'f("天汽\\n", f"{天汽}天汽")', "a.json": '["天汽"]', "vocab.txt": "天汽", "a.html": "天汽"}
    paths = {name: scripted(name, text) for name, text in files.items()}
    assert cli("check", "a.py")[0] == 0
    assert cli("check", ".", "--write", "--strings")[0] == 1
    assert {name: path.read_text("utf-8") for name, path in paths.items()} == files | {"a.html": "天气"}
    scripted("spellgcn.toml", "strings = true")
    assert cli("check", "a.py", "--write")[0] == 0
    assert paths["a.py"].read_text("utf-8") == 'f("天气\\n", f"{天汽}天气")'


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.json", '"天"\n' + "[" * 5000, "a.json:2: this is nested over 100 deep"),
        ("a.yaml", "天: " + "[" * 5000, "a.yaml:1: this is nested over 100 deep"),
        ("a.typ", "#[" * 5000, "a.typ:1: this is nested over 100 deep"),
        ("a.tex", "{" * 5000, "a.tex:1: this is nested over 100 deep"),
        ("a.tex", "\n\\label{天汽", "a.tex:2: this { is never closed"),
        ("a.ipynb", '{"cells": [\n<<<<<<< HEAD', "a.ipynb:2: this is not valid JSON"),
    ],
    ids=range(6),
)
def test_refusals(name, text, message):
    with pytest.raises(SpellGCNError, match=message):
        read_document(text, name)


def test_the_strings_of_javascript_are_read_on_request_but_not_its_names():
    text = (
        'import a from "天汽"; type A = "天汽"; b = {"天汽": "天★"}["天汽"] === '
        '"天汽"; css`天汽`; `天★${f({天汽})}天★`;'
        '<p title="天★">天★ {天汽}<code>天汽</code><option>天汽</option><option value="a">天★</option></p>'
    )
    assert written("a.tsx", text.replace("★", "汽"), strings=True) == text.replace("★", "气")


def test_a_file_of_a_kind_with_no_reader_is_left_even_when_named(cli, scripted):
    path = scripted("a.ini", "a = 天汽")
    status, output, errors = cli("check", "a.ini", "--write")
    assert (status, path.read_text("utf-8")) == (1, "a = 天汽") and "天汽 -> 天气" in output and "no reader" in errors


def test_a_hunk_that_cannot_be_read_is_counted_aloud():
    assert "hunk at line 2" in read_document('+++ a.ipynb\n@@ -7,0 +8 @@\n+"天汽",', "a.patch").skipped[0]


def test_a_template_that_is_not_yaml_is_counted_aloud(cli, scripted):
    scripted("a.yaml", "a: b\n{{- if .a }}\nb: 天汽")
    status, _, errors = cli("check", "a.yaml")
    assert status == 0 and "skipped: a.yaml: after line 1 it is not YAML" in errors


PARTS = [
    *"天汽`*_[]{}()<>|\\!#-=:'\"%$&;, \n\r",
    *("天汽", "\n\n", "  ", ".. ", "note::", "::", "== ==\n", "\\section", "\\a", "<p>", "</p>", "<![", "-->", "/*"),
    *("+++ a.txt\n@@ -1 +1,3 @@\n+", "#let ", "#if ", "<?php ", 'msgstr "', "Dialogue: ,,,,,,,,,", '"""'),
]


@given(st.lists(st.sampled_from(PARTS), max_size=30).map("".join))
@pytest.mark.parametrize(
    "suffix", [*(kind.suffixes[0] for kind in TEXT_FORMATS if kind.name != "notebook"), ".py", ".c", ".tsx"]
)
def test_any_text_changes_only_at_its_errors(suffix, text):
    try:
        changed = written(f"a{suffix}", text, strings=True)
    except SpellGCNError as error:
        assert "never closed" in str(error)
    else:
        assert all(old == new or old + new == "汽气" for old, new in zip(text, changed, strict=True))


@pytest.mark.parametrize("unfinished", ["<a ", "<a b='", "<!-- ", "</a ", "<?"])
def test_html_whose_tags_never_end_is_refused(unfinished):
    assert written("a.html", f"<p>天汽 {unfinished}").startswith("<p>天气")
    with pytest.raises(SpellGCNError, match=r"a\.html:2: .* never end"):
        read_document("<p>天汽\n" + unfinished * 50_000, "a.html")
