"""A user's text, which can be changed without disturbing how it was saved."""

import codecs
from collections.abc import Sequence
from pathlib import Path

from spellgcn.correction.result import Edit, apply_edits
from spellgcn.errors import SpellGCNError
from spellgcn.messages import tr
from spellgcn.text.files import ENCODINGS, WINDOWS, decode

BOM = "\ufeff"


def marked_encoding(encoding: str, head: bytes) -> str:
    """The codec that reads a byte order mark as a character, and writes none of its own. `head` starts the input."""
    name = codecs.lookup(encoding).name.removesuffix("-sig")
    if name not in ("utf-16", "utf-32"):
        return name
    return f"{name}-be" if head.startswith(BOM.encode(f"{name}-be")) else f"{name}-le"


class Splicer:
    """Makes edits in encoded text, part by part, and copies every other byte.

    Encoding the edited text would not do: Big5 has two codes for some characters, and Python's GBK lacks the euro.
    """

    def __init__(self, name: object, encoding: str) -> None:
        """`encoding` comes from `marked_encoding`."""
        self._name, self._encoding = name, encoding
        self._waiting = bytearray()

    def feed(self, data: bytes) -> None:
        self._waiting += data

    def splice(self, text: str, edits: Sequence[Edit]) -> bytes:
        """The bytes of `text`, which is the next part of what was fed, with `edits` made."""
        output, done = bytearray(), 0
        for edit in edits:
            output += self._take(text[done : edit.start]) + self._encoded(edit.replacement)
            self._take(text[edit.start : edit.end])
            done = edit.end
        output += self._take(text[done:])
        if not self._spells(output, apply_edits(text, edits)):
            raise self._refusal(tr("{encoding} can't be edited one character at a time", encoding=self._encoding))
        return bytes(output)

    def _take(self, text: str) -> bytearray:
        """Remove the bytes of `text` from those that wait. As a rule they are as many as Python would write."""
        for size in range(1, 5) if len(text) == 1 else [len(text.encode(self._encoding, "ignore"))]:
            if self._spells(taken := self._waiting[:size], text):
                del self._waiting[:size]
                return taken
        if len(text) <= 1:
            raise self._refusal(tr("{encoding} can't be edited one character at a time", encoding=self._encoding))
        return self._take(text[: len(text) // 2]) + self._take(text[len(text) // 2 :])

    def _spells(self, data: bytearray, text: str) -> bool:
        try:
            return data.decode(self._encoding, WINDOWS) == text
        except UnicodeDecodeError:
            return False

    def _encoded(self, text: str) -> bytes:
        try:
            return text.encode(self._encoding)
        except UnicodeEncodeError as error:
            raise self._refusal(
                tr("{encoding} has no {character!r}", encoding=self._encoding, character=error.object[error.start])
            ) from error

    def _refusal(self, cause: str) -> SpellGCNError:
        return SpellGCNError(
            tr("{name} was left as it is, since {cause}. Convert it to UTF-8.", name=self._name, cause=cause)
        )


class TextFile:
    def __init__(
        self, path: Path, data: bytes, encoding: str | None = None, candidates: Sequence[str] = ENCODINGS
    ) -> None:
        self.path, self.data = path, data
        text, encoding = decode(data, path, encoding, candidates)
        self.encoding = marked_encoding(encoding, data)
        self.text = text.removeprefix(BOM)

    def changed(self, changes: Sequence[Edit]) -> bytes:
        """The file with `changes` made, and every other byte as it was."""
        mark = BOM.encode(self.encoding, "ignore")
        mark = mark if self.data.startswith(mark) else b""
        splicer = Splicer(self.path, self.encoding)
        splicer.feed(self.data[len(mark) :])
        return mark + splicer.splice(self.text, changes)
