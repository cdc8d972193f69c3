"""What a format is: a reader and a writer over bytes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol

from spellgcn.errors import SpellGCNError
from spellgcn.proofreading.document import Document
from spellgcn.proofreading.findings import Choice, collect_changes
from spellgcn.proofreading.textfile import BOMS, TextFile


class UnreadableError(SpellGCNError):
    """The file is of no kind that is read. That is a failure only if the user named it."""


class Content(Protocol):
    """A file that has been read."""

    @property
    def document(self) -> Document: ...

    def changed(self, choices: Sequence[Choice]) -> bytes:
        """The file with `choices` made. `collect_changes` gives them as edits of the document's text."""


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
        may_be_utf16 = is_wide or self.is_prose or head.startswith(tuple(BOMS))
        if head.startswith(b"%PDF-") or (b"\0" in head and not may_be_utf16):
            raise _not_text(path)

    def open(self, path: Path, data: bytes, encoding: str | None) -> Content:
        file = TextFile(path, data, encoding)
        if "\0" in file.text.rstrip("\0\r\n"):
            raise _not_text(path)
        return _TextContent(file, self.read(file.text))


Format = TextFormat | BinaryFormat


@dataclass(frozen=True)
class _TextContent:
    file: TextFile
    document: Document

    def changed(self, choices: Sequence[Choice]) -> bytes:
        return self.file.changed(collect_changes(choices))


def _not_text(path: Path) -> UnreadableError:
    return UnreadableError(f"{path} is not text or .docx. Save it as one of those, or name its --encoding.")
