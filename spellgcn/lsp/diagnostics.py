"""A report as an editor shows it."""

from pathlib import Path

from lsprotocol import types

from spellgcn.lsp.buffer import BufferReport
from spellgcn.messages import tr
from spellgcn.proofreading.document import Lines
from spellgcn.proofreading.findings import Finding
from spellgcn.proofreading.formats.strings import may_hold_chinese
from spellgcn.proofreading.reports.terminal import suggestion

_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
"""By the protocol's name for a way to count columns: a codec, and its bytes in one column."""


class View:
    """A report on one version of a file, in the editor's positions.

    pygls has positions too, but it also ends a line at a form feed or U+2028, and editors don't.
    """

    def __init__(self, uri: str, version: int, path: Path, report: BufferReport, encoding: str) -> None:
        self.uri, self.version, self.path, self.report = uri, version, path, report
        self._text, self._lines = report.document.text, Lines(report.document.text)
        self._codec, self._width = _UNITS[encoding]
        self.diagnostics = [*map(self._diagnostic, report.findings), *self._notices()]

    def _notices(self) -> list[types.Diagnostic]:
        """What was not checked must not pass for clean."""
        report, levels = self.report, types.DiagnosticSeverity
        skipped = report.document.skipped if may_hold_chinese(self._text) else ()
        notices = [(report.problem, levels.Error)] if report.problem else [(one, levels.Information) for one in skipped]
        return [
            types.Diagnostic(self.range(0, 0), tr("Not checked: {text}", text=text), level, source="spellgcn")
            for text, level in notices
        ]

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self._position(start), self._position(end))

    def offset(self, position: types.Position) -> int:
        if position.line >= len(self._lines.starts):
            return len(self._text)
        start, end = self._lines.starts[position.line], self._lines.ends[position.line]
        head = self._text[start:end].encode(self._codec, "replace")[: position.character * self._width]
        return start + len(head.decode(self._codec, "ignore"))

    def _position(self, offset: int) -> types.Position:
        line, column = self._lines.position(offset)
        head = self._text[offset - column : offset].encode(self._codec, "surrogatepass")
        return types.Position(line, len(head) // self._width)

    def _diagnostic(self, finding: Finding) -> types.Diagnostic:
        return types.Diagnostic(
            self.range(*finding.word_span),
            suggestion(finding),
            types.DiagnosticSeverity.Information if finding.is_warning else types.DiagnosticSeverity.Warning,
            code=finding.edit.rule,
            source="spellgcn",
        )
