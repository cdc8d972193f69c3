"""Findings for programs. Keys and values are the same in any locale."""

from dataclasses import asdict
from pathlib import Path

from spellgcn.proofreading.findings import Finding
from spellgcn.text.json_lines import json_line


def as_json(path: Path, finding: Finding) -> str:
    edit = {name: value for name, value in asdict(finding.edit).items() if name not in ("start", "end")}
    where = {"path": str(path), "line": finding.line, "column": finding.column}
    place = {"place": finding.place.en} if finding.place else {}
    context = finding.before + finding.marked + finding.after
    return json_line(
        where | place | edit | {"has_fix": finding.edit.has_fix, "is_warning": finding.is_warning, "context": context}
    )
