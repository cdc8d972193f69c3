"""Helpers that the readers share for cutting prose out of a text."""

import re
from collections.abc import Iterable, Iterator, Sequence

from spellgcn.proofreading.document import OPAQUE, Paragraph, Piece
from spellgcn.text.addresses import ADDRESS


def without(pattern: re.Pattern[str], pieces: Iterable[Piece], stand_in: str = "") -> Iterator[Piece]:
    """The pieces, with `stand_in` for whatever matches."""
    for piece in pieces:
        if piece.start is None:
            yield piece
            continue
        done = 0
        for found in pattern.finditer(piece.text):
            yield from (Piece(piece.text[done : found.start()], piece.start + done), Piece(stand_in))
            done = found.end()
        yield Piece(piece.text[done:], piece.start + done)


def join_lines(lines: Iterable[Sequence[Piece]]) -> Paragraph:
    """Read wrapped lines as one text. A break stands for a space between Latin words, and for nothing elsewhere."""
    joined: list[Piece] = []
    for line in lines:
        pieces = [piece for piece in without(ADDRESS, line, OPAQUE) if piece.text]
        if joined and pieces and (joined[-1].text[-1] + pieces[0].text[0]).isascii():
            joined.append(Piece(" "))
        joined += pieces
    return Paragraph(joined)


def stripped(text: str, start: int) -> Piece:
    return Piece(text.strip(), start + len(text) - len(text.lstrip()))
