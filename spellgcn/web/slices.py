"""Cut a text into slices that can be corrected one at a time."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from spellgcn.correction.result import Edit
from spellgcn.text.addresses import ADDRESS
from spellgcn.text.windows import Window, windows

_WIDTH = 126
"""The shipped model's window. A cut where the model itself would cut takes no context from any character.

A model with another window gets the same slices, which end at a sentence or else overlap.
"""
_LONGEST_ENCLOSURE = 1000
_PAIRS = zip('“‘「『（《〈【("', '”’」』）》〉】)"', strict=True)
_ENCLOSED = re.compile("|".join(rf"\{a}[^\{a}\{b}\n]{{0,{_LONGEST_ENCLOSURE}}}\{b}" for a, b in _PAIRS))


def slices(text: str, least: int = 0) -> list[Window]:
    """Slices whose editable parts add up to `text`. Each but the last has at least `least` characters.

    A slice grows to avoid a cut inside quotation marks or brackets, which would look unclosed, or a web address.
    """
    whole = {
        place
        for pattern in (_ENCLOSED, ADDRESS)
        for found in pattern.finditer(text)
        for place in range(found.start() + 1, found.end())
    }
    found: list[Window] = []
    start = first = end = 0
    for window in windows(text, _WIDTH):
        cut = window.first
        is_clear = whole.isdisjoint((window.start, cut, end)) or cut - first > _LONGEST_ENCLOSURE
        if end and is_clear and cut - first >= least:
            found.append(Window(start, max(end, cut), first, cut))
            start, first = window.start, cut
        end = window.end
    return [*found, Window(start, len(text), first, len(text))]


def owned_edits(window: Window, edits: Iterable[Edit]) -> Iterator[Edit]:
    """Of the `edits` of a slice, those that are not in its context, with offsets into the whole text."""
    for edit in edits:
        start = window.start + edit.start
        if window.first <= start < window.last or start == window.last == window.end:
            yield replace(edit, start=start, end=window.start + edit.end)


def without_overlaps(edits: Iterable[Edit]) -> list[Edit]:
    """Two slices can each have an edit at the cut between them. The first is kept."""
    kept: list[Edit] = []
    for edit in edits:
        if not kept or (edit.start >= kept[-1].end and edit.end > kept[-1].end):
            kept.append(edit)
    return kept
