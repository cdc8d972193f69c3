"""What differs between an original and a text that was edited by hand."""

import re
from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

from spellgcn.proofreading.document import Span

_PARAGRAPH = re.compile(r"\S(?:[^\r\n]*\S)?")
_LEAST_LIKENESS = 50
"""Of 100. A paragraph that is less like every old one is new."""
_NEAR = 300
_MOST_EDITS = 10_000
"""A part that takes more has been replaced, and aligning it would take many seconds."""
_LEAST_MOVED = 5
"""Fewer characters that go in one place and come in another are two corrections, and not a move."""


class Difference(NamedTuple):
    """`start` to `end` of the original has become `first` to `last` of the text."""

    first: int
    last: int
    start: int
    end: int

    @property
    def size(self) -> int:
        return max(self.last - self.first, self.end - self.start)


class Comparison:
    def __init__(self, original: str, text: str, pairs: Iterable[Difference], *, finds_moves: bool = False) -> None:
        """`pairs` are the parts to compare with each other. Text outside them is taken to be unchanged."""
        self.original, self.text = original, text
        self.differences: list[Difference] = []
        self._origins = {0: 0}
        """Where a run of unchanged text starts in the text, and in the original."""
        for pair in pairs:
            found = _differences(original, text, pair)
            self.differences += found
            if pair.first < pair.last:
                self._origins |= {pair.first: pair.start} | {one.last: one.end for one in found}
        if finds_moves:
            self._drop_moves()
        self._starts = sorted(self._origins)

    def origin(self, position: int) -> int:
        """Where an unchanged character of the text stands in the original."""
        first = self._starts[bisect_right(self._starts, position) - 1]
        return min(self._origins[first] + position - first, len(self.original))

    def _drop_moves(self) -> None:
        """A sentence that stands elsewhere, as after its paragraph is split, still has its place in the original."""
        removed = {self.original[one.start : one.end]: one for one in self.differences if one.first == one.last}
        moves = set()
        for one in self.differences:
            added = self.text[one.first : one.last]
            if one.start == one.end and len(added) >= _LEAST_MOVED and (source := removed.pop(added, None)):
                self._origins[one.first] = source.start
                moves |= {one, source}
        self.differences = [one for one in self.differences if one not in moves]


def paragraph_pairs(original: str, text: str) -> Iterator[Difference]:
    """Each paragraph with the one that it was, wherever that stood. One that is new or gone is paired with nothing."""
    old, new = ([found.span() for found in _PARAGRAPH.finditer(one)] for one in (original, text))
    sources = _sources([original[slice(*span)] for span in old], [text[slice(*span)] for span in new])
    next_line, ends = 0, {}
    for index, span in enumerate(new):
        source = old[sources[index]] if index in sources else (next_line, next_line)
        yield Difference(*span, *source)
        if index in sources:
            ends[source[1]] = span[1]
            next_line = original.find("\n", source[1]) + 1 or len(original)
    used, place = set(sources.values()), 0
    for index, (start, end) in enumerate(old):
        if index in used:
            place = ends[end]
        else:
            yield Difference(place, place, start, end)


def paired_in_order(old: Sequence[Span], new: Sequence[Span]) -> list[Difference]:
    return [Difference(*span, *source) for source, span in zip(old, new, strict=True)]


def paired_with_gaps(original: str, text: str, old: Sequence[Span], new: Sequence[Span]) -> list[Difference] | None:
    """Each of the `new` parts with the one that it was, if some `old` ones were never shown. None if it is unclear."""
    sources = _sources([original[slice(*span)] for span in old], [text[slice(*span)] for span in new])
    order = [-1]
    for index in range(len(new)):
        is_hemmed_in = sources.get(index + 1, len(old)) == order[-1] + 2
        order.append(order[-1] + 1 if is_hemmed_in else sources.get(index, -1))
        if not order[-2] < order[-1] < len(old):
            return None
    return paired_in_order([old[index] for index in order[1:]], new)


def _sources(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """For the index of a paragraph, that of the old one: an equal one in order, or elsewhere, or else the likest."""
    steps = (step for step in Levenshtein.opcodes(old, new) if step.tag == "equal")
    sources = {
        index: index - step.dest_start + step.src_start
        for step in steps
        for index in range(step.dest_start, step.dest_end)
    }
    used = set(sources.values())
    spare = {index: paragraph for index, paragraph in enumerate(old) if index not in used}
    twins: dict[str, deque[int]] = defaultdict(deque)
    for index, paragraph in spare.items():
        twins[paragraph].append(index)
    for index, paragraph in enumerate(new):
        if index not in sources and twins[paragraph]:
            sources[index] = twins[paragraph].popleft()
            del spare[sources[index]]
    for _, index, source in sorted(_matches({at: one for at, one in enumerate(new) if at not in sources}, spare)):
        if index not in sources and source in spare:
            del spare[source]
            sources[index] = source
    return sources


def _matches(new: dict[int, str], old: dict[int, str]) -> Iterator[tuple[float, int, int]]:
    """How unlike a new and an old paragraph are, and their indices. Of very many, only near ones are compared."""
    indices, paragraphs = list(old), list(old.values())
    for rank, (index, paragraph) in enumerate(new.items()):
        first = max(rank * len(old) // len(new) - _NEAR, 0)
        near = paragraphs[first : first + 2 * _NEAR]
        for _, likeness, at in process.extract(paragraph, near, scorer=fuzz.ratio, score_cutoff=_LEAST_LIKENESS):
            yield -likeness, index, indices[first + at]


def _differences(original: str, text: str, pair: Difference) -> list[Difference]:
    """A few characters that two rewritten parts have in common by chance don't keep them apart."""
    old, new = original[pair.start : pair.end], text[pair.first : pair.last]
    if (distance := Levenshtein.distance(old, new, score_cutoff=_MOST_EDITS, score_hint=64)) > _MOST_EDITS:
        return [pair]
    found: list[Difference] = []
    for step in Levenshtein.opcodes(old, new, score_hint=distance):
        if step.tag == "equal":
            continue
        first, start = pair.first, pair.start
        one = Difference(first + step.dest_start, first + step.dest_end, start + step.src_start, start + step.src_end)
        while found and one.start - found[-1].end <= min(one.size, found[-1].size):
            earlier = found.pop()
            one = one._replace(first=earlier.first, start=earlier.start)
        found.append(one)
    return found
