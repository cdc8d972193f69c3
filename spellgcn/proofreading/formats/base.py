"""What a format is: a reader and a writer over bytes."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

from spellgcn.correction.categories import Language
from spellgcn.correction.result import Edit
from spellgcn.errors import SpellGCNError, way_out
from spellgcn.messages import tr
from spellgcn.proofreading.anchors import Renames, link_changes
from spellgcn.proofreading.document import Document
from spellgcn.proofreading.findings import Choice
from spellgcn.proofreading.safety import try_choices
from spellgcn.proofreading.textfile import TextFile
from spellgcn.text.files import ENCODINGS

MOST_CELLS = 500_000
MOST_DEPTH = 100
"""Of one table, and of lists, quotes or the like inside one another."""

_OTHER_LANGUAGES = ("euc_jp", "cp932", "cp949", "cp1252")
"""Japanese, Korean and Western files are detected too, or they would pass for GB18030 and be damaged."""
_OTHER_CODECS = ("euc_", "shift_jis", "cp932", "cp949", "cp1252", "iso8859")
_CHINESE_BYTES = re.compile(
    rb"(?!(.)\1{3})(?:(?:[\xb0-\xd7][\xa1-\xfe]){2}|(?:[\xa4-\xc6][@-~\xa1-\xfe]){3}|(?:[\xe4-\xe9][\x80-\xbf]{2}){2})"
)
"""Common characters in a row, in GBK, Big5 or UTF-8. Nearly any bytes are valid cp1252, a damaged Chinese file too."""


class UnreadableError(SpellGCNError):
    """The file is of no kind that is read. That is a failure only if the user named it."""


class SkippedError(UnreadableError):
    """The same, for a document: one that is found in a folder is still worth a notice."""


class ReadError(Exception):
    """A reader's refusal of a text, as in `:7: lists are nested too deep`. The file's name is put before it."""


def too_deep(line: int) -> ReadError:
    return ReadError(
        tr(":{line}: this is nested over {most_depth} deep. ", line=line, most_depth=MOST_DEPTH)
        + way_out(tr("Flatten it, or exclude the file."), tr("Flatten it."))
    )


class Content(Protocol):
    """A file that has been read."""

    @property
    def document(self) -> Document: ...

    def changed(self, choices: Sequence[Choice], language: Language) -> bytes:
        """The file with `choices` made. `collect_changes` gives them as edits of the document's text.

        Any comments that the format attaches are in `language`.
        """


@dataclass(frozen=True, kw_only=True)
class BaseFormat:
    name: str
    suffixes: tuple[str, ...]
    """In lower case, with the dot."""
    output: Literal["in place", "copy", "none"] = "in place"
    """Where changes go. The copy of `a.docx` is `a.spellgcn.docx`."""
    is_prose: bool = True
    """If not, a program may depend on the text, and a file is written only when the user names it."""
    most_bytes: int = 20 << 20


@dataclass(frozen=True, kw_only=True)
class BinaryFormat(BaseFormat):
    read: Callable[[str, bytes], Content]
    """From the file's name, for messages, and its bytes."""
    most_bytes: int = 500 << 20

    def check_head(self, path: Path, head: bytes, encoding: str | None) -> None:
        """The reader judges the whole file."""

    def open(self, path: Path, data: bytes, encoding: str | None) -> Content:
        return self.read(str(path), data)


@dataclass(frozen=True, kw_only=True)
class TextFormat(BaseFormat):
    """All text formats share one writer, which changes no byte outside the edits."""

    read: Callable[[str], Document]

    def check_head(self, path: Path, head: bytes, encoding: str | None) -> None:
        """Refuse a binary file before the rest of it is read."""
        is_wide = encoding is not None and b"\0" in "a".encode(encoding)
        may_be_utf16 = is_wide or self.is_prose or head.startswith((BOM_UTF16_LE, BOM_UTF16_BE))
        if head.startswith(b"%PDF-") or (b"\0" in head and not may_be_utf16):
            raise _not_text(path)

    def open(self, path: Path, data: bytes, encoding: str | None) -> Content:
        file = TextFile(path, data, encoding, ENCODINGS if data.isascii() else (*ENCODINGS, *_OTHER_LANGUAGES))
        if encoding is None and file.encoding.startswith(("cp1252", "iso8859")) and _CHINESE_BYTES.search(data):
            file = TextFile(path, data)
        if "\0" in file.text.rstrip("\0\r\n"):
            raise _not_text(path)
        if encoding is None and file.encoding.startswith(_OTHER_CODECS):
            notice = tr("it reads as {encoding}, which is not for Chinese. ", encoding=file.encoding) + way_out(
                tr("If it holds some, name its --encoding."), tr("If it holds some, save it as UTF-8.")
            )
            return TextContent(self, file, Document(file.text, [], skipped=[notice]))
        return TextContent(self, file, self.document(file.text, path))

    def document(self, text: str, name: object) -> Document:
        try:
            return replace(self.read(text), reader=partial(self.document, name=name))
        except ReadError as error:
            raise SpellGCNError(f"{name}{error}") from error


Format = TextFormat | BinaryFormat


@dataclass(frozen=True)
class TextContent:
    format: TextFormat
    file: TextFile
    document: Document

    def changed(self, choices: Sequence[Choice], language: Language) -> bytes:
        return self.revise(choices).file.data

    def revise(self, choices: Sequence[Choice]) -> "Revision":
        """Make those of `choices` that are safe, and make the file's links to its own headings follow them."""
        changes, document, refused = try_choices(self.document, choices)
        file, renames = (
            self._edited(self.file, changes),
            Renames(self.document.headings, document.headings, document.ids),
        )
        revision = TextContent(self.format, file, document).relink({file.path: renames})
        return revision._replace(renames=renames, refused=refused)

    def relink(self, renames: Mapping[Path, Renames]) -> "Revision":
        """Make the file's links follow the headings of the files in `renames`."""
        links = link_changes(self.document, self.file.path, renames)
        changes = sorted(chain.from_iterable(links), key=lambda change: (change.start, change.end))
        return Revision(self._edited(self.file, changes), Renames([], []), len(links))

    @staticmethod
    def _edited(file: TextFile, changes: Sequence[Edit]) -> TextFile:
        return TextFile(file.path, file.changed(changes), file.encoding) if changes else file


class Revision(NamedTuple):
    file: TextFile
    renames: Renames
    n_links: int
    """How many were changed."""
    refused: Sequence[Choice] = ()
    """Those that were left out, since they are not safe to write with the rest."""


def _not_text(path: Path) -> UnreadableError:
    return UnreadableError(
        tr("{path} is not a kind of file that is read. ", path=path)
        + way_out(tr("Save it as text or .docx, or name its --encoding."), tr("Save it as UTF-8 text or .docx."))
    )
