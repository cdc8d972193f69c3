"""What the network said when it read the passage as it stands."""

from math import exp, log1p

import numpy as np

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.evidence import LOWEST_SCORE
from spellgcn.correction.passage import Reading
from spellgcn.text.slips import Slip


def of(candidate: Candidate, reading: Reading) -> dict[str, float]:
    start, end, passage = candidate.start, candidate.end, reading.passage
    others = reading.likely.keys() - range(start, end)
    found = {
        "has_wrong_neighbour": not others.isdisjoint((start - 1, end)),
        "other_errors": log1p(len(others)),
        "length": max(len(candidate.original), len(candidate.replacement)) - 1,
        "short_passage": max(4 - log1p(len(reading.text)), 0),
        "at_an_end": start == 0 or end == len(reading.text),
        "typing": passage.origin == "learner",  # Rankers up to format 2 know no learners.
        passage.origin: 1,
        passage.script: 1,
    }
    near = [at for at in range(start, end) or (start - 1, start) if reading.can_edit(at, at + 1)]
    found["typed"] = sum(max(reading.scores(at)[reading.text[at]], LOWEST_SCORE) for at in near)
    if candidate.kind in ("character", "word"):
        new = [max(reading.scores(offset)[char], LOWEST_SCORE) for offset, _, char in candidate.substitutions]
        found |= {"new": sum(new), "new_probability": exp(sum(new)), "likelihood": exp(min(new))}
    return found | _slips(candidate, reading) | _doubts(candidate, reading)


def _doubts(candidate: Candidate, reading: Reading) -> dict[str, float]:
    """The probe's opinion of the place, and the number of errors that it expects in the rest of the passage."""
    if reading.doubts is None:
        return {}
    near = slice(max(candidate.start - 1, 0), candidate.end + 1)
    chances = 1 / (1 + np.exp(-reading.doubts))
    others = float(chances.sum() - chances[near].sum())
    return {
        "doubt": float(reading.doubts[near].max().clip(-8, 8)),
        "other_doubts": log1p(max(others, 0)),
        "doubt_density": log1p(max(others, 0) * 100 / (len(chances) + 20)),
    }


def _slips(candidate: Candidate, reading: Reading) -> dict[str, float]:
    """The odds of the candidate's own slip, and of each slip nearby, which may be the better account."""
    if reading.slips is None:
        return {}
    start, end = candidate.start, candidate.end
    before = max((offset for offset in reading.tokens.offsets if offset < start), default=0)
    near = reading.slips[before : end + 1].max(axis=0).clip(-10, 10)
    found = {f"{slip.name.lower()}_nearby": float(near[slip]) for slip in Slip if slip != Slip.NONE}
    own = {
        "extra": reading.slips[start:end, Slip.EXTRA],
        "missing": reading.slips[before : before + 1, Slip.GAP_AFTER],
        "order": reading.slips[start : start + 1, Slip.SWAP_WITH_NEXT],
    }.get(candidate.kind)
    if own is None:
        return found
    odds = max(float(own.min()), LOWEST_SCORE)
    if candidate.kind == "extra":
        if reading.text.endswith(candidate.original, 0, start):  # The network may blame either copy of a doubling.
            odds = max(odds, float(reading.slips[2 * start - end : start, Slip.EXTRA].min()))
        beside = [reading.slips[at, Slip.EXTRA] for at in (start - 1, end) if 0 <= at < len(reading.text)]
        found["extra_beside"] = float(max([-10, *beside]))
    return found | {"slip": odds, "likelihood": 1 / (1 + exp(-odds))}
