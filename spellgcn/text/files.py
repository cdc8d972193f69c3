"""The one place where a user's bytes become text."""

import codecs
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import chardet

from spellgcn.errors import SpellGCNError, cause_of, way_out
from spellgcn.messages import tr

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5hkscs")
LINE_END = re.compile(r"\r\n|\r|\n")
_EUROS = {"gbk": b"\x80", "gb2312": b"\x80", "gb18030": b"\x80", "big5": b"\xa3\xe1", "big5hkscs": b"\xa3\xe1"}
"""Windows adds the euro sign to GBK and Big5. Python's codecs lack it, and chardet rules out what they can't decode."""
WINDOWS = "spellgcn-windows"
"""The handler of decoding errors that reads those signs, and is otherwise strict."""


def _read_euro(error: UnicodeError) -> tuple[str, int]:
    if isinstance(error, UnicodeDecodeError):
        code = _EUROS.get(error.encoding)
        if code and error.object.startswith(code, error.start):
            return "€", error.start + len(code)
    raise error


codecs.register_error(WINDOWS, _read_euro)


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise SpellGCNError(tr("{path}: {cause}. Check the path.", path=path, cause=cause_of(error))) from error


def decode(
    data: bytes, name: object, encoding: str | None = None, candidates: Sequence[str] = ENCODINGS
) -> tuple[str, str]:
    """The text and its encoding: `encoding`, or else whichever of `candidates` fits."""
    if encoding is None:
        shown = _without_euros(data)
        guess = chardet.detect(shown, include_encodings=candidates, no_match_encoding="utf-8", max_bytes=len(data) + 1)
        encoding = guess["encoding"] or "utf-8"
    try:
        return data.decode(encoding, WINDOWS), encoding
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        advice = way_out(
            tr(
                "Save it as UTF-8 or, for a document to check or classify, name its --encoding (cp950 is Big5 on "
                "Windows)."
            ),
            tr("Save it as UTF-8."),
        )
        raise SpellGCNError(
            tr(
                "{name}:{line}: this is not valid {encoding} text. {advice}",
                name=name,
                line=line,
                encoding=encoding,
                advice=advice,
            )
        ) from error


def _without_euros(data: bytes) -> bytes:
    """With other characters for Windows' euro signs. In UTF-8 those bytes are parts of other characters."""
    if data.decode("utf-8", "ignore").encode() == data:
        return data
    return data.replace(_EUROS["gbk"], b"@").replace(_EUROS["big5"], b"\xa3\xa1")


def read_text(path: Path, encoding: str | None = None, candidates: Sequence[str] = ENCODINGS) -> str:
    return decode(read_bytes(path), path, encoding, candidates)[0].removeprefix("\ufeff")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield the lines that hold something, numbered from 1. Unlike `str.splitlines`, U+2028 ends no line."""
    for number, line in enumerate(LINE_END.split(text), start=1):
        if line.strip():
            yield number, line
