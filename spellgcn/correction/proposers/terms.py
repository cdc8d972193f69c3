"""Near-misses of listed words, such as the user's terms. Their evidence means the same for any model."""

from collections.abc import Iterator, Mapping
from functools import lru_cache, partial

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.correction.glossary import Glossary
from spellgcn.correction.lexicon import FAMOUS, lexicon
from spellgcn.text.han import in_script, is_han, scripts, simplified

COSTS = {"two_characters": 3.0, "shape": 2.5, "fuzzy": 1.5}
"""Such matches come by chance more often than homophones of a longer term do."""
USUAL_ERRORS = {"ocr": "shape", "speech": "fuzzy"}
_LEAST_WORD_GAIN = -4.0
"""Text that cuts into words this much better than a term of two or three characters would is ordinary text."""
_MOST_MASKED_GAIN = 6.0
"""The masked evidence seldom adds more to a score. A match that needs more is not worth the check."""


def near_misses(context: Context, glossary: Glossary, weights: Mapping[str, float]) -> Iterator[Candidate]:
    """`weights` give the log-odds from the evidence. `COSTS` are added to them."""
    costs = {name: -cost for name, cost in COSTS.items() if name != USUAL_ERRORS.get(context.origin)}
    weigh = partial(_weigh, {**costs, **weights})
    matches = [(start, term, simplified(term)) for start, term in glossary.matches(context.text)]
    # A term that is written in the other script is as good as listed.
    uses = (range(start, start + len(word)) for start, _, word in matches if context.folded.startswith(word, start))
    right = {place for use in uses for place in use}
    for start, term, word in matches:
        end = start + len(word)
        typed = context.folded[start:end]
        if typed == word or lexicon().level(typed) >= (FAMOUS if len(word) > 2 else 1):
            continue
        changes = [place for place in range(len(word)) if typed[place] != word[place]]
        if any(start + place in context.locked or start + place in right for place in changes):
            continue
        grades = [likeness(typed[place], word[place]) for place in changes]
        if all(grades) and (evidence := _evidence(context, start, word)):
            evidence |= {grade: grades.count(grade) for grade in grades}
            if weights.get("in_use") and not evidence["cuts_a_word"]:
                evidence["in_use"] = word in context.document.folded
            script = scripts().detect(context.text, scripts().detect(term))
            is_converted = scripts().detect(term, script) != script
            listed, original = in_script(word, script) if is_converted else term, context.text[start:end]
            written = "".join(listed[place] if place in changes else char for place, char in enumerate(original))
            miss = Candidate(start, original, written, evidence=evidence, weigh=weigh, picks_forms=is_converted)
            miss.reason = "shape" if "shape" in grades else "sound"
            if weigh(miss) + _MOST_MASKED_GAIN > 0:
                yield miss


def _weigh(weights: Mapping[str, float], candidate: Candidate) -> float:
    return sum(weight * candidate.evidence.get(name, 0) for name, weight in weights.items())


def _evidence(context: Context, start: int, word: str) -> dict[str, float]:
    text, end = context.folded, start + len(word)
    as_typed, as_one_word = (lexicon().fit(text, start, end, piece).likelihood for piece in (text[start:end], "\0"))
    if len(word) <= 3 and as_one_word - as_typed < _LEAST_WORD_GAIN:
        return {}
    return {
        "bias": 1,
        "length": min(len(word), 6) - 3,
        "two_characters": len(word) == 2,
        "word_gain": min(as_one_word - as_typed, 30),
        "cuts_a_word": context.makes_word(start, end, text[start:end]),
    }


@lru_cache(1 << 16)
def likeness(typed: str, meant: str) -> str:
    """How two characters are alike, or nothing. A model's graphs would not do, as they stop at its vocabulary."""
    from spellgcn.confusion.shape import shape_graph
    from spellgcn.confusion.sound import fuzzy_syllables, syllables

    if not (is_han(typed) and is_han(meant)):
        return ""
    if set(syllables(typed)) & set(syllables(meant)):
        return "homophone"
    for relation in shape_graph().relations:
        if meant in relation.neighbours.get(typed, "") or typed in relation.neighbours.get(meant, ""):
            return "shape"
    return "fuzzy" if any(fuzzy_syllables(one) & set(syllables(meant)) for one in syllables(typed)) else ""
