"""SRT subtitles."""

import re
from itertools import groupby

from spellgcn.proofreading.document import Document, Lines, Piece
from spellgcn.proofreading.formats.pieces import join_lines, without
from spellgcn.proofreading.formats.plain import wrapped

_NOT_SPEECH = re.compile(r"\s*(\d+\s*|\d+:\d+:\d+[,.]\d+\s*-->.*)?")
_STYLE = re.compile(r"</?[A-Za-z][^<>]*>|\{\\[^{}]*\}")


def read_subtitles(text: str) -> Document:
    """Each cue is read alone, without its number, its times and its styling."""
    lines = [Piece(text[start:end], start) for start, end in Lines(text).spans()]
    cues = (list(cue) for speech, cue in groupby(lines, lambda line: not _NOT_SPEECH.fullmatch(line.text)) if speech)
    groups = (group for cue in cues for group in wrapped(cue))
    return Document(text, [join_lines(list(without(_STYLE, [line])) for line in group) for group in groups])
