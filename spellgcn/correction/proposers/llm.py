"""The large model's changes, and how far the network bears each one out.

Two signs count: the ranker's belief in the same change, and whether the masked look would itself write it. Both are
probabilities, and the ranker is fitted anew for each network, so nothing here rests on the scale of one network's
scores. A look that merely prefers the change is not enough, since a weak model's rewording often reads well too.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import exp, log

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.correction.evidence import usage
from spellgcn.correction.lexicon import lexicon
from spellgcn.correction.result import BOTH_READERS, SECOND_READER, Reason
from spellgcn.text.alignment import Change
from spellgcn.text.han import PRONOUNS, simplified

AGREEMENT = 12
"""The large model's word multiplies the ranker's odds of the same change by this, so that 0.2 becomes 0.75."""
LIKELY_SLIP = 0.75
"""The confidence of a change that undoes a common kind of slip, and that the look would write."""
LEAST_SHARE, LEAST_PARTICLE_SHARE = 0.75, 0.5
"""Of the look's probability, which the new characters must have for that."""
PREFERRED, UNSUPPORTED = 0.3, 0.1
"""That of any other, if the look prefers it and if not. These only order what the user must review."""


def propose(
    contexts: Sequence[Context],
    changes: Sequence[Sequence[Change]],
    threshold: float,
    likeness: Callable[[str, str], Reason],
) -> Iterator[list[Candidate]]:
    """`likeness` says how two characters are alike. A change that stays under `threshold` needs review."""
    for context, own in zip(contexts, changes, strict=True):
        found = [context.candidate(one.start, one.end, one.replacement) for one in own]
        for one in found:
            reasons = [likeness(old, new) for _, old, new in one.substitutions if one.category != "order"]
            one.reason = reasons[0] if reasons and "context" not in reasons else "context"
            one.weigh = partial(_weigh, context=context, threshold=threshold)
        yield [one for one in found if one.original != one.replacement]


def _weigh(one: Candidate, context: Context, threshold: float) -> float:
    agreed, is_preferred = one.evidence["agreed"], _is_preferred(one)
    is_likely_slip = is_preferred and _is_common_slip(one, context)
    support = max(AGREEMENT * agreed / (1 + (AGREEMENT - 1) * agreed), LIKELY_SLIP * is_likely_slip)
    support = min(round(support, 4), 0.9999)
    one.needs_review = support == 0 or support < threshold
    one.reader = SECOND_READER if one.needs_review else BOTH_READERS
    confidence = max(support, PREFERRED if is_preferred else UNSUPPORTED) if one.needs_review else support
    return log(confidence / (1 - confidence))


def _is_preferred(one: Candidate) -> bool:
    emptiness = one.evidence.get("masked_emptiness", 0)
    if not one.replacement:
        return emptiness > 0
    if not one.original:
        return emptiness < 0 and one.evidence["masked_new"] > log(0.5)
    return one.evidence["masked_new"] > one.evidence["masked_typed"]


def _is_common_slip(one: Candidate, context: Context) -> bool:
    """A doubling, a particle for another, or characters that are like the right ones or out of order.

    The new characters must make a word, which spares names, and must not respell a term of the document.
    """
    if not one.replacement:
        return context.text.endswith(one.original, 0, one.start) and not lexicon().level(simplified(2 * one.original))
    share = exp(one.evidence["masked_new_mean"])
    if one.category == "particle":
        return share > LEAST_PARTICLE_SHARE
    is_alike = one.category == "order" or (one.reason != "context" and not {*one.original} <= PRONOUNS)
    new = simplified(one.replacement)
    makes_word = context.makes_word(one.start, one.end, new) or (len(new) > 1 and lexicon().level(new) > 0)
    is_term = usage.of(one, context.folded, context.document.concordance, lexicon())
    return share > LEAST_SHARE and is_alike and makes_word and not is_term
