"""The values and comments of YAML, and not its keys, anchors or tagged values."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from spellgcn.errors import way_out
from spellgcn.messages import tr
from spellgcn.proofreading.document import Document, Paragraph, Piece
from spellgcn.proofreading.formats.base import MOST_DEPTH, too_deep
from spellgcn.proofreading.formats.code import read_comments
from spellgcn.proofreading.formats.pieces import NEW_LINE, unwrap
from spellgcn.proofreading.formats.strings import backslashed, may_hold_chinese, read_string, unbackslashed

_OPENING = re.compile(r"""(?:&\S+\s+(?:#.*\s+)*)?(?:["']|[|>][^\r\n]*)?""")
_COMMENT = re.compile(r"(?<!\S)#[^\r\n]*")
_FOLDED_LINE = re.compile(r"(?:[^\r\n]+(?:\r\n|\r|\n)?)+")


@dataclass
class _Collection:
    is_mapping: bool
    is_in_key: bool
    n_nodes: int = 0


def read_yaml(text: str) -> Document:
    if not may_hold_chinese(text):
        return Document(text, [])
    import yaml

    paragraphs: list[Paragraph] = []
    done = 0
    try:
        for event, is_key in _scalars(text):
            start, end = event.start_mark.index, event.end_mark.index
            paragraphs += read_comments(text, (found.span() for found in _COMMENT.finditer(text, done, start)))
            if not is_key and not event.tag and may_hold_chinese(text[start:end]):
                paragraphs += (one for string in _strings(text, start, end, event.style) for one in read_string(string))
            done = max(done, end)
    except yaml.YAMLError as error:  # A template, as in a Helm chart, is no fault of the user's.
        line = text.count("\n", 0, done) + 1
        problem = getattr(error, "problem", None) or getattr(error, "reason", "")
        return Document(
            text,
            paragraphs,
            skipped=[
                tr("after line {line} it is not YAML ({problem}). ", line=line, problem=problem)
                + way_out(tr("Mend or exclude it."), tr("Mend it."))
            ],
        )
    paragraphs += read_comments(text, (found.span() for found in _COMMENT.finditer(text, done)))
    return Document(text, paragraphs)


def _scalars(text: str) -> Iterator[tuple[Any, bool]]:
    """Each scalar's event, and whether it is a key or a part of one. Nothing is built, and no alias is followed."""
    import yaml

    stack = [_Collection(is_mapping=False, is_in_key=False)]
    for event in yaml.parse(text, yaml.SafeLoader):
        if isinstance(event, yaml.CollectionEndEvent):
            stack.pop()
        elif isinstance(event, yaml.NodeEvent):
            parent = stack[-1]
            is_key = parent.is_in_key or (parent.is_mapping and parent.n_nodes % 2 == 0)
            parent.n_nodes += 1
            if isinstance(event, yaml.ScalarEvent):
                yield event, is_key
            elif isinstance(event, yaml.CollectionStartEvent):
                stack.append(_Collection(isinstance(event, yaml.MappingStartEvent), is_key))
                if len(stack) > MOST_DEPTH + 1:
                    raise too_deep(getattr(event.start_mark, "line", 0) + 1)


def _strings(text: str, start: int, end: int, style: str | None) -> Iterator[Paragraph]:
    opening = _OPENING.match(text, start, end)
    start, end = opening.end() if opening else start, end - (style in ("'", '"'))
    if style == "|":
        yield Paragraph([Piece(text[start:end], start)])
        return
    for folded in _FOLDED_LINE.finditer(text, start, end):
        if style == '"':
            pieces = unbackslashed(text, *folded.span())
            # An escaped line end is meant, and is not a fold.
            yield unwrap(
                (Piece("\u2028") if piece.end and piece.text == NEW_LINE.text else piece for piece in pieces),
                backslashed,
            )
        else:
            yield unwrap([Piece(folded[0], folded.start())])
