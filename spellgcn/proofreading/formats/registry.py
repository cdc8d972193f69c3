"""Every format that is read. A reader imports a heavy parser only when it is called."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path

from spellgcn.errors import way_out
from spellgcn.messages import tr, tr_later
from spellgcn.proofreading.document import Document
from spellgcn.proofreading.formats.base import BinaryFormat, Format, SkippedError, TextFormat
from spellgcn.proofreading.formats.code import language_of, language_of_script, read_code
from spellgcn.proofreading.formats.commit import read_commit_message
from spellgcn.proofreading.formats.gettext import read_gettext
from spellgcn.proofreading.formats.html import read_html
from spellgcn.proofreading.formats.json import read_json
from spellgcn.proofreading.formats.latex import read_latex
from spellgcn.proofreading.formats.light_markup import ASCIIDOC, ORG
from spellgcn.proofreading.formats.markdown import read_markdown, read_mdx
from spellgcn.proofreading.formats.notebook import read_notebook
from spellgcn.proofreading.formats.office.excel import open_workbook
from spellgcn.proofreading.formats.office.powerpoint import open_presentation
from spellgcn.proofreading.formats.office.word import open_document
from spellgcn.proofreading.formats.patch import read_patch
from spellgcn.proofreading.formats.pdf import open_pdf
from spellgcn.proofreading.formats.plain import read_plain
from spellgcn.proofreading.formats.rst import read_rst
from spellgcn.proofreading.formats.subtitles import read_ass, read_srt, read_webvtt
from spellgcn.proofreading.formats.typst import read_typst
from spellgcn.proofreading.formats.vue import read_vue
from spellgcn.proofreading.formats.xml import read_xml
from spellgcn.proofreading.formats.yaml import read_yaml


def _read_patch(text: str) -> Document:
    return read_patch(text, format_for)


def _read_other(text: str, *, strings: bool) -> Document:
    """A script or XML says what it is. Anything else may be code or data, so it is checked but never written."""
    if language := language_of_script(text):
        return read_code(text, language, strings=strings)
    if text.startswith("<?xml "):
        return read_xml(text)
    document = read_plain(text)
    for paragraph in document.paragraphs:
        paragraph.is_writable = False
    return document


BINARY_FORMATS = (
    BinaryFormat(name="Word", suffixes=(".docx", ".docm", ".dotx"), read=open_document, output="copy"),
    BinaryFormat(name="PowerPoint", suffixes=(".pptx", ".pptm", ".ppsx"), read=open_presentation, output="copy"),
    BinaryFormat(name="Excel", suffixes=(".xlsx", ".xlsm"), read=open_workbook, output="copy"),
    BinaryFormat(name="PDF", suffixes=(".pdf",), read=open_pdf, output="none"),
)

_XML_SUFFIXES = (".xml", ".svg", ".xlf", ".xliff", ".resx", ".dita", ".dbk", ".docbook", ".page", ".xaml", ".wxml")
TEXT_FORMATS = (
    TextFormat(name="plain text", suffixes=(".txt", ".text"), read=read_plain),
    TextFormat(name="Markdown", suffixes=(".md", ".markdown", ".mdown", ".qmd", ".rmd"), read=read_markdown),
    TextFormat(name="MDX", suffixes=(".mdx",), read=read_mdx),
    TextFormat(name="SRT", suffixes=(".srt",), read=read_srt),
    TextFormat(name="WebVTT", suffixes=(".vtt",), read=read_webvtt),
    TextFormat(name="ASS", suffixes=(".ass", ".ssa"), read=read_ass),
    TextFormat(name="HTML", suffixes=(".html", ".htm", ".xhtml"), read=read_html),
    TextFormat(name="LaTeX", suffixes=(".tex", ".ltx"), read=read_latex),
    TextFormat(name="Typst", suffixes=(".typ",), read=read_typst),
    TextFormat(name="reStructuredText", suffixes=(".rst", ".rest"), read=read_rst),
    TextFormat(name="notebook", suffixes=(".ipynb",), read=read_notebook),
    TextFormat(name="gettext", suffixes=(".po", ".pot"), read=read_gettext),
    TextFormat(name="AsciiDoc", suffixes=(".adoc", ".asciidoc"), read=ASCIIDOC.read, is_prose=False),
    TextFormat(name="Org", suffixes=(".org",), read=ORG.read, is_prose=False),
    TextFormat(name="JSON", suffixes=(".json", ".jsonc", ".json5", ".jsonl", ".arb"), read=read_json, is_prose=False),
    TextFormat(name="YAML", suffixes=(".yaml", ".yml"), read=read_yaml, is_prose=False),
    TextFormat(name="XML", suffixes=_XML_SUFFIXES, read=read_xml, is_prose=False),
    TextFormat(name="patch", suffixes=(".patch", ".diff"), read=_read_patch, is_prose=False),
)

FORMATS: tuple[Format, ...] = (*TEXT_FORMATS, *BINARY_FORMATS)
_BY_SUFFIX = {suffix: kind for kind in FORMATS for suffix in kind.suffixes}
_BY_NAME = {
    r"(?:COMMIT|TAG|NOTES)_EDITMSG|(?:MERGE|SQUASH)_MSG|EDIT_DESCRIPTION": TextFormat(
        name="commit message", suffixes=(), read=read_commit_message
    ),
    # Programs look their lines up.
    r"(?i)(?:.*[._-])?(?:vocab|merges|labels|(?:user)?dict|stop_?words)\.txt": TextFormat(
        name="word list", suffixes=(), read=read_plain, is_prose=False
    ),
    # The first is standard input.
    r"-|(?:README|CHANGELOG|CHANGES|NEWS|INSTALL|FAQ|TODO)(?:[._-](?i:zh|cn)[\w-]*)?": replace(
        _BY_SUFFIX[".txt"], is_prose=False
    ),
}
OTHER_TEXT = "other text"
_UNREAD = {
    ".docx": ".doc .dot .wps .wpt .rtf .odt .fodt .pages .uot .mht .mhtml",
    ".pptx": ".ppt .pps .dps .odp",
    ".xlsx": ".xls .xlsb .et .ods .numbers",
    tr_later("text"): ".ofd .caj .xps .epub .mobi .azw3 .chm .xmind",
}
"""Documents that no format reads, by what to save them as."""
_COPY_MARK = ".spellgcn"


def format_for(path: Path, *, strings: bool = False) -> Format:
    """With `strings`, the reader of source code takes its string literals too."""
    if language := language_of(path):
        read = partial(read_code, language=language, strings=strings)
        return TextFormat(name="source code", suffixes=(), read=read, is_prose=False)
    if path.suffix.lower() == ".vue":
        return TextFormat(name="Vue", suffixes=(), read=partial(read_vue, strings=strings), is_prose=False)
    named = (kind for pattern, kind in _BY_NAME.items() if re.fullmatch(pattern, path.name))
    other = TextFormat(name=OTHER_TEXT, suffixes=(), read=partial(_read_other, strings=strings), is_prose=False)
    return next(named, None) or _BY_SUFFIX.get(path.suffix.lower(), other)


def refuse_unread(path: Path) -> None:
    suffix = path.suffix.lower()
    for kind, suffixes in _UNREAD.items():
        if suffix in suffixes.split():
            advice = way_out(
                tr("Save it as {kind}, or exclude it.", kind=tr(kind)), tr("Save it as {kind}.", kind=tr(kind))
            )
            raise SkippedError(
                tr("{path}: {suffix} files are not read. {advice}", path=path, suffix=suffix, advice=advice)
            )


def copy_path(path: Path) -> Path:
    return path.with_name(path.stem + _COPY_MARK + path.suffix.lower())


def is_copy(path: Path) -> bool:
    return path.stem.endswith(_COPY_MARK) and format_for(path).output == "copy"
