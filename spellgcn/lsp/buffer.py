"""Check an editor's text again and again, in short steps, with what has changed first."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from spellgcn.correction.result import Edit
from spellgcn.errors import SpellGCNError
from spellgcn.lsp.projects import Project, Projects
from spellgcn.messages import tr
from spellgcn.proofreading.checker import Checker, read_document
from spellgcn.proofreading.document import Document, Paragraph
from spellgcn.proofreading.findings import Finding, with_warnings
from spellgcn.proofreading.formats.registry import format_for
from spellgcn.proofreading.formats.strings import may_hold_chinese

_FIRST_STEP = 400
_LONGEST_STEP = 3000
"""Characters to read before newer work gets its turn. Long steps cost less, so they grow while nobody types."""
_REPORT_EVERY = 0.5
"""Seconds, during a long check."""

_Key = tuple[str, int]
"""A paragraph's text, and which copy of that text it is. A rule such as numbering can tell two copies apart."""


class BufferReport(NamedTuple):
    document: Document
    findings: Sequence[Finding] = ()
    problem: str | None = None
    """Why the text could not be checked."""
    with_accepted: Sequence[Finding] = ()
    """The findings, and those that the baseline hides."""


class Buffer:
    def __init__(self, path: Path, name: Path, projects: Projects) -> None:
        """It has the settings of `path`, and is read as a file called `name` would be."""
        self.path, self._name, self._projects = path, name, projects
        self._edits: dict[_Key, Sequence[Edit]] = {}
        self._met: set[_Key] = set()
        """The paragraphs of the last text, whether or not they have been checked."""

    def forget(self) -> None:
        """After a change of the settings."""
        self._edits, self._met = {}, set()

    def check(self, text: str) -> Iterator[BufferReport | None]:
        """Yield after each step, with a report if one is due. The caller may stop at any of them.

        The last report has the findings of `spellgcn check`.
        """
        try:
            if not (project := self._projects.of(self.path)):
                yield BufferReport(Document(text, []))
            elif len(text) > (most := format_for(self._name).most_bytes):
                raise SpellGCNError(
                    tr(
                        "{name} is over {megabytes} MB. Split it, or exclude it.",
                        name=self.path.name,
                        megabytes=most >> 20,
                    )
                )
            else:
                yield from self._steps(project, self._read(text, project))
        except (SpellGCNError, OSError) as error:
            yield BufferReport(Document(text, []), problem=str(error))

    def _read(self, text: str, project: Project) -> Document:
        """A fault in the syntax of a file with no Chinese is for other tools to report."""
        try:
            return read_document(text, self._name, strings=project.strings)
        except SpellGCNError:
            if may_hold_chinese(text):
                raise
            return Document(text, [])

    def _steps(self, project: Project, document: Document) -> Iterator[BufferReport | None]:
        checker = Checker(project.corrector, document)
        keys = _keys(document)
        met, self._met = self._met, set(keys.values())
        self._edits = {key: edits for key, edits in self._edits.items() if key in self._met}
        edited = {one: key for one, key in keys.items() if key not in met}
        waiting = {one: key for one, key in keys.items() if key in met and key not in self._edits}
        kept = {one: key for one, key in keys.items() if key in self._edits}
        yield from self._read_all(project, checker, edited)
        if waiting:
            yield from self._read_all(project, checker, waiting)
        # An edit elsewhere can make a word one of the document's terms. The cache spares the model this second look.
        if kept:
            yield from self._read_all(project, checker, kept)

    def _read_all(
        self, project: Project, checker: Checker, paragraphs: dict[Paragraph, _Key]
    ) -> Iterator[BufferReport | None]:
        reported = time.monotonic()
        for index, run in enumerate(_growing_runs(paragraphs)):
            if index and time.monotonic() > reported + _REPORT_EVERY:
                yield self._report(project, checker)
                reported = time.monotonic()
            elif index:
                yield None
            self._edits |= {paragraphs[paragraph]: edits for paragraph, edits in checker.edits(run)}
        yield self._report(project, checker)

    def _report(self, project: Project, checker: Checker) -> BufferReport:
        findings = [
            finding
            for paragraph, key in _keys(checker.document).items()
            for finding in checker.locate(paragraph, self._edits.get(key, ()))
        ]
        findings = with_warnings(findings, project.warn)
        return BufferReport(checker.document, project.baseline.new_among(self.path, findings), with_accepted=findings)


def _growing_runs(paragraphs: Iterable[Paragraph]) -> Iterator[list[Paragraph]]:
    run, size, done = [], 0, 0
    for paragraph in paragraphs:
        run.append(paragraph)
        size += len(paragraph.text)
        if size >= min(max(done // 2, _FIRST_STEP), _LONGEST_STEP):
            yield run
            run, size, done = [], 0, done + size
    if run:
        yield run


def _keys(document: Document) -> dict[Paragraph, _Key]:
    copies: dict[str, Iterator[int]] = defaultdict(count)
    return {paragraph: (paragraph.text, next(copies[paragraph.text])) for paragraph in document.paragraphs}
