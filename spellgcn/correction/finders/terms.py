"""Near-misses of the user's terms.

A model's ranker knows nothing of terms, so they have a scorer of their own. Its evidence means the same for any model.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import exp, log
from typing import Literal, NamedTuple

from spellgcn.correction.blanks import Blank
from spellgcn.correction.choice import LEAST_ALTERNATIVE, MOST_ALTERNATIVES
from spellgcn.correction.finders.scene import Scene
from spellgcn.correction.lexicon import FAMOUS
from spellgcn.correction.result import Alternative, Edit, Reason
from spellgcn.text.han import forms_in, in_script, is_han, scripts, simplified

SHORT_LIST = {"bias": -4.2, "length": -0.93, "word_gain": 0.3, "cuts_a_word": -1.46, "masked_typed": -0.64}
LONG_LIST = {"bias": -5.2, "word_gain": 0.17, "masked_typed": -0.88, "masked_term": 0.68}
"""The weights of the log-odds, from `eval.fit_terms`. A short list holds names that the network has never met.
A long one matches much text by chance, so there the network must also find that the term fits.
Each bias is raised by 0.4, so that what passes there at even odds passes the shipped threshold of 0.6."""
_SHORT, _LONG = 100, 20_000
"""Between these numbers of terms, the two sets of weights are blended."""
COSTS = {"two_characters": 3.0, "shape": 2.5, "fuzzy": 1.5}
"""Such matches come by chance more often than homophones of a longer term do."""
_IN_USE = 3.0
"""What it adds, with a short list, that the document has the term elsewhere and the match splits no word."""
_USUAL_ERRORS = {"ocr": "shape", "speech": "fuzzy"}
_LEAST_WORD_GAIN = -4.0
"""Text that cuts into words this much better than a term of two or three characters would is ordinary text."""
_MOST_MASKED_GAIN = 6.0
"""The masked evidence seldom adds more to a score. A match that needs more is not worth the check."""
_LOWEST = -10.0


class Miss(NamedTuple):
    start: int
    typed: str
    term: str
    """As the text's script writes it."""
    reason: Reason
    evidence: dict[str, float]
    is_converted: bool = False
    """The list has it in the other script, so some of its characters may have the wrong one of several forms."""

    @property
    def changes(self) -> list[int]:
        return [place for place, char in enumerate(self.term) if char != self.typed[place]]


def find(scene: Scene) -> Iterator[Edit]:
    """The likeliest first."""
    if not scene.glossary:
        return
    weights = _weights(scene)
    misses = [miss for miss in near_misses(scene) if _score(miss, weights) + _MOST_MASKED_GAIN > 0]
    add_masked_evidence(misses, scene, "masked_typed")
    # The second look can only lower a score.
    misses = _with_fitting_forms([miss for miss in misses if _score(miss, weights) > log(LEAST_ALTERNATIVE)], scene)
    add_masked_evidence(misses, scene, "masked_term")
    ranked = sorted(((_score(miss, weights), miss) for miss in misses), key=lambda pair: -pair[0])
    by_span: dict[tuple[int, int], dict[str, tuple[float, Reason]]] = {}
    for log_odds, miss in ranked:
        readings = by_span.setdefault((miss.start, miss.start + len(miss.term)), {})
        readings.setdefault(miss.term, (exp(min(log_odds, 30)), miss.reason))
    for (start, end), readings in by_span.items():
        total = 1 + sum(odds for odds, _ in readings.values())
        best, *others = (Alternative(term, round(odds / total, 4), why) for term, (odds, why) in readings.items())
        likely = tuple(other for other in others if other.confidence >= LEAST_ALTERNATIVE)[:MOST_ALTERNATIVES]
        yield Edit(start, end, scene.text[start:end], best.replacement, best.confidence, best.reason, likely, "term")


def _weights(scene: Scene) -> dict[str, float]:
    share = min(max(log(len(scene.glossary) / _SHORT) / log(_LONG / _SHORT), 0), 1)
    blended = {
        name: (1 - share) * SHORT_LIST.get(name, 0) + share * LONG_LIST.get(name, 0) for name in SHORT_LIST | LONG_LIST
    }
    blended["in_use"] = (1 - share) * _IN_USE
    return blended | {name: -cost for name, cost in COSTS.items() if name != _USUAL_ERRORS.get(scene.origin)}


def _score(miss: Miss, weights: Mapping[str, float]) -> float:
    return sum(weight * miss.evidence.get(name, 0) for name, weight in weights.items())


def near_misses(scene: Scene) -> Iterator[Miss]:
    """Each comes with the evidence that needs no network."""
    matches = [(start, term, simplified(term)) for start, term in scene.glossary.matches(scene.text)]
    # A term that is written in the other script is as good as listed.
    uses = (range(start, start + len(word)) for start, _, word in matches if scene.folded.startswith(word, start))
    right = {place for use in uses for place in use}
    for start, term, word in matches:
        end = start + len(word)
        typed = scene.folded[start:end]
        if typed == word or scene.lexicon.level(typed) >= (FAMOUS if len(word) > 2 else 1):
            continue
        changes = [place for place in range(len(word)) if typed[place] != word[place]]
        if any(start + place in scene.locked or start + place in right for place in changes):
            continue
        grades = [likeness(typed[place], word[place]) for place in changes]
        if all(grades) and (evidence := _evidence(scene, start, word)):
            evidence |= {grade: grades.count(grade) for grade in grades}
            if len(scene.glossary) < _LONG and not evidence["cuts_a_word"]:
                evidence["in_use"] = word in scene.whole.folded
            script = scripts().detect(scene.text, scripts().detect(term))
            is_converted = scripts().detect(term, script) != script
            listed, original = in_script(word, script) if is_converted else term, scene.text[start:end]
            written = "".join(listed[place] if place in changes else char for place, char in enumerate(original))
            yield Miss(start, original, written, "shape" if "shape" in grades else "sound", evidence, is_converted)


def add_masked_evidence(misses: list[Miss], scene: Scene, name: Literal["masked_typed", "masked_term"]) -> None:
    """The log-probability of each character that would change, in the text as it is or in the term."""

    def blanks(miss: Miss) -> Iterator[tuple[Blank, str]]:
        reading = miss.typed if name == "masked_typed" else miss.term
        return ((_blank_within(scene, miss.start, reading, at), reading[at]) for at in miss.changes)

    fillings = scene.fill([blank for miss in misses for blank, _ in blanks(miss)])
    for miss in misses:
        scores = [max(fillings[blank].score(char), _LOWEST) for blank, char in blanks(miss)]
        miss.evidence[name] = sum(scores) / len(scores)


def _evidence(scene: Scene, start: int, word: str) -> dict[str, float]:
    text, lexicon, end = scene.folded, scene.lexicon, start + len(word)
    as_typed, as_one_word = (lexicon.fit(text, start, end, piece).likelihood for piece in (text[start:end], "\0"))
    if len(word) <= 3 and as_one_word - as_typed < _LEAST_WORD_GAIN:
        return {}
    return {
        "bias": 1,
        "length": min(len(word), 6) - 3,
        "two_characters": len(word) == 2,
        "word_gain": min(as_one_word - as_typed, 30),
        "cuts_a_word": any(lexicon.word_around(text, start, end, text[start:end])),
    }


def _with_fitting_forms(misses: list[Miss], scene: Scene) -> list[Miss]:
    """Where the text's script has several forms of a character that would change, the network picks one."""
    blanks = {
        (number, at): _blank_within(scene, miss.start, miss.term, at)
        for number, miss in enumerate(misses)
        for at in miss.changes
        if miss.is_converted and len(forms_in(simplified(miss.term[at]), scene.script)) > 1
    }
    fillings, fitted = scene.fill(list(blanks.values())), list(misses)
    for (number, at), blank in blanks.items():
        term = fitted[number].term
        form = fillings[blank].written(simplified(term[at]), scene.script)
        fitted[number] = fitted[number]._replace(term=term[:at] + form + term[at + 1 :])
    return fitted


def _blank_within(scene: Scene, start: int, reading: str, at: int) -> Blank:
    """A blank at one character of `reading`, which takes the place of as much text at `start`."""
    before, _, after = Blank.at(scene.text, start, start + len(reading))
    return Blank(before + reading[:at], 1, reading[at + 1 :] + after)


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
