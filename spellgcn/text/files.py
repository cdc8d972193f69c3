"""The one place where a user's bytes become text."""

import re
from collections.abc import Iterator
from pathlib import Path

from charset_normalizer import from_bytes

from spellgcn.errors import SpellGCNError

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "gb18030", "cp950"]


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise SpellGCNError(f"{path}: {error.strerror}. Check the path.") from error


def read_text(path: Path) -> str:
    """Read a file in whichever of UTF-8, UTF-16, GB18030 and Big5 it was saved."""
    match = from_bytes(read_bytes(path), cp_isolation=ENCODINGS, threshold=10).best()
    if match is None:
        raise SpellGCNError(f"{path}: this is not valid UTF-8, UTF-16, GB18030 or Big5 text. Save it again as UTF-8.")
    return str(match).removeprefix("\ufeff")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield the lines that hold something, numbered from 1. Unlike `str.splitlines`, U+2028 ends no line."""
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), start=1):
        if line.strip():
            yield number, line
