"""Customary miswritings, such as 阀值 for 阈值, and words that are often confused, such as 登陆 and 登录."""

from collections.abc import Iterator

from spellgcn.confusion.confusables import confusables, listed_words
from spellgcn.correction.candidate import Candidate
from spellgcn.correction.lexicon import Lexicon
from spellgcn.correction.passage import Reading
from spellgcn.correction.proposers.characters import substitution
from spellgcn.correction.proposers.reach import Reach
from spellgcn.text.han import respell, simplified

WRONG_FORM_ALLOWANCE = 5.0
"""The encoder met the commonest miswritings in pretraining, and so doubts them less than it should."""


def propose(reading: Reading, reach: Reach, lexicon: Lexicon) -> Iterator[Candidate]:
    for start, word in listed_words(simplified(reading.text)):
        is_wrong, typed = confusables().is_always_wrong(word), reading.text[start : start + len(word)]
        for meant in confusables().meant.get(word, ()):
            candidate = substitution(reading, start, respell(typed, meant, reading.passage.script))
            changes = candidate.substitutions
            if reading.can_edit(candidate.start, candidate.end) and all(
                reading.can_write(at, new) for at, _, new in changes
            ):
                gain = sum(reading.gain(offset, new) for offset, _, new in changes)
                if gain + WRONG_FORM_ALLOWANCE * is_wrong > reach.customary:
                    candidate.evidence["listed_as_wrong" if is_wrong else "listed_as_confused"] = 1
                    yield candidate
