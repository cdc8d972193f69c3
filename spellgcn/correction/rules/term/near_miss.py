"""Near-misses of the user's terms. A model's ranker knows nothing of terms, so they have weights of their own."""

from collections.abc import Iterable
from math import log

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.correction.proposers.terms import near_misses
from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule

SHORT_LIST = {"bias": -5.0, "length": -0.93, "word_gain": 0.3, "cuts_a_word": -1.46, "masked_typed_mean": -0.64}
LONG_LIST = {"bias": -6.0, "word_gain": 0.17, "masked_typed_mean": -0.88, "masked_new_mean": 0.68}
"""The weights of the log-odds, from `eval.fit_terms`. A short list holds names that the network has never met.
A long one matches much text by chance, so there the network must also find that the term fits.
Each bias is lowered by 0.4, so that only what passes there at even odds passes the shipped threshold of 0.4."""
_SHORT, _LONG = 100, 20_000
"""Between these numbers of terms, the two sets of weights are blended."""
_IN_USE = 3.0
"""What it adds, with a short list, that the document has the term elsewhere and the match splits no word."""


def find(context: Context) -> Iterable[Candidate]:
    if not (glossary := context.word_lists.glossary):
        return ()
    share = min(max(log(len(glossary) / _SHORT) / log(_LONG / _SHORT), 0), 1)
    short = SHORT_LIST | {"in_use": _IN_USE}
    weights = {name: (1 - share) * short.get(name, 0) + share * LONG_LIST.get(name, 0) for name in short | LONG_LIST}
    return near_misses(context, glossary, weights)


RULE = Rule(
    "term/near-miss",
    find,
    Message("near-miss of your term", "与术语表中的写法不符"),
    mends={"术后服用氯比格雷一年。": "术后服用氯吡格雷一年。"},
    leaves=("術後服用氯吡格雷一年。",),
)
