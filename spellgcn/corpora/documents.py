"""Documents to classify: a sheet, plain lines, or the original TextGCN layout."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from spellgcn.corpora.records import Names, find_field
from spellgcn.corpora.sheets import parse_sheet, read_western_or_chinese
from spellgcn.errors import SpellGCNError
from spellgcn.text.files import LINE_END, numbered_lines

Split = Literal["train", "validation", "test", "unused"]

TEXT_NAMES = (
    *("text", "document", "content", "sentence", "review", "body", "message", "comment", "title"),
    *("文本", "正文", "内容", "內容", "句子", "评论", "評論", "标题", "標題"),
)
LABEL_NAMES = ("label", "class", "category", "topic", "sentiment", "标签", "標籤", "类别", "類別", "分类", "分類")
SPLIT_NAMES = ("split", "划分", "劃分")
_SPLIT_MARKS: dict[Split, Names] = {
    "train": ("train", "训练", "訓練"),
    "test": ("test", "测试", "測試"),
    "validation": ("val", "dev", "验证", "驗證"),
    "unused": ("unused", "unlabel"),
}


class TextToClassify(NamedTuple):
    line: int
    text: str
    label: str
    """Empty if there is none."""
    split: Split | None


@dataclass(frozen=True)
class DocumentOptions:
    text_column: str | None = None
    label_column: str | None = None
    encoding: str | None = None
    cleaned: bool = False
    """In the TextGCN layout, prefer `NAME.clean.txt` to the raw text."""


def read_documents(path: Path, reading: DocumentOptions, *, labelled: bool) -> list[TextToClassify]:
    """With `labelled`, every document must have a label."""
    text = read_western_or_chinese(path, reading.encoding)
    names = (f"{path.stem}.clean.txt", f"{path.stem}.txt")[:: 1 if reading.cleaned else -1]
    corpora = [corpus for name in names if (corpus := path.parent / "corpus" / name).is_file()]
    if corpora and path.suffix == ".txt":
        documents = _layout(path, text, corpora[0], reading.encoding)
    elif not labelled and not reading.text_column and _is_plain(path, text):
        lines = LINE_END.split(text.rstrip()) if text.strip() else []
        documents = [TextToClassify(number, line, "", None) for number, line in enumerate(lines, start=1)]
    else:
        documents = _sheet(path, text, reading, labelled)
    if labelled:
        check_labels(path, [(document.line, document.label) for document in documents])
    return documents


def check_labels(path: Path, labels: Sequence[tuple[int, str]]) -> None:
    """`labels` come with their lines."""
    if not labels:
        raise SpellGCNError(f"{path} has no labelled rows. Add some below the header.")
    seen: dict[str, tuple[int, str]] = {}
    for line, label in labels:
        if not label:
            raise SpellGCNError(f"{path}:{line}: the label is missing. Fill it in, or delete the row.")
        first_line, first = seen.setdefault(label.lower(), (line, label))
        if first != label:
            raise SpellGCNError(
                f"{path}:{line}: the label {label!r} differs only in case from {first!r} on line {first_line}. "
                "Spell them alike if they are one class, and otherwise rename one."
            )


def parse_split(cell: str, place: str) -> Split | None:
    found = [split for split, marks in _SPLIT_MARKS.items() if any(mark in cell.lower() for mark in marks)]
    if len(found) != 1 and cell.strip():
        raise SpellGCNError(f"{place}: the split {cell!r:.40} is unclear. Write train, validation, test or unused.")
    return found[0] if found else None


def _is_plain(path: Path, text: str) -> bool:
    """A .txt file with no header has a document on each line."""
    _, first = next(numbered_lines(text), (0, ""))
    has_header = first.startswith('{"') or any(find_field(first.split(mark), TEXT_NAMES) for mark in "\t,;")
    return path.suffix.lower() in (".txt", "") and not has_header


def _sheet(path: Path, text: str, reading: DocumentOptions, labelled: bool) -> list[TextToClassify]:
    text_names = (reading.text_column.strip().lower(),) if reading.text_column else TEXT_NAMES
    label_names = (reading.label_column.strip().lower(),) if reading.label_column else LABEL_NAMES
    sheet = parse_sheet(path, text, text_names)
    advice = "Name it with --{0}-column, or give its number there if the file has no header."
    texts = sheet.require(text_names, advice.format("text"))
    labels = sheet.require(label_names, advice.format("label")) if labelled else None
    splits = sheet.find(SPLIT_NAMES) if labelled else None
    if texts == labels:
        raise SpellGCNError(f"{path}: the column {texts} is both the text and the label. Name two columns.")
    return [
        TextToClassify(
            line,
            cells[texts],
            "" if labels is None else cells[labels].strip(),
            None if splits is None else parse_split(cells[splits], f"{path}:{line}"),
        )
        for line, cells in sheet.rows
    ]


def _layout(path: Path, text: str, corpus: Path, encoding: str | None) -> list[TextToClassify]:
    """`path` has an id, a split and a label on each line, and the same line of `corpus` is the document."""
    rows = list(numbered_lines(text))
    texts = read_western_or_chinese(corpus, encoding).removesuffix("\n").split("\n")  # MR holds other line ends.
    if len(texts) < len(rows) or "".join(texts[len(rows) :]).strip():
        raise SpellGCNError(
            f"{path} lists {len(rows)} documents, but {corpus} has {len(texts)} lines. Give each document one line."
        )
    documents = []
    for (line, row), document in zip(rows, texts, strict=False):
        if len(cells := row.split("\t")) != 3:
            raise SpellGCNError(f"{path}:{line}: expected an id, a split and a label. Separate the three with tabs.")
        documents.append(TextToClassify(line, document, cells[2].strip(), parse_split(cells[1], f"{path}:{line}")))
    return documents
