"""The one place where a user's bytes become text."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import chardet

from spellgcn.errors import SpellGCNError

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5hkscs")
LINE_END = re.compile(r"\r\n|\r|\n")
_ADVICE = "Save it as UTF-8 or, for a document to check or classify, name its --encoding (cp950 is Big5 on Windows)."
_PRIVATE_USE = re.compile("[\ue000-\uf8ff]")


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise SpellGCNError(f"{path}: {error.strerror}. Check the path.") from error


def decode(
    data: bytes, name: object, encoding: str | None = None, candidates: Sequence[str] = ENCODINGS
) -> tuple[str, str]:
    """The text and its encoding: `encoding`, or else whichever of `candidates` fits."""
    is_guess = encoding is None
    if encoding is None:
        guess = chardet.detect(data, include_encodings=candidates, no_match_encoding="utf-8", max_bytes=len(data) + 1)
        encoding = guess["encoding"] or "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise SpellGCNError(f"{name}:{line}: this is not valid {encoding} text. {_ADVICE}") from error
    # GB18030 accepts nearly any bytes, but reads the punctuation of other encodings as private-use characters.
    if is_guess and encoding.lower() == "gb18030" and len(_PRIVATE_USE.findall(text)) > len(text) / 100:
        raise SpellGCNError(f"{name}: its encoding is unclear, as it is not quite GB18030 or Big5. {_ADVICE}")
    return text, encoding


def read_text(path: Path, encoding: str | None = None, candidates: Sequence[str] = ENCODINGS) -> str:
    return decode(read_bytes(path), path, encoding, candidates)[0].removeprefix("\ufeff")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield the lines that hold something, numbered from 1. Unlike `str.splitlines`, U+2028 ends no line."""
    for number, line in enumerate(LINE_END.split(text), start=1):
        if line.strip():
            yield number, line
