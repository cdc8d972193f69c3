"""Write the same sentences in each file format."""

import json
import subprocess
from collections.abc import Callable
from pathlib import Path

import docx
import pptx
import xlsxwriter

LINES_ON_A_SLIDE = 5


def _each(pattern: str, head: str = "", tail: str = "") -> Callable[[list[str]], str]:
    return lambda lines: head + "".join(pattern.format(line, n=n) for n, line in enumerate(lines, 1)) + tail


def _notebook(lines: list[str]) -> str:
    cells = [{"cell_type": "markdown", "metadata": {}, "source": [line]} for line in lines]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}, ensure_ascii=False)


TEXT_FORMATS = {
    "txt": _each("{}\n"),
    "md": _each("{}\n\n"),
    "mdx": _each("{}\n\n", "import A from './a'\n\n"),
    "html": _each("<p>{}</p>\n", "<!doctype html>\n<body>\n", "</body>\n"),
    "tex": _each("{}\n\n", "\\documentclass{ctexart}\n\\begin{document}\n", "\\end{document}\n"),
    "rst": _each("{}\n\n"),
    "ipynb": _notebook,
    "po": _each('msgid "line {n}"\nmsgstr "{}"\n\n'),
    "srt": _each("{n}\n00:00:01,000 --> 00:00:02,000\n{}\n\n"),
    "vtt": _each("00:01.000 --> 00:02.000\n{}\n\n", "WEBVTT\n\n"),
    "ass": _each("Dialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,{}\n", "[Events]\n"),
    "json": lambda lines: json.dumps(dict(enumerate(lines)), ensure_ascii=False, indent=1),
    "yaml": _each("line{n}: {}\n"),
    "typ": _each("{}\n\n"),
    "xml": _each("<para>{}</para>\n", "<book>\n", "</book>\n"),
    "ts": _each("// {}\nconst line{n} = {n};\n"),
    "py": _each("# {}\nline{n} = {n}\n"),
    "vue": _each("<p>{}</p>\n", "<template>\n", "</template>\n"),
}


def _word(path: Path, lines: list[str]) -> None:
    document = docx.Document()
    for line in lines:
        document.add_paragraph(line)
    document.save(str(path))


def _slides(path: Path, lines: list[str]) -> None:
    deck = pptx.Presentation()
    for start in range(0, len(lines), LINES_ON_A_SLIDE):
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.placeholders[1].text = "\n".join(lines[start : start + LINES_ON_A_SLIDE])
    deck.save(str(path))


def _sheet(path: Path, lines: list[str]) -> None:
    with xlsxwriter.Workbook(path) as book:
        book.add_worksheet().write_column(0, 0, lines)


def _pdf(path: Path, lines: list[str]) -> None:
    """LibreOffice lays it out."""
    _word(source := path.with_suffix(".docx"), lines)
    command = ["soffice", "--headless", "--convert-to", "pdf", source.name]
    subprocess.run(command, cwd=path.parent, check=True, capture_output=True)


BINARY_FORMATS = {"docx": _word, "pptx": _slides, "xlsx": _sheet, "pdf": _pdf}


def write(folder: Path, suffix: str, lines: list[str]) -> Path:
    path = folder / f"in_{suffix}.{suffix}"
    if suffix in BINARY_FORMATS:
        BINARY_FORMATS[suffix](path, lines)
    else:
        path.write_text(TEXT_FORMATS[suffix](lines), encoding="utf-8")
    return path


def write_all(folder: Path, lines: list[str]) -> list[Path]:
    """The lines are dealt out to a file of each format."""
    suffixes = [*TEXT_FORMATS, *BINARY_FORMATS]
    return [write(folder, suffix, lines[number :: len(suffixes)]) for number, suffix in enumerate(suffixes)]
