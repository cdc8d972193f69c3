"""Evidence from the whole document. It is added after the cache, which knows only passages."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import log1p, log10

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.concordance import Concordance
from spellgcn.correction.context import Context
from spellgcn.correction.evidence import usage
from spellgcn.correction.lexicon import Lexicon
from spellgcn.correction.passage import Examined
from spellgcn.text.han import is_han, simplified

LONE_LENGTH = 120
"""A text this short is a lone sentence, which people mostly bring because they doubt it."""
MOST_USES = 30
"""The ranker has seen too few forms with more uses to know what they mean."""


def add(examined: Iterable[Examined], contexts: Sequence[Context], lexicon: Lexicon) -> Iterator[Examined]:
    """Passages that repeat share their candidates, so none is changed.

    A span whose likeliest reading would respell a term of the document counts against all its readings.
    """
    for one in examined:
        document, text = contexts[one.owner].document, simplified(one.passage.text)
        length = max(log10(len(document.text) / LONE_LENGTH), 0)
        shared = {"in_document": min(length, 1), "document_length": min(max(length - 1, 0), 2)}
        likeliest = {(own.start, own.end): own for own in sorted(one.candidates, key=_likelihood)}
        terms = {span: usage.of(own, text, document.concordance, lexicon) for span, own in likeliest.items()}
        marked = [
            replace(
                own, evidence=own.evidence | shared | terms[own.start, own.end] | _uses(own, text, document.concordance)
            )
            for own in one.candidates
        ]
        yield one._replace(candidates=marked)


def _likelihood(candidate: Candidate) -> tuple[float, float]:
    return candidate.evidence.get("likelihood", 0), candidate.evidence.get("masked_new", 0)


def _uses(candidate: Candidate, text: str, document: Concordance) -> dict[str, float]:
    """How often the document has each reading elsewhere: between both neighbours, and beside one Han character.

    Copies of one sentence count once, since a pasted typo is no more meant than the first.
    """
    before, after = text[max(candidate.start - 1, 0) : candidate.start], text[candidate.end : candidate.end + 1]
    found: dict[str, float] = {}
    for name, piece, own in (("typed", candidate.original, 1), ("new", candidate.replacement, 0)):
        piece = simplified(piece)
        halves = [half for half, side in ((before + piece, before), (piece + after, after)) if piece and is_han(side)]
        whole, *others = (
            log1p(max(document.count_settings(form, MOST_USES) - own, 0)) if len(form) > 1 else 0
            for form in (before + piece + after, *halves)
        )
        found |= {
            f"{name}_uses": whole,
            f"{name}_most_uses": max(others, default=whole),
            f"{name}_least_uses": min(others, default=whole),
        }
    return found
