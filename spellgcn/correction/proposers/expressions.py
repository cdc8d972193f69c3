"""Near-misses of the package's fixed expressions, each judged in its sentence.

The network has a bounded say, as a preference between two characters, so the weights hold for any model.
"""

from collections.abc import Iterator, Sequence

from spellgcn.confusion.confusables import confusables
from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.correction.expressions import Miss, Shelf
from spellgcn.correction.lexicon import lexicon
from spellgcn.correction.proposers.terms import COSTS, USUAL_ERRORS, likeness
from spellgcn.text.han import is_han, respell, scripts

WEIGHTS = {"bias": -3.5, "word_gain": 0.3, "cuts_a_word": -1.5, "listed": 4.0, "unlike": -5.5, "traditional": -3.0}
"""The lists follow the mainland's usage, and Taiwan and Hong Kong spell some expressions otherwise."""
_MOST_WORD_GAIN = 18
_PREFERENCE, _LEAST_PREFERENCE, _MOST_PREFERENCE = 0.55, -6, 10
"""The weight and the bounds of the log of how much likelier the network finds the listed character at a mask."""
_NUMERALS = frozenset("一二三四五六七八九十百千万两")
"""Many look alike, and one in the place of another is meant: 以一当千, 甘油二酯."""


def misses_of(context: Context, shelf: Shelf, equals: Sequence[str] = ()) -> Iterator[Miss]:
    """The characters of each string in `equals` may stand for one another."""
    for miss in context.expressions.misses:
        if miss.expression.shelf == shelf and is_han(typed := context.folded[miss.at]):
            is_equal = any(typed in group and miss.meant in group for group in ("唯惟", *equals))
            if not is_equal and miss.meant not in scripts().simplified_forms.get(typed, ""):
                yield miss


def weighed(context: Context, miss: Miss, *, prior: float = 0, may_be_unlike: bool = False) -> Iterator[Candidate]:
    """The miss as a candidate, unless it is plainly none. `prior` is added to its log-odds."""
    text, start, end = context.folded, miss.start, miss.end
    grade = likeness(text[miss.at], miss.meant)
    if not (grade or may_be_unlike) or (grade != "homophone" and text[miss.at] in _NUMERALS):
        return
    as_typed, as_one_word = (lexicon().fit(text, start, end, piece).likelihood for piece in (text[start:end], "\0"))
    is_short, cuts_a_word = end - start == 3, context.makes_word(start, end, text[start:end])
    if as_one_word <= as_typed or (cuts_a_word and is_short):
        return
    evidence = {
        "bias": 1,
        "word_gain": min(as_one_word - as_typed, _MOST_WORD_GAIN),
        "cuts_a_word": cuts_a_word,
        "listed": miss.expression.text in confusables().meant.get(text[start:end], ()),
        "unlike": not grade,
        "traditional": context.script == "traditional",
    }
    prior += sum(WEIGHTS[name] * value for name, value in evidence.items())
    prior -= COSTS.get(grade, 0) * (grade != USUAL_ERRORS.get(context.origin))
    if prior + _PREFERENCE * _MOST_PREFERENCE > 0:
        written = respell(context.text[start:end], miss.expression.text, context.script)
        found = context.candidate(start, end, written, evidence={"prior": prior}, weigh=_weigh)
        found.reason = "shape" if grade == "shape" else "sound" if grade else "context"
        found.picks_forms = context.script == "traditional"
        yield found


def _weigh(candidate: Candidate) -> float:
    preference = candidate.evidence["masked_new"] - candidate.evidence["masked_typed"]
    return candidate.evidence["prior"] + _PREFERENCE * min(max(preference, _LEAST_PREFERENCE), _MOST_PREFERENCE)
