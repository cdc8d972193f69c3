"""Whatever a corrector proposes, a parser other than ours finds only the prose changed. Each § is some prose."""

import json
import random
import re
from dataclasses import replace

import pytest

from spellgcn.correction.result import Edit, Result, apply_edits
from spellgcn.proofreading.checker import Checker, read_document
from spellgcn.proofreading.findings import accept_all
from spellgcn.proofreading.safety import try_choices
from tests.proofreading import parsers

N_TEXTS = 40
WORDS = ["基于", "了", "规则", "基于", "了", "方法，", "“规则”", "好。", "和 BERT 的", "第 1. 步", "3~5天", "了。"]
NEW = ["步", "一句", "，", "“", " ", *"*_`[]<>&#\\\"'|:-=+{}$%@~^/", ": ", "*/", '"""', "-->", "\\N"]
MARKDOWN = [
    *("§**§**§", "§ *§* §", "§~~§~~§", "§[§](码甲)§", "§`码甲`§`码乙`", '§![§](a "§")§', "§<b>§</b>§", "§\n§\n§"),
    *("# §", "§\n===", "- §\n- §\n  §", "1. §\n\n   §", "> §\n> §", "| § | § |\n|-|-|\n| § | § |", "```\n码甲\n```"),
]


def blocks(parts, separator="\n\n", around="{}"):
    return lambda rng: around.replace("{}", separator.join(rng.choices(parts, k=3))) + "\n"


def notebook(rng):
    source = blocks(MARKDOWN)(rng).splitlines(keepends=True)
    return json.dumps({"cells": [{"cell_type": "markdown", "source": source}]}, ensure_ascii=False, indent=1)


HTML = ["<p>§<a href='码甲'>§</a>§</p>", "<ul><li>§\n§<li><b>§</b></ul>", "<p>§<code>码甲</code>§&amp;§</p>"]
RST = [
    *("§ **§** §", "§，*§*，§", "§\\ `§ <http://a.b>`__\\ §", "§ ``码甲`` §", "§\n§\n§", "- §\n  §\n- §", "§\n   §"),
    *("规则了了\n========", "==========\n  规则了了\n==========", "§::\n\n   码甲", ".. note:: §\n\n   §"),
    "+------+------+\n| 规则 | 了了 |\n+------+------+",
]
LATEX = ["§\\textbf{§}§", "§\n§\n§", "\\section{§}\\label{码甲}", "§ $码甲$ §\\%§", "{\\bf §}§ % 码甲\n§"]
TYPST = ["§*§*§", "§ _§_ §", "§\n§\n§", "= §\n§", "- §\n  §\n- §", "§`码甲`§", '§#link("码甲")[§]§', "§#emph[§]，§"]
TIMES = "00:00:01.000 --> 00:00:02.000"
FORMATS = {
    "a.md": (parsers.markdown, blocks(MARKDOWN)),
    "a.ipynb": (parsers.notebook, notebook),
    "a.html": (parsers.html, blocks([*HTML, '<img alt="§" title=\'§\' src="码甲">', "<h1>§</h1>"])),
    "a.rst": (parsers.rst, blocks(RST)),
    "a.tex": (parsers.latex, blocks(LATEX)),
    "a.typ": (parsers.typst_page, blocks(TYPST)),
    "a.xml": (
        parsers.xml,
        blocks(["<码甲 a='码乙'>§</码甲>", "<p>§<emphasis>§</emphasis>§\n§</p>"], around="<r>{}</r>"),
    ),
    "a.json": (parsers.json_data, blocks(['"§"', '{"码甲": "§\\n§"}', '"§{name}§\\"§"'], ",", "[{}]")),
    "a.yaml": (
        parsers.yaml_data,
        blocks(["- §", "- 码甲: §\n    §", "- '§'", '- "§\\n§"', "- |\n  §\n  §", "- §  # §"]),
    ),
    "a.po": (parsers.gettext, blocks(['msgid "码甲"\nmsgstr "§%s§\\n§"', 'msgid "码乙"\nmsgstr ""\n"§"\n"§"'])),
    "a.vtt": (parsers.vtt, blocks([f"{TIMES}\n§\n§\n§", f"{TIMES}\n<v 码甲>§<b>§</b>"], around="WEBVTT\n\n{}")),
    "a.srt": (parsers.subtitles, blocks([f"1\n{TIMES.replace('.', ',')}\n{cue}" for cue in ("§\n§\n§", "§<i>§</i>")])),
    "a.ass": (
        parsers.subtitles,
        blocks(["Dialogue: 0,0:00:01.00,0:00:02.00,a,码甲,0,0,0,,§{\\b1}§\\N§"], "\n", "[V4+ Styles]\n[Events]\n{}"),
    ),
    "a.py": (parsers.python, blocks(['def f():\n    """§\n    §"""', "a = '码甲'  # §\n# §"])),
    "a.jsx": (parsers.jsx, blocks(["a = <p>码甲 /* {/* § */}</p>; // §", "/**§\n * §*/ b = '码甲';"])),
    "a.patch": (parsers.patch, blocks(["@@ -1,2 +1,3 @@\n 码甲\n-码乙\n+§\n+§"], "\n", "--- a.txt\n+++ a.txt\n{}")),
}


class RandomCorrector:
    def __init__(self, rng):
        self._rng = rng

    def correct_iter(self, texts, parts_of=None):
        return (Result(text, "", tuple(self._edits(text))) for text in texts)

    def _edits(self, text):
        rng, start = self._rng, self._rng.randrange(4)
        while start < len(text):
            old = text[start : start + rng.choice([0, 1, 1, 2, 2, 3])]
            new = rng.choice(["", "", old[::-1], rng.choice(NEW)])
            if new != old:
                yield Edit(start, start + len(old), old, new, 0.9, "context")
            start += len(old) + rng.randrange(1, 6)


def trials(name, *, is_guarded):
    for seed in range(N_TEXTS):
        rng = random.Random(seed)
        text = re.sub("§", lambda _, rng=rng: "".join(rng.choices(WORDS, k=rng.choice([1, 2]))), FORMATS[name][1](rng))
        document = read_document(text, name)
        document = document if is_guarded else replace(document, reader=None)
        findings = Checker(RandomCorrector(rng), document).check()
        yield text, apply_edits(text, try_choices(document, accept_all(findings)).changes)


@pytest.mark.parametrize("name", FORMATS)
def test_only_prose_changes(name):
    parse, n_changed = FORMATS[name][0], 0
    for before, after in trials(name, is_guarded=True):
        assert parse(after) == parse(before), (before, after)
        assert parsers.FIXED.findall(after) == parsers.FIXED.findall(before), (before, after)
        n_changed += after != before
    assert n_changed > N_TEXTS * 0.7


@pytest.mark.parametrize("name", ["a.md", "a.html", "a.rst", "a.xml", "a.vtt"])
def test_the_same_edits_do_damage_without_the_check(name):
    parse = FORMATS[name][0]
    assert any(parse(after) != parse(before) for before, after in trials(name, is_guarded=False))
