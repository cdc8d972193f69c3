"""Findings as a SARIF 2.1.0 log, for code scanning services."""

import hashlib
import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from spellgcn import __version__
from spellgcn.correction.categories import CATEGORIES, title_of
from spellgcn.messages import tr, user_language
from spellgcn.proofreading.baseline import BASELINE_VERSION, Surroundings
from spellgcn.proofreading.document import Lines
from spellgcn.proofreading.findings import Finding
from spellgcn.proofreading.reports.terminal import suggestion
from spellgcn.text.json_lines import json_line

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_START = {"startLine": 1, "startColumn": 1, "endLine": 1, "endColumn": 1}
"""GitHub needs a region even for a file that has no lines."""


class SarifLog:
    def __init__(self) -> None:
        self._results: list[dict[str, Any]] = []

    def add(self, path: Path, findings: Sequence[Finding], lines: Lines | None) -> None:
        """`path` is absolute, or from the repository's root. A file that is not text has no `lines`."""
        uri = path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
        seen: Counter[Surroundings] = Counter()
        for finding in findings:
            seen[context := Surroundings.of(finding)] += 1
            digest = hashlib.sha256(json_line(context).encode()).hexdigest()[:32]
            fingerprints = {f"context/v{BASELINE_VERSION}": f"{digest}:{seen[context]}"}
            self._results.append(self._result({"uri": uri}, finding, lines) | {"partialFingerprints": fingerprints})

    def text(self, errors: Sequence[str], skipped: Sequence[str]) -> str:
        ids = dict.fromkeys([*CATEGORIES, *(result["ruleId"] for result in self._results)])
        rules = [_rule(name, title_of(name)[user_language()]) for name in ids]
        notices = [
            {"level": level, "message": {"text": text}}
            for level, texts in (("error", errors), ("warning", skipped))
            for text in texts
        ]
        run = {
            "tool": {"driver": {"name": "SpellGCN", "version": __version__, "rules": rules}},
            # GitHub can reject a whole log whose run failed, and one unreadable file must not lose the others' results.
            "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notices}],
            "columnKind": "unicodeCodePoints",
            "newlineSequences": ["\r\n", "\n", "\r"],
            "results": self._results,
        }
        return json_line({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})

    def _result(self, artifact: dict[str, str], finding: Finding, lines: Lines | None) -> dict[str, Any]:
        edit, text = finding.edit, suggestion(finding)
        region = _region(lines, *finding.word_span) if lines else _START
        location: dict[str, Any] = {"physicalLocation": {"artifactLocation": artifact, "region": region}}
        if finding.place:
            place = getattr(finding.place, user_language())
            location["logicalLocations"], text = [{"name": place}], f"{place}: {text}"
        result = {
            "ruleId": edit.rule,
            "level": "note" if finding.is_warning else "warning",
            "message": {"text": text.replace("[", r"\[").replace("]", r"\]")},  # Brackets would make a link.
            "locations": [location],
            "properties": {"confidence": edit.confidence},
        }
        if lines and edit.has_fix:
            replacements = [
                {
                    "deletedRegion": _region(lines, change.start, change.end),
                    "insertedContent": {"text": change.replacement},
                }
                for change in finding.changes(edit.replacement)
            ]
            result["fixes"] = [{"artifactChanges": [{"artifactLocation": artifact, "replacements": replacements}]}]
        return result


def _rule(name: str, title: str) -> dict[str, Any]:
    text = tr(
        "SpellGCN suspects an error of this kind: {title}. "
        "Mend the text or, if it is right, add the word to spellgcn-words.txt. "
        'To stop all such findings, put ignore = ["{name}"] in spellgcn.toml.',
        title=title,
        name=name,
    )
    advice = {"text": text}
    return {"id": name, "shortDescription": {"text": title}, "fullDescription": advice, "help": advice}


def _region(lines: Lines, start: int, end: int) -> dict[str, int]:
    numbers = (*lines.position(start), *lines.position(end))
    names = "startLine", "startColumn", "endLine", "endColumn"
    return {name: number + 1 for name, number in zip(names, numbers, strict=True)}
