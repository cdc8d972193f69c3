"""A user's text file, which can be changed without disturbing how it was saved."""

import codecs
from collections.abc import Sequence
from pathlib import Path

from spellgcn.correction.result import Edit, apply_edits
from spellgcn.errors import SpellGCNError
from spellgcn.text.files import decode

BOMS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    "\ufeff".encode("gb18030"): "gb18030",
}


class TextFile:
    def __init__(self, path: Path, data: bytes, encoding: str | None = None) -> None:
        self.path, self.data = path, data
        text, encoding = decode(data, path, encoding)
        # The codecs that write a byte order mark choose it themselves, so the file's own is kept apart.
        self._bom = next((mark for mark in BOMS if data.startswith(mark)), b"")
        self._encoding = BOMS.get(self._bom, encoding.lower().removesuffix("-sig"))
        self.text = text.removeprefix("\ufeff")

    def changed(self, changes: Sequence[Edit]) -> bytes:
        """The file with `changes` made, and every other byte as it was."""
        try:
            if self._bom + self.text.encode(self._encoding) != self.data:
                raise SpellGCNError(
                    f"{self.path} can't be written back byte for byte as {self._encoding}, and was left as it is. "
                    "Name its exact --encoding, or save it as UTF-8."
                )
            return self._bom + apply_edits(self.text, changes).encode(self._encoding)
        except UnicodeEncodeError as error:
            raise SpellGCNError(
                f"{self.path} was left as it is, since {self._encoding} has no {error.object[error.start]}. "
                "Save it as UTF-8."
            ) from error
