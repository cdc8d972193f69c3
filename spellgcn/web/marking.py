"""Where a client underlines an edit."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

from spellgcn.correction.result import Edit


def utf16_offsets(text: str) -> list[int]:
    """For each offset into `text`, its end included, the same place as browsers and LanguageTool count it."""
    return [0, *accumulate(1 + (char > "\uffff") for char in text)]


def ways_to_show(edit: Edit, prose: str) -> Iterator[Edit]:
    """`edit` with its whole word, and then with less of it. An insertion always has a character beside it."""
    ways = [(edit.prefix, edit.suffix), ("", "")]
    if not edit.original:
        ways += [(prose[max(edit.start - 1, 0) : edit.start].strip(), ""), ("", prose[edit.end : edit.end + 1].strip())]
    for prefix, suffix in ways:
        if prefix or edit.original or suffix:
            yield replace(edit, prefix=prefix, suffix=suffix)
