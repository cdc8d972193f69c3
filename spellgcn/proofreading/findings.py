"""Run a corrector over a document."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from spellgcn.correction.corrector import Corrector
from spellgcn.correction.result import Edit
from spellgcn.proofreading.document import Changes, Document, Lines, Paragraph, changes_for
from spellgcn.proofreading.silencing import silenced_lines

_CONTEXT = 60
"""Characters of a long line that are kept on each side of a finding."""


@dataclass(frozen=True)
class Finding:
    edit: Edit
    """Its offsets are into `paragraph.text`."""
    paragraph: Paragraph
    positions: list[int]
    """Of each of the edit's characters, in the document's text."""
    line: int
    column: int
    """Both count from 1, and the column counts code points."""
    before: str
    marked: str
    after: str
    """The line, in three parts. `marked` is as much of the edit as stands on it."""


def find(document: Document, corrector: Corrector, advance: Callable[[int], object] = lambda _: None) -> list[Finding]:
    """The findings in text order. `advance` hears how many characters have just been read."""
    lines, text = Lines(document.text), document.text
    silenced = silenced_lines(document, lines)
    texts = [paragraph.text for paragraph in document.paragraphs]
    results = corrector.correct_iter(texts, parts_of="\n".join(texts))
    findings = []
    for paragraph, result in zip(document.paragraphs, results, strict=True):
        advance(len(paragraph.text))
        for edit, positions in _placed(paragraph, result.edits):
            if not silenced.isdisjoint(map(lines.number, positions)):
                continue
            start = positions[0]
            line = lines.number(start)
            line_start, line_end = lines.starts[line], lines.ends[line]
            end = max(position for position in positions if position < line_end) + 1
            before = "…" * (start - _CONTEXT > line_start) + text[max(start - _CONTEXT, line_start) : start]
            after = text[end : min(end + _CONTEXT, line_end)] + "…" * (end + _CONTEXT < line_end)
            place = line + 1, start - line_start + 1
            findings.append(Finding(edit, paragraph, positions, *place, before, text[start:end], after))
    return findings


def collect_changes(choices: Iterable[tuple[Finding, str]]) -> Changes:
    """What to write, given each accepted finding with its replacement."""
    changes: Changes = {}
    for finding, replacement in choices:
        changes |= changes_for(finding.edit.original, replacement, finding.positions)
    return changes


def _placed(paragraph: Paragraph, edits: Iterable[Edit]) -> Iterator[tuple[Edit, list[int]]]:
    return ((edit, positions) for edit in edits if (positions := paragraph.positions(edit)))
