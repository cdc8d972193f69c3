"""Some words have two accepted spellings, such as 作出 and 做出. The commoner one is no correction of the other."""

from spellgcn.confusion.confusables import confusables
from spellgcn.correction.candidate import Candidate
from spellgcn.text.han import simplified


def of(candidate: Candidate, text: str) -> dict[str, float]:
    """`text` is in simplified script."""
    if candidate.kind != "character":
        return {}
    at, new = candidate.start, simplified(candidate.replacement)
    if simplified(candidate.original) == new and not candidate.original.encode("big5", "ignore"):
        return {"accepted_variant": 1}  # A traditional form of Hong Kong or the mainland, such as 綫 for 線.
    return {"accepted_variant": 1} if confusables().accepts_both(text, at, new) else {}
