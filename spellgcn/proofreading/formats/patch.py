"""A unified diff: its message, and the lines that it adds. The other lines must match a file, and are never changed.

Each hunk is read as the kind of file that it patches.
"""

import re
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import NamedTuple

from spellgcn.errors import SpellGCNError
from spellgcn.messages import tr
from spellgcn.proofreading.document import Document, Paragraph, Piece
from spellgcn.proofreading.formats.base import Format, TextFormat
from spellgcn.proofreading.formats.commit import read_commit_message
from spellgcn.proofreading.formats.pieces import in_order, nested
from spellgcn.proofreading.formats.plain import read_plain
from spellgcn.proofreading.formats.strings import may_hold_chinese

_LINE = re.compile(r".*\n|.+")
_MESSAGE = re.compile(
    r"(?:\A|^From [0-9a-f]{40} )(?s:.*?)(?=^(?:---\s|\+\+\+ |\*\*\* |diff |Index: |@@|\d+(?:,\d+)?[acd]\d)|\Z)",
    re.MULTILINE,
)
_HUNK = re.compile(r"@@ -\d{1,9}(?:,(?P<n_old>\d{1,9}))? \+(?P<first>\d{1,9})(?:,(?P<n_new>\d{1,9}))? @@")


class _Hunk(NamedTuple):
    path: Path
    section: int
    line: int
    """The lines of the patch on which its file's header and its own stand."""
    starts_file: bool
    pieces: list[Piece]
    """What the patched file will have there. Lines that are not added are stand-ins."""


def read_patch(text: str, format_for: Callable[[Path], Format]) -> Document:
    paragraphs: list[Paragraph] = []
    structure: list[Hashable] = []
    skipped: list[str] = []
    for found in _MESSAGE.finditer(text):
        message = Paragraph([Piece(found[0], found.start())])
        paragraphs += (nested(one, message) for one in read_commit_message(found[0]).paragraphs)
    hunks = _hunks(text)
    last_sections = {hunk.path: hunk.section for hunk in hunks}
    for hunk in hunks:
        if not any(start is not None and may_hold_chinese(added) for added, start, _ in hunk.pieces):
            continue
        kind = format_for(hunk.path)
        # Further down, the hunk may lie in code or a string that began above it.
        is_plain = isinstance(kind, TextFormat) and kind.is_prose and kind.read is read_plain
        is_last = hunk.section == last_sections[hunk.path]  # A later patch of a series must find these lines.
        source = Paragraph(hunk.pieces, is_writable=is_last and (hunk.starts_file or is_plain))
        if (inner := _read(kind, source.text)) is None or inner.skipped:
            skipped.append(
                tr("the hunk at line {line} can't be read alone. Check {path} itself.", line=hunk.line, path=hunk.path)
            )
            continue
        placed = (nested(one, source) for one in inner.paragraphs)
        paragraphs += (one for one in placed if any(piece.start is not None for piece in one.pieces))
        structure += inner.structure
    return Document(text, in_order(paragraphs), skipped=skipped, structure=structure)


def _read(kind: Format, text: str) -> Document | None:
    try:
        return kind.document(text, "") if isinstance(kind, TextFormat) and kind.name != "patch" else None
    except SpellGCNError:
        return None


def _hunks(text: str) -> list[_Hunk]:
    """A hunk's counts say where it ends, since an added line may look like a header."""
    hunks: list[_Hunk] = []
    path, section, n_old, n_new = Path(), 0, 0, 0
    for number, found in enumerate(_LINE.finditer(text), start=1):
        line = found[0]
        if (n_old > 0 or n_new > 0) and line[0] in "+- \r\n\\":
            if line[0] == "+":
                hunks[-1].pieces.append(Piece(line[1:], found.start() + 1))
            elif line[0] not in "-\\":
                hunks[-1].pieces.append(Piece(line.removeprefix(" ")))
            n_old, n_new = n_old - (line[0] not in "+\\"), n_new - (line[0] not in "-\\")
        elif header := _HUNK.match(line):
            n_old, n_new = int(header["n_old"] or 1), int(header["n_new"] or 1)
            hunks.append(_Hunk(path, section, number, int(header["first"]) <= 1, []))
        else:
            n_old = n_new = 0
            if line.startswith("+++ "):
                path, section = Path(line[4:].partition("\t")[0].strip().strip('"')), number
    return hunks
