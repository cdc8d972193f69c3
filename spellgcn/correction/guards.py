"""Leave alone what the text gives no evidence about: names, pronouns, and a document's own terms."""

import re

from spellgcn.correction.lexicon import Lexicon
from spellgcn.correction.terms import Concordance
from spellgcn.text.han import HAN, PRONOUNS
from spellgcn.text.names import SURNAMES, TITLES, WORDLIKE_SURNAMES

_PRONOUN_CUES = {
    "她": re.compile("[她妈姐妹女姑姨奶婆妻嫂娘母]|太太"),
    "他": re.compile("(?<!其)他|[爸哥弟男叔伯爷父兄]|先生|儿子|丈夫|老公"),
    "它": re.compile("(?<!其)它"),
    "牠": re.compile("牠"),
}
_TITLE = re.compile("|".join(TITLES))
_INTRODUCTION = re.compile(f"(?:{'|'.join(TITLES)}|叫|署名|姓名[：:]?)$")
_SPEECH = re.compile("说|表示|认为|介绍|指出|告诉|报道")

# These are the lexicon's levels: the rounded log of a word's count in 60 million.
_FAMOUS = 5
_COMMON = 7
_EVERYDAY = 9
_FUNCTION_WORD = 11
_LEAST_USES = 3
_IDIOM_LENGTH = 4


class Guards:
    """Each method asks about writing `new` at `offset` of `text`. All text is in simplified script."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def swaps_pronoun_blindly(self, text: str, offset: int, new: str) -> bool:
        """Whether a pronoun changes, though the rest of `text` does not point to the new one alone."""
        if not {text[offset], new} <= PRONOUNS:
            return False
        rest = text[:offset] + " " + text[offset + 1 :]
        return not _PRONOUN_CUES[new].search(rest) or bool(_PRONOUN_CUES[text[offset]].search(rest))

    def respells_name(self, text: str, offset: int, new: str) -> bool:
        """A famous name may be mended, and so may a word that only follows a surname, such as a title."""
        if self._lexicon.evidence(text, offset, new)[2] == _IDIOM_LENGTH:
            return False
        fixed = text[:offset] + new + text[offset + 1 :]
        for start in range(max(offset - 2, 0), offset + 1):
            for end in (start + 3, start + 2):
                if offset < end <= len(text) and self._is_name(text, start, end, start == offset):
                    is_famous = self._lexicon.level(fixed[start:end]) >= _FAMOUS
                    is_title = _TITLE.match(fixed, start + 1) or _TITLE.match(fixed, offset)
                    runs_on = offset == end - 1 and self._lexicon.level(fixed[offset : offset + 2]) >= _COMMON
                    is_word = self._lexicon.level(fixed[start : start + 2]) >= _COMMON
                    return not (is_famous or is_title or is_word or (runs_on and not _follows_name(text, end)))
        return False

    def respells_term(self, text: str, offset: int, new: str, document: Concordance) -> bool:
        """Whether `document` writes a term this way in several sentences, and never the other way.

        A habitual typo looks the same, so the shorter the term, the rarer the word must be that the edit would make.
        """
        _, word_level, word_length = self._lexicon.evidence(text, offset, new)
        if self._lexicon.level(text[offset]) >= _FUNCTION_WORD or word_length == _IDIOM_LENGTH:
            return False
        for length, ceiling in ((4, _FUNCTION_WORD), (3, _EVERYDAY), (2, _COMMON)):
            for start in range(max(offset - length + 1, 0), min(offset, len(text) - length) + 1):
                term = text[start : start + length]
                fixed = term[: offset - start] + new + term[offset - start + 1 :]
                if word_level >= ceiling or HAN.sub("", term) or (length == 2 and not self._is_coined(term)):
                    continue
                if document.count_settings(term, _LEAST_USES) == _LEAST_USES and not document.count_settings(fixed, 1):
                    return True
        return False

    def _is_coined(self, pair: str) -> bool:
        """Two characters that are neither a known word, nor a character beside a function word."""
        return not self._lexicon.level(pair) and max(map(self._lexicon.level, pair)) < _FUNCTION_WORD

    def _is_name(self, text: str, start: int, end: int, needs_title: bool) -> bool:
        surname, given = text[start], text[start + 1 : end]
        if surname not in SURNAMES | WORDLIKE_SURNAMES or HAN.sub("", given):
            return False
        is_introduced = bool(_INTRODUCTION.search(text, max(start - 4, 0), start))
        has_title = bool(_TITLE.match(text, end))
        if not is_introduced and start and self._lexicon.level(text[start - 1 : start + 1]):
            return False
        if self._lexicon.level(text[start : start + 2]) >= (_EVERYDAY if is_introduced or has_title else _COMMON):
            return False
        if needs_title or surname not in SURNAMES:
            return has_title or (is_introduced and (_follows_name(text, end) or not HAN.match(text, end)))
        return True


def _follows_name(text: str, end: int) -> bool:
    return bool(_TITLE.match(text, end) or _SPEECH.match(text, end))
