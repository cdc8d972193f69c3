"""From a passage's weighed candidates to its edits."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.lexicon import Lexicon
from spellgcn.correction.ranker import rivalries
from spellgcn.correction.result import Alternative, Edit, Reason
from spellgcn.text.han import is_han, simplified

HIGHEST_CONFIDENCE = 0.9999
"""A model is never certain, so a threshold of 1 leaves only the edits that follow rules."""
LEAST_ALTERNATIVE = 0.02
"""Below this confidence, an alternative is noise."""
MOST_ALTERNATIVES = 4


def choose(
    candidates: Sequence[Candidate],
    probabilities: NDArray[np.float64],
    categories: Container[str],
    reason: Callable[[Candidate], Reason],
    threshold: float = 0.0,
) -> list[Edit]:
    """At each place the likeliest reading, in text order. Its alternatives are other replacements of the same span."""
    confidences, rivals = probabilities.round(4).clip(max=HIGHEST_CONFIDENCE).tolist(), rivalries(candidates)
    order = [index for index in np.argsort(-probabilities, kind="stable") if candidates[index].category in categories]
    is_beaten, edits = np.zeros(len(candidates), bool), []
    for index in order:
        if is_beaten[index] or confidences[index] < threshold:
            continue
        best, is_open = candidates[index], rivals[index] & ~is_beaten
        is_beaten |= rivals[index]
        alternatives = [
            Alternative(replacement, confidences[other], reason(candidates[other]))
            for other in order
            if is_open[other] and other != index and confidences[other] >= LEAST_ALTERNATIVE
            if (replacement := _in_span_of(best, candidates[other])) is not None
        ]
        facts = best.start, best.end, best.original, best.replacement, confidences[index], reason(best)
        edits.append(Edit(*facts, tuple(alternatives[:MOST_ALTERNATIVES]), best.category))
    return sorted(edits, key=lambda edit: edit.start)


def with_words(text: str, edits: Sequence[Edit], lexicon: Lexicon) -> Iterator[Edit]:
    """Each edit with the rest of its word, which stops short of the other edits and their words."""
    folded, done = simplified(text), 0
    for edit, limit in zip(edits, [*(edit.start for edit in edits[1:]), len(text)], strict=False):
        if edit.category not in ("particle", "spelling", "missing", "extra", "order", "lookalike", "script", "pinyin"):
            yield edit
            done = edit.end
            continue
        n_before, n_after = lexicon.word_around(folded, edit.start, edit.end, simplified(edit.replacement))
        if edit.category == "extra" and text.endswith(edit.original, 0, edit.start):
            n_before = max(n_before, len(edit.original))  # So that 了了 shows as 了了 to 了.
        elif not edit.original and not n_before + n_after:
            n_before, n_after = (1, 0) if is_han(text[edit.start - 1]) else (0, 1)
        first, last = max(edit.start - n_before, done), min(edit.end + n_after, limit)
        yield replace(edit, prefix=text[first : edit.start], suffix=text[edit.end : last])
        done = last


def _in_span_of(best: Candidate, other: Candidate) -> str | None:
    """What `other` makes of the span of `best`, if it keeps inside that span."""
    if other.start < best.start or other.end > best.end:
        return None
    return best.original[: other.start - best.start] + other.replacement + best.original[other.end - best.start :]
