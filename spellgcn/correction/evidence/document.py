"""Evidence from the whole document. It is added after the cache, which knows only passages."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from spellgcn.correction.context import Context
from spellgcn.correction.evidence import usage
from spellgcn.correction.passage import Examined
from spellgcn.correction.ranker import Judge
from spellgcn.text.han import simplified


def add(examined: Sequence[Examined], contexts: Sequence[Context], judge: Judge, least: float) -> Iterator[Examined]:
    """`examined` is all that the batch holds of one document. Passages that repeat share candidates, so change none.

    A span whose likeliest reading would respell a term of the document counts against all its readings.
    """
    for one in examined:
        probabilities = judge.probabilities(one.candidates)
        if probabilities.max().round(4) < least:
            continue
        likeliest = {(own.start, own.end): own for own in (one.candidates[at] for at in probabilities.argsort())}
        text, concordance = simplified(one.passage.text), contexts[one.owner].document.concordance
        terms = {span: usage.of(own, text, concordance, judge.lexicon) for span, own in likeliest.items()}
        marked = [replace(own, evidence=own.evidence | terms[own.start, own.end]) for own in one.candidates]
        yield one._replace(candidates=marked)
