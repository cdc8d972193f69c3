"""SRT, WebVTT and ASS subtitles. Each cue is read alone, without its number, its times and its styling."""

import re
from collections.abc import Iterable, Iterator
from itertools import dropwhile, groupby

from spellgcn.proofreading.document import OPAQUE, Document, Lines, Piece
from spellgcn.proofreading.formats.html import decoded, encoded
from spellgcn.proofreading.formats.pieces import join_lines, without
from spellgcn.proofreading.formats.plain import wrapped

_NOT_SPEECH = re.compile(r"\s*(\d+\s*|\d+:\d+:\d+[,.]\d+\s*-->.*)?")
_STYLE = re.compile(r"</?[A-Za-z][^<>]*>|\{\\[^{}]*\}")
_VTT_STYLE = re.compile(r"<rt>[^<>]*|<[^<>]*>")
_VOICE = re.compile(r"<v[ .][^<>]*>")
_ASS_STYLE = re.compile(r"\{[^{}]*\}|\\h")
_ASS_BREAK = re.compile(r"\\[Nn](?![^{}]{0,200}\})")
_ASS_FIELDS = 10


def read_srt(text: str) -> Document:
    cues = (_broken(cue) for speech, cue in groupby(_lines(text), _is_speech) if speech)
    return Document(text, [join_lines(list(without(_STYLE, [line])) for line in group) for group in _groups(cues)])


def read_webvtt(text: str) -> Document:
    """A cue's text follows its times. Notes, styles and regions have none."""
    blocks = (list(block) for filled, block in groupby(_lines(text), lambda line: bool(line.text.strip())) if filled)
    cues = (list(dropwhile(lambda line: "-->" not in line.text, block)) for block in blocks)
    speech = ([line for line in cue if "-->" not in line.text] for cue in cues)
    paragraphs = [
        join_lines(
            (
                [part for piece in without(_VTT_STYLE, without(_VOICE, [line], OPAQUE)) for part in decoded(piece)]
                for line in group
            ),
            escape=encoded,
        )
        for group in _groups(speech)
    ]
    return Document(text, paragraphs)


def read_ass(text: str) -> Document:
    cues, n_fields = [], _ASS_FIELDS
    for line, start, _ in _lines(text):
        kind, _, fields = line.lower().partition(":")
        if kind.strip() == "format" and fields.rstrip().endswith("text"):
            n_fields = fields.count(",") + 1
        elif kind.strip() == "dialogue" and line.count(",") >= n_fields - 1:
            speech = line.split(",", n_fields - 1)[-1]
            whole = Piece(speech, (start or 0) + len(line) - len(speech))
            cues.append(_broken([whole]))
    lines = ([list(without(_ASS_STYLE, [line])) for line in group] for group in _groups(cues))
    return Document(text, [join_lines(group) for group in lines])


def _lines(text: str) -> Iterator[Piece]:
    return (Piece(text[start:end], start) for start, end in Lines(text).spans())


def _broken(lines: Iterable[Piece]) -> list[Piece]:
    """The lines as they are shown. Players take the breaks of ASS in SRT too."""
    return [piece for line in lines for piece in without(_ASS_BREAK, [line]) if piece.text.strip()]


def _is_speech(line: Piece) -> bool:
    return not _NOT_SPEECH.fullmatch(line.text)


def _groups(cues: Iterable[list[Piece]]) -> Iterator[list[Piece]]:
    return (group for cue in cues if cue for group in wrapped(cue))
