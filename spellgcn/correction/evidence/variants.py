"""Some words have two accepted spellings, such as 作出 and 做出. The commoner one is no correction of the other."""

from spellgcn.confusion.confusables import confusables
from spellgcn.correction.candidate import Candidate
from spellgcn.text.han import simplified


def of(candidate: Candidate, text: str) -> dict[str, float]:
    """`text` is in simplified script."""
    if candidate.kind != "character":
        return {}
    is_accepted = confusables().accepts_both(text, candidate.start, simplified(candidate.replacement))
    return {"accepted_variant": 1} if is_accepted else {}
