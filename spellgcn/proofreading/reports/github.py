"""Findings as the workflow commands that GitHub Actions turns into annotations."""

from pathlib import Path

from spellgcn.correction.categories import title_of
from spellgcn.messages import user_language
from spellgcn.proofreading.document import Lines
from spellgcn.proofreading.findings import Finding
from spellgcn.proofreading.reports.terminal import heading, printable

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def annotation(path: Path, finding: Finding, lines: Lines | None) -> str:
    """`path` is from the repository's root. A file that is not text has no `lines`.

    The message repeats the place, since the log shows nothing else.
    """
    properties: dict[str, object] = {"file": path.as_posix()}
    if lines:
        (line, column), (last_line, end_column) = map(lines.position, finding.word_span)
        properties |= {"line": line + 1, "endLine": last_line + 1}
        if line == last_line:  # GitHub takes columns only within one line.
            properties |= {"col": column + 1, "endColumn": max(end_column, column + 1)}
    properties["title"] = f"SpellGCN: {title_of(finding.edit.rule)[user_language()]}"
    return command("notice" if finding.is_warning else "warning", heading(path, finding), **properties)


def command(level: str, message: str, **properties: object) -> str:
    listed = ",".join(f"{name}={str(value).translate(_IN_PROPERTY)}" for name, value in properties.items())
    return f"::{level} {listed}::{printable(message).translate(_IN_MESSAGE)}"
