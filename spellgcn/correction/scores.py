"""Turn one text's candidates into edits with their confidence. They may still overlap."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import exp, inf

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.categories import category_in
from spellgcn.correction.choice import LEAST_ALTERNATIVE
from spellgcn.correction.result import Edit, changed_span

HIGHEST_CONFIDENCE = 0.9999
"""A model is never certain, so a threshold of 1 leaves only the edits that follow rules."""


def score(ranked: Sequence[tuple[Candidate, float]], others: Iterable[Candidate], least: float = 0.0) -> Iterator[Edit]:
    """`ranked` are the network's candidates with the ranker's probabilities. Those under `least` are left out."""
    beliefs = {(one.start, one.end, one.replacement): probability for one, probability in ranked}
    yield from (_edit(one, min(probability, HIGHEST_CONFIDENCE)) for one, probability in ranked if probability >= least)
    readings = defaultdict(list)
    for one in others:
        first, last, new = changed_span(one.original, one.replacement)
        one.evidence["agreed"] = beliefs.get((one.start + first, one.start + last, new), 0)
        if (log_odds := one.weigh(one) if one.weigh else inf) == inf:
            yield _edit(one, 1.0)
        elif log_odds > -inf:
            readings[one.rule, one.start, one.end].append((one, exp(min(log_odds, 30))))
    for rivals in readings.values():
        total = 1 + sum(odds for _, odds in rivals)
        for one, odds in sorted(rivals, key=lambda pair: -pair[1]):
            confidence = min(max(odds / total, one.evidence["agreed"]), HIGHEST_CONFIDENCE)
            if confidence >= (LEAST_ALTERNATIVE if one.needs_review else least):
                yield _edit(one, confidence)


def _edit(one: Candidate, confidence: float) -> Edit:
    rule = one.rule or one.category
    change = one.start, one.end, one.original, one.replacement, round(confidence, 4), one.reason, (), category_in(rule)
    return Edit(*change, rule=rule, message=one.message, reader=one.reader, needs_review=one.needs_review)
