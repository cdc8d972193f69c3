"""A document's own terms, such as a brand that puns on a word, and the words of its subject."""

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.concordance import Concordance
from spellgcn.correction.lexicon import COMMON, FUNCTION_WORD, Lexicon
from spellgcn.text.han import HAN, simplified

LEAST_USES = 3
_MANY_USES = 500
_CEILINGS = {4: COMMON + 1, 3: COMMON + 1, 2: COMMON}
"""By a term's length: an edit that makes a word this common mends a habit, and respells no term."""


def of(candidate: Candidate, text: str, document: Concordance, lexicon: Lexicon) -> dict[str, float]:
    if _is_own_term(candidate, text, document, lexicon):
        return {"own_term": 1}
    return {"own_word": 1} if _is_own_word(candidate, text, document, lexicon) else {}


def _is_own_word(candidate: Candidate, text: str, document: Concordance, lexicon: Lexicon) -> bool:
    """Whether the edit respells a real word that `document` uses more than the new one, as 事件 in a manual."""
    if not candidate.substitutions or "listed_as_wrong" in candidate.evidence:
        return False
    first, last = candidate.start, candidate.end
    n_before, n_after = lexicon.word_around(text, first, last, text[first:last])
    before, after = text[first - n_before : first], text[last : last + n_after]
    typed, fixed = before + text[first:last] + after, before + simplified(candidate.replacement) + after
    if len(typed) < 2 or not lexicon.level(typed):
        return False
    n_uses = document.count_settings(typed, _MANY_USES)
    return n_uses >= LEAST_USES and document.count_settings(fixed, _MANY_USES) < n_uses


def _is_own_term(candidate: Candidate, text: str, document: Concordance, lexicon: Lexicon) -> bool:
    """Whether `document` writes a term this way in several sentences, and never the other way.

    A habitual typo is repeated too. But it stands among function words, or hides a common word or a long one.
    """
    first, last, new = candidate.start, candidate.end, simplified(candidate.replacement)
    made = lexicon.fit(text, first, last, new)
    for length, ceiling in _CEILINGS.items() if made.length <= 2 else ():
        for start in range(
            max(last - length + (first == last), 0), min(first - (first == last), len(text) - length) + 1
        ):
            term = text[start : start + length]
            fixed = term[: first - start] + new + term[last - start :]
            if made.level >= ceiling or len(fixed) < 2 or not _may_be_coined(term, lexicon):
                continue
            # What is left of a term without its first or last character stands wherever the term does.
            if document.count_settings(term, LEAST_USES) == LEAST_USES and (
                fixed in term or not document.count_settings(fixed, 1)
            ):
                return True
    return False


def _may_be_coined(term: str, lexicon: Lexicon) -> bool:
    """It has no function word, and two characters of it are not already a word."""
    if HAN.sub("", term) or (len(term) == 2 and lexicon.level(term)):
        return False
    return not any(
        lexicon.level(char) >= FUNCTION_WORD and not any(lexicon.level(term[at : at + 2]) for at in pairs)
        for place, char in enumerate(term)
        for pairs in [range(max(place - 1, 0), min(place + 1, len(term) - 1))]
    )
