"""Training pairs from the large model's reading of documents."""

from collections.abc import Iterator
from typing import Any

from spellgcn.correction.context import Context
from spellgcn.correction.wordlists import WordLists
from spellgcn.llm.reader import Opinion
from spellgcn.proofreading.document import Document, Lines
from spellgcn.proofreading.silencing import silenced_lines, silenced_pieces
from spellgcn.text.alignment import applied
from spellgcn.text.han import HAN


def paragraphs_to_label(document: Document, word_lists: WordLists) -> Iterator[Context]:
    """Those that are Chinese throughout, and have no silenced line."""
    lines, whole = Lines(document.text), Context("\n".join(paragraph.text for paragraph in document.paragraphs))
    silenced = silenced_lines(document, lines)
    for paragraph in document.paragraphs:
        context = Context(paragraph.text, word_lists=word_lists, part_of=whole)
        if HAN.search(paragraph.text) and not context.foreign and not any(silenced_pieces(paragraph, lines, silenced)):
            yield context


def labelled(name: str, paragraph: Context, opinion: Opinion) -> dict[str, Any] | None:
    """None if the model was unsure of any part, since what is left unmended is taught as correct."""
    if not opinion.is_sure:
        return None
    changes = [one for one in opinion.changes if paragraph.allows(one)]
    errors = [(one.start, one.end, one.replacement) for one in changes]
    return {"document": name, "source": paragraph.text, "target": applied(paragraph.text, changes), "errors": errors}
