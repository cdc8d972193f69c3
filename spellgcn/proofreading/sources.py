"""A file that is being checked: its document, and its bytes with changes made."""

from pathlib import Path
from typing import BinaryIO

from spellgcn.errors import SpellGCNError
from spellgcn.proofreading.document import Changes
from spellgcn.proofreading.formats.markdown import read_markdown
from spellgcn.proofreading.formats.plain import read_plain
from spellgcn.proofreading.formats.subtitles import read_subtitles
from spellgcn.proofreading.formats.word import WordFile
from spellgcn.proofreading.rewriting import create, refuse_existing
from spellgcn.proofreading.textfile import BOMS, TextFile

MOST_TEXT_BYTES = 20 << 20
MOST_WORD_BYTES = 500 << 20
COPY_SUFFIX = ".spellgcn.docx"

_READERS = {
    **dict.fromkeys((".txt", ".text"), read_plain),
    **dict.fromkeys((".md", ".markdown", ".mdown", ".mdx", ".qmd", ".rmd"), read_markdown),
    ".srt": read_subtitles,
}
DOCUMENT_SUFFIXES = frozenset((*_READERS, ".docx"))
"""In other files, prose can't be told from code."""
_HEAD_BYTES = 8000


class TextSource(TextFile):
    def __init__(self, path: Path, data: bytes, encoding: str | None = None) -> None:
        super().__init__(path, data, encoding)
        self.document = _READERS.get(path.suffix.lower(), read_plain)(self.text)


class WordSource:
    def __init__(self, path: Path, data: bytes) -> None:
        self.path, self.data = path, data
        self._file = WordFile(str(path), data)
        self.document = self._file.read()

    def changed(self, changes: Changes) -> bytes:
        return self._file.with_tracked_changes(changes)

    def check_writable(self) -> None:
        refuse_existing(copy_path(self.path))

    def write(self, changes: Changes) -> Path:
        """Write a copy. The original is never touched."""
        content = self.changed(changes)
        if self.path.read_bytes() != self.data:
            raise SpellGCNError(f"{self.path} changed while it was being checked, so no copy was made. Check it again.")
        create(copy_path(self.path), content, like=self.path)
        return copy_path(self.path)


Source = TextSource | WordSource


def copy_path(path: Path) -> Path:
    return path.with_name(path.stem + COPY_SUFFIX)


def read_source(path: Path, stream: BinaryIO, encoding: str | None = None) -> Source | None:
    """Read the kind of document that the suffix of `path` names, or give None for a binary file."""
    suffix, head = path.suffix.lower(), stream.read(_HEAD_BYTES)
    is_word = suffix == ".docx"
    is_wide = encoding is not None and b"\0" in "a".encode(encoding)
    may_be_utf16 = is_wide or suffix in _READERS or head.startswith(tuple(BOMS))
    if head.startswith(b"%PDF-") or (b"\0" in head and not is_word and not may_be_utf16):
        return None
    limit = MOST_WORD_BYTES if is_word else MOST_TEXT_BYTES
    data = head + stream.read(limit)
    if len(data) > limit:
        raise SpellGCNError(
            f"{path} is over {limit >> 20} MB. Split it, exclude it, or filter it with spellgcn correct."
        )
    if is_word:
        return WordSource(path, data)
    source = TextSource(path, data, encoding)
    return None if "\0" in source.text.rstrip("\0\r\n") else source
