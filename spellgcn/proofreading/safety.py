"""Whether changes are safe to write: the result is read again, and only its prose may differ.

This one check stands for all that an edit can break, such as a link left empty, a blank line that ends a paragraph,
stars that no longer emphasise, or a quote that ends a string. No reader has to foresee them.
"""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from spellgcn.correction.result import Edit, apply_edits
from spellgcn.errors import SpellGCNError
from spellgcn.proofreading.document import Document, Paragraph, Span
from spellgcn.proofreading.findings import Choice, collect_changes
from spellgcn.text.han import HAN

_MARGIN = 300
"""Characters on each side of an edit in the first excerpt that is tried."""
_LONG_EXCERPT = 2000
"""Some files, such as notebooks and patches, read alike only when whole. Past this size, a plain case is not tried."""
_LONGEST_EXCERPT = 500_000
_CHINESE = re.compile(rf"(?:{HAN.pattern}|[，。、；：！？])*")
_NEAR = 100
"""An excerpt stands for its document if both read this many characters on each side of the edit alike."""
_PROSE = re.compile(rb"\x01+")
_LINE_START = re.compile(r"(?<=[\r\n])[ \t]*(?=\S)")
_LINE_END = re.compile(r"[\r\n]")


class Trial(NamedTuple):
    changes: list[Edit]
    """The safe edits of the document's text, in order."""
    document: Document
    """The result, read again. A document with no reader, such as Word's, is given back as it was."""
    refused: list[Choice]


def try_choices(document: Document, choices: Sequence[Choice]) -> Trial:
    """Make as many of `choices` as are safe together. If all are, that takes one reading of the whole text."""
    kept: list[Choice] = []
    refused: list[Choice] = []
    result, waiting = document, [[one for one in choices if one.replacement != one.finding.edit.original]]
    while waiting:
        group = waiting.pop()
        if changed := _changed(document, [*kept, *group]):
            result, kept = changed, [*kept, *group]
        elif len(group) > 1:
            waiting += group[len(group) // 2 :], group[: len(group) // 2]
        else:
            refused += group
    return Trial(collect_changes(kept), result, refused)


def is_safe(paragraph: Paragraph, edit: Edit, document: Document) -> bool:
    """Whether one edit of the paragraph's text can be written.

    Only an excerpt is read again, or a long file would be read once for each of its findings. `try_choices` sees the
    rest, such as a word that becomes the name of a link that is defined far away.
    """
    if not paragraph.is_writable_at(edit) or not paragraph.spans(edit):
        return False
    if document.reader is None or _only_swaps_han(edit):
        return True
    changes = paragraph.changes(edit, document.text)
    first, last = changes[0].start, changes[-1].end
    for start, end in _excerpts(document.text, first, last):
        if end - start > _LONG_EXCERPT and _is_amid_chinese(document, edit, first, last):
            return True
        if end - start > _LONGEST_EXCERPT:
            break
        text = document.text[start:end]
        excerpt = document if len(text) == len(document.text) else _read(document, text)
        low, high = max(first - _NEAR, start), min(last + _NEAR, end)
        if excerpt and excerpt.prose_mask[low - start : high - start] == document.prose_mask[low:high]:
            moved = (replace(one, start=one.start - start, end=one.end - start) for one in changes)
            result = _read(document, apply_edits(text, moved))
            growth = _growth(edit.original, edit.replacement)
            return result is not None and _outline(result) == _outline(excerpt, growth)
    return False


def _changed(document: Document, choices: Sequence[Choice]) -> Document | None:
    """The document with `choices` made, or None if more than its prose would change."""
    if not all(finding.paragraph.is_writable_at(finding.edit) for finding, _ in choices):
        return None
    if document.reader is None or not choices:
        return document
    result = _read(document, apply_edits(document.text, collect_changes(choices)))
    growth = sum(_growth(finding.edit.original, replacement) for finding, replacement in choices)
    return result if result and _outline(result) == _outline(document, growth) else None


def _outline(document: Document, growth: int = 0) -> Hashable:
    """What lies between the runs of prose, what the reader made of it, and how much prose there is or will be."""
    edges = [0, *(edge for run in _PROSE.finditer(document.prose_mask) for edge in run.span()), len(document.text)]
    between = tuple(document.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    is_blank = tuple(document.text[start:end].isspace() for start, end in zip(edges[1::2], edges[2::2], strict=False))
    length = sum(len(text) for one in document.paragraphs for text, start, _ in one.pieces if start is not None)
    return between, is_blank, tuple(document.structure), len(document.skipped), length + growth


def _read(document: Document, text: str) -> Document | None:
    assert document.reader
    try:
        return document.reader(text)
    except SpellGCNError:
        return None


def _growth(original: str, replacement: str) -> int:
    return len(replacement) - len(original)


def _only_swaps_han(edit: Edit) -> bool:
    """No format's syntax tells one Han character from another."""
    pairs = zip(edit.original, edit.replacement, strict=False)
    is_same_length = len(edit.original) == len(edit.replacement)
    return is_same_length and all(old == new or (HAN.match(old) and HAN.match(new)) for old, new in pairs)


def _is_amid_chinese(document: Document, edit: Edit, first: int, last: int) -> bool:
    """Whether the edit and the characters on both sides of it are Chinese prose, with no markup among them."""
    around = slice(max(first - 1, 0), last + 1)
    return all(document.prose_mask[around]) and bool(_CHINESE.fullmatch(document.text[around] + edit.replacement))


def _excerpts(text: str, first: int, last: int) -> Iterator[Span]:
    """Ever longer spans around `text[first:last]`, up to the whole. Each starts at the least indented line in reach."""
    margin = _MARGIN
    while margin < max(first, len(text) - last):
        reach = max(first - 2 * margin, 0)
        lines = _LINE_START.finditer(text, reach, max(first - margin, 0)) if reach else ()
        line = min(lines, key=lambda found: len(found[0]), default=None)
        line_end = _LINE_END.search(text, last + margin, last + 2 * margin)
        yield line.start() if line else reach, line_end.end() if line_end else min(last + 2 * margin, len(text))
        margin *= 4
    yield 0, len(text)
