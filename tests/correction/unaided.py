"""The pipeline with no network: only its rules find anything."""

from types import SimpleNamespace

from spellgcn.correction.categories import choose
from spellgcn.correction.context import Context
from spellgcn.correction.corrector import Corrector
from spellgcn.correction.pipeline import Pipeline
from spellgcn.correction.wordlists import WordLists
from spellgcn.text.han import simplified

TERMS = ["氯吡格雷"]


def edits_by(select, text, expected=""):
    return _pipeline(expected).suggest([Context(text, word_lists=WordLists(terms=TERMS))], 0.6, choose(select))[0]


def unaided_corrector(select):
    return Corrector(SimpleNamespace(pipeline=_pipeline("")), WordLists(), 0.6, "typing").with_options(select=select)


def _pipeline(expected):
    """A masked look likes a change only if its new characters, with a neighbour, stand in the `expected` text."""

    def answer(questions):
        for before, _, new, after, *_ in questions:
            pieces = (before[-1:] + new, new + after[:1])
            fits = any(piece != new and simplified(piece) in simplified(expected) for piece in pieces)
            typed, fixed = (-10.0, 0.0) if fits else (0.0, -16.0)
            scores = {"masked_typed": typed, "masked_new": fixed}
            yield new, scores | {f"{name}_mean": score for name, score in scores.items()} | {"masked_emptiness": 0}

    pipeline = Pipeline(SimpleNamespace(vocabulary=None), None, SimpleNamespace(kinds=(), lexicon=None))
    pipeline._masker.answer = answer
    return pipeline
