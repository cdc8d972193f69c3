"""What the network says of a place when it can't see what is written there.

The first pass leans to whatever it is shown. A mask asks which character fits, and whether any belongs at all.
"""

from bisect import bisect_left
from collections.abc import Mapping
from math import exp
from typing import NamedTuple

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.evidence import LOWEST_SCORE
from spellgcn.correction.masking import Asked, Look
from spellgcn.correction.passage import Reading
from spellgcn.engine.interface import Query
from spellgcn.text.vocabulary import Vocabulary


class Questions(NamedTuple):
    typed: list[Asked]
    """A mask on each typed character that would change, with the rest of them as they are."""
    new: list[Asked]
    """The same in the new reading. For a deletion, it is one mask in the place of all that would go."""


def questions(candidate: Candidate, reading: Reading, vocabulary: Vocabulary, width: int) -> Questions:
    """Outside the candidate, the passage is read with its other likely edits made."""
    offsets, ids = reading.tokens.offsets, list(reading.tokens.ids)
    for offset, char in reading.likely.items():
        if not candidate.start <= offset < candidate.end:
            ids[bisect_left(offsets, offset)] = vocabulary.ids[char]
    first = bisect_left(offsets, candidate.start)
    last = first + len(candidate.original)

    def masked(tokens: list[int], start: int, end: int) -> Asked:
        row = [*tokens[:start], vocabulary.mask, *tokens[end:]]
        cut = max(min(start - width // 2, len(row) - width), 0)
        return reading.passage.origin, Query(tuple(row[cut : cut + width]), (start - cut,))

    if not candidate.substitutions:
        return Questions([masked(ids, token, token + 1) for token in range(first, last)], [masked(ids, first, last)])
    changed = [*ids[:first], *(vocabulary.ids[char] for char in candidate.replacement), *ids[last:]]
    tokens = [first + offset - candidate.start for offset, _, _ in candidate.substitutions]
    return Questions(*([masked(row, token, token + 1) for token in tokens] for row in (ids, changed)))


def of(candidate: Candidate, asked: Questions, looks: Mapping[Asked, Look]) -> dict[str, float]:
    changes = candidate.substitutions
    old = [typed for _, typed, _ in changes] or candidate.original
    new = [char for _, _, char in changes] or candidate.replacement
    typed_scores, new_scores = (
        [looks[query].score(char) for query, char in zip(queries, chars, strict=False)]
        for queries, chars in ((asked.typed, old), (asked.new, new))
    )
    look = looks[asked.new[0]]
    return {
        "masked_typed": sum(typed_scores),
        "masked_new": sum(new_scores),
        "masked_new_probability": exp(sum(new_scores)),
        "masked_highest": max(look.scores[0].highest, LOWEST_SCORE),
        "masked_emptiness": look.emptiness,
    }
