"""What parsers other than ours make of each format: all of a text but its prose."""

import ast
import io
import json
import re
import tokenize
from functools import cache

import cmarkgfm
import docutils.core
import esprima
import html5lib
import polib
import pysubs2
import typst
import unidiff
import webvtt
import yaml
from lxml import etree
from pylatexenc import latexwalker

FIXED = re.compile("码[甲乙]")
"""The texts have these words only where nothing may change."""


def element(node):
    attributes = {name: value for name, value in node.attrib.items() if name not in ("alt", "title")}
    has_text = bool("".join(node.itertext()).strip()) if isinstance(node.tag, str) else None
    return str(node.tag), attributes, has_text, [element(child) for child in node]


def html(text):
    return element(html5lib.parse(text))


def markdown(text):
    return html(cmarkgfm.github_flavored_markdown_to_html(text, cmarkgfm.cmark.Options.CMARK_OPT_UNSAFE))


def notebook(text):
    return [markdown("".join(cell["source"])) for cell in json.loads(text)["cells"]]


def rst(text):
    def node(one):
        children = (child for child in one.children if child.tagname != "#text" and child.get("type") != "INFO")
        return one.tagname, one.get("refuri"), [node(child) for child in children]

    return node(docutils.core.publish_doctree(text, settings_overrides={"warning_stream": False, "halt_level": 5}))


def latex(text):
    def nodes(listed):
        for one in filter(None, listed):
            if isinstance(one, latexwalker.LatexCharsNode):
                yield from re.findall(r"\n\s*\n|[_^#]", one.chars)
            elif not isinstance(one, latexwalker.LatexSpecialsNode) or one.specials_chars in "&~":
                name = getattr(one, "macroname", type(one).__name__)
                inner = getattr(getattr(one, "nodeargd", None), "argnlist", None) or getattr(one, "nodelist", ())
                yield from [] if name in "#$%&_{}" else [(name, list(nodes(inner)))]

    return list(nodes(latexwalker.LatexWalker(text, tolerant_parsing=False).get_latex_nodes()[0]))


@cache
def _typst_compiler():
    return typst.Compiler(ignore_system_fonts=True)


def typst_page(text):
    return html(_typst_compiler().compile(input=text.encode(), format="html"))


def xml(text):
    return element(etree.fromstring(text.encode()))


def data(value):
    if isinstance(value, dict):
        return {key: data(one) for key, one in value.items()}
    if isinstance(value, list):
        return [data(one) for one in value]
    return ("text", value.count("\n"), re.findall(r"\{\w+\}|%s", value)) if isinstance(value, str) else value


def json_data(text):
    return data(json.loads(text))


def yaml_data(text):
    return data(yaml.safe_load(text))


def gettext(text):
    return [(entry.msgid, data(entry.msgstr)) for entry in polib.pofile(text)]


def vtt(text):
    return [(cue.start, cue.voice, len(cue.lines), html(cue.raw_text)) for cue in webvtt.from_string(text)]


def subtitles(text):
    cues = pysubs2.SSAFile.from_string(text)
    return [(cue.start, cue.name, re.findall(r"\{[^{}]*\}|\\[Nnh]", cue.text)) for cue in cues]


def python(text):
    ast.parse(text)
    tokens = tokenize.generate_tokens(io.StringIO(text).readline)
    return [token.type if token.type == tokenize.COMMENT or '"""' in token.string else token.string for token in tokens]


def jsx(text):
    script = esprima.parseScript(text, jsx=True, tokens=True, comment=True)
    return [token.value for token in script.tokens], [comment.type for comment in script.comments]


def patch(text):
    return [[line.line_type if line.is_added else str(line) for line in hunk] for hunk in unidiff.PatchSet(text)[0]]
