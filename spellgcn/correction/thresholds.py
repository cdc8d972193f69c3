"""Thresholds, as numbers or by name."""

from numbers import Real

from spellgcn.errors import SpellGCNError
from spellgcn.messages import tr

NAMED_THRESHOLDS = {"cautious": 0.85, "thorough": 0.25}
"""Confidence is a probability, so these mean the same for any model with a ranker."""

Threshold = float | str


def threshold_value(threshold: Threshold) -> float:
    if isinstance(threshold, str) and threshold.lower() in NAMED_THRESHOLDS:
        return NAMED_THRESHOLDS[threshold.lower()]
    if isinstance(threshold, Real) and not isinstance(threshold, bool) and 0 <= float(threshold) <= 1:
        return float(threshold)
    raise SpellGCNError(
        tr("The threshold must be cautious, thorough or a number from 0 to 1, not {threshold!r}.", threshold=threshold)
    )
