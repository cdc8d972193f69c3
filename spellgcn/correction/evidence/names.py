"""Nothing in a sentence tells how a person's name should be written."""

import re

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.lexicon import COMMON, EVERYDAY, FAMOUS, LONGEST_WORD, Lexicon
from spellgcn.text.han import HAN, simplified
from spellgcn.text.names import SURNAMES, TITLES, WORDLIKE_SURNAMES

_TITLE = re.compile("|".join(TITLES))
_INTRODUCTION = re.compile(f"(?:{'|'.join(TITLES)}|叫|署名|姓名[：:]?)$")
_SPEECH = re.compile("说|表示|认为|介绍|指出|告诉|报道")
_COUNTED = re.compile(r"[这那哪每某各本上下半几两一二三四五六七八九十\d][张周段方叶任]$")
"""A surname that is also a measure word, after a number or a demonstrative, as in 这张 and 下周."""


def of(candidate: Candidate, text: str, lexicon: Lexicon) -> dict[str, float]:
    """`text` is in simplified script. A famous name may be mended, and so may a word that only follows a surname."""
    first, new = candidate.start, simplified(candidate.replacement)
    if lexicon.fit(text, first, candidate.end, new).length == LONGEST_WORD:
        return {}
    fixed = text[:first] + new + text[candidate.end :]
    for start in range(max(first - 2, 0), first + bool(candidate.original)):
        for end in (start + 3, start + 2):
            if first < end <= len(text) and _is_name(text, start, end, start == first, lexicon):
                is_famous = lexicon.level(fixed[start:end]) >= FAMOUS
                is_title = _TITLE.match(fixed, start + 1) or _TITLE.match(fixed, first)
                runs_on = first == end - 1 and lexicon.level(fixed[first : first + 2]) >= COMMON
                is_word = lexicon.level(fixed[start : start + 2]) >= COMMON
                if is_famous or is_title or is_word or (runs_on and not _follows_name(text, end)):
                    return {}
                return {"in_name": 1, "in_announced_name": _is_introduced(text, start) or _follows_name(text, end)}
    return {}


def _is_name(text: str, start: int, end: int, needs_title: bool, lexicon: Lexicon) -> bool:
    surname, given = text[start], text[start + 1 : end]
    if (surname not in SURNAMES and surname not in WORDLIKE_SURNAMES) or HAN.sub("", given):
        return False
    is_introduced, has_title = _is_introduced(text, start), bool(_TITLE.match(text, end))
    with_previous = text[max(start - 1, 0) : start + 1]
    if start and not is_introduced and (lexicon.level(with_previous) or _COUNTED.match(with_previous)):
        return False
    if lexicon.level(text[start : start + 2]) >= (EVERYDAY if is_introduced or has_title else COMMON):
        return False
    if needs_title or surname not in SURNAMES:
        return has_title or (is_introduced and (_follows_name(text, end) or not HAN.match(text, end)))
    return True


def _is_introduced(text: str, start: int) -> bool:
    return bool(_INTRODUCTION.search(text, max(start - 4, 0), start))


def _follows_name(text: str, end: int) -> bool:
    return bool(_TITLE.match(text, end) or _SPEECH.match(text, end))
