"""Extra, missing and swapped characters."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from spellgcn.correction.candidate import UNNAMED, Candidate
from spellgcn.correction.lexicon import Lexicon
from spellgcn.correction.passage import Reading, Scores
from spellgcn.correction.proposers.reach import Reach
from spellgcn.text.alignment import Change, rightmost
from spellgcn.text.han import Script, is_han, simplified
from spellgcn.text.slips import DOUBLED_WORD, LONGEST_EXTRA, Slip

N_FILLINGS = 3


def propose_deletions(reading: Reading, reach: Reach, lexicon: Lexicon) -> Iterator[Candidate]:
    """A Han character must stay beside the cut, so that no deletion joins two Latin words or empties a table's cell."""
    text = reading.text
    for start, piece, is_doubled in _extra_pieces(reading, reach):
        first, old, _ = rightmost(text, Change(start, piece, ""), len(text))
        last = first + len(old)
        if reading.can_edit(first, last) and (is_han(text[first - 1 : first]) or is_han(text[last : last + 1])):
            yield Candidate(first, old, "", "extra", {"doubled": is_doubled})


def _extra_pieces(reading: Reading, reach: Reach) -> Iterator[tuple[int, str, bool]]:
    """What the network doubts, and every doubled word, since those are few and the network overlooks some."""
    if reading.slips is None:
        return
    text, odds = reading.text, reading.slips[:, Slip.EXTRA]
    for start in np.flatnonzero(odds > reach.plain_slip).tolist():
        for piece in dict.fromkeys(text[start : start + size] for size in range(1, LONGEST_EXTRA + 1)):
            is_doubled = text.endswith(piece, 0, start) or text.startswith(piece, start + len(piece))
            if odds[start : start + len(piece)].min() > (reach.plain_slip if is_doubled else reach.slip):
                yield start, piece, is_doubled
    yield from ((found.start(), found[1], True) for found in DOUBLED_WORD.finditer(text))


def propose_gaps(reading: Reading, reach: Reach, lexicon: Lexicon) -> Iterator[Candidate]:
    """A gap has a Han character on at least one side, so that none opens in code, a number or a Latin phrase."""
    if reading.slips is None:
        return
    text, following = reading.text, dict(zip(reading.tokens.offsets, reading.tokens.offsets[1:], strict=False))
    for before in np.flatnonzero(reading.slips[:, Slip.GAP_AFTER] > reach.gap).tolist():
        start = before + 1 if is_han(text[before]) else following.get(before, len(text))
        if is_han(text[before]) or is_han(text[start : start + 1]):
            yield Candidate(start, "", UNNAMED, "missing")


def fill_gap(gap: Candidate, scores: Scores, script: Script) -> Iterator[Candidate]:
    """The gap with each of the likeliest characters, given their `scores` at a mask in it."""
    return (
        Candidate(gap.start, "", char, "missing", dict(gap.evidence))
        for char in islice(scores.best(script), N_FILLINGS)
    )


def without_twins(candidates: list[Candidate], text: str) -> list[Candidate]:
    """Adding 重 before the 重 of 困难重 is the same as adding it after. As rivals, the two would split their odds."""
    added = {(one.start, one.replacement) for one in candidates if one.kind == "missing"}
    twins = {(start, char) for start, char in added if text.startswith(char, start) and (start + 1, char) in added}
    return [one for one in candidates if one.kind != "missing" or (one.start, one.replacement) not in twins]


def propose_swaps(reading: Reading, reach: Reach, lexicon: Lexicon) -> Iterator[Candidate]:
    """The network often takes a swap for a wrong character, so one that makes a word is tried beside those too."""
    if reading.slips is None:
        return
    text, odds = simplified(reading.text), reading.slips[:, Slip.SWAP_WITH_NEXT]
    beside = {start for offset in reading.likely for start in (offset - 1, offset)}
    for start in sorted(beside.union(np.flatnonzero(odds > reach.plain_slip).tolist()) - {-1, len(text) - 1}):
        pair, end = text[start : start + 2], start + 2
        if pair[0] != pair[1] and reading.can_edit(start, end):
            typed, swapped = (lexicon.fit(text, start, end, piece).likelihood for piece in (pair, pair[::-1]))
            if odds[start] > reach.slip or swapped > typed:
                yield Candidate(start, reading.text[start:end], reading.text[start:end][::-1], "order")
