"""A commit message, and not Git's comments, the diff below them, or what names people and other commits."""

import re

from spellgcn.proofreading.document import Document, Paragraph, Piece
from spellgcn.proofreading.formats.strings import read_string

_END = re.compile(r"^(?:(?P<comment>\S+) -+ >8 -+|diff --(?:git|cc) .*)\r?$", re.MULTILINE)
_FIXED_LINE = (
    r"(?: {4}|\t(?!\t))(?![ \t]*[-*] )"  # Code or output, unlike an item of a list.
    r'|(?:fixup|squash|amend)! |(?:Revert|Reapply) "|Merge (?:branch|remote|tag|pull)'
    r"|(?:[A-Z][a-z]+(?:-[A-Za-z]+)+|Cc|Fixes|Link|From|Author|To): "
)


def read_commit_message(text: str) -> Document:
    end = _END.search(text)
    comment = re.escape((end and end["comment"]) or "#")
    message = text[: end.start() if end else None]
    message = re.sub(rf"(?m)^(?:{comment}|{_FIXED_LINE}).*", lambda found: "\n" * len(found[0]), message)
    paragraphs = list(read_string(Paragraph([Piece(message, 0)])))
    return Document(text, paragraphs, code=[(len(message), len(text))])
