"""One name or term that a document spells in two ways, such as 诺依曼 and 诺伊曼."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache

from spellgcn.confusion.sound import syllables
from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.correction.lexicon import EVERYDAY, FAMOUS, lexicon
from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.text.han import HAN, respell, simplified

_SIZE = 3
"""Two spellings differ in one of this many characters. Shorter names that sound alike are too often two people's."""
_PIECE = re.compile(f"(?=({HAN.pattern}{{{_SIZE}}}))")
_GRAMMAR = frozenset(
    "的地得了着是在有和与及或也就都不没这那他她它们我你个一二三四五六七八九十两把被对将从为以于之其等中上下已又"
)
"""These stand beside a name, and seldom in one."""
_KNOWN = 4
_LOG_ODDS = 1.0
"""About three in four: two people may have such names, and the commoner spelling may be the wrong one."""


def find(context: Context) -> Iterator[Candidate]:
    rivals = _rivals(context.document.text)
    for found in _PIECE.finditer(context.folded) if rivals else ():
        start, end = found.span(1)
        if (usual := rivals.get(found[1])) and _is_name(context.folded, start, usual):
            replacement = respell(context.text[start:end], usual, context.script)
            yield context.candidate(start, end, replacement, reason="sound", weigh=lambda _: _LOG_ODDS)


@lru_cache(maxsize=2)
def _rivals(document: str) -> dict[str, str]:
    """The commoner spelling of each piece that has one. It is kept, as a server asks about a document many times."""
    text = simplified(document)
    counts = Counter(piece for piece in _PIECE.findall(text) if _GRAMMAR.isdisjoint(piece))
    usual: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    for piece, count in counts.most_common():
        for key in _keys(piece) if count > 1 else ():
            usual[key].append(piece)
    found = {}
    for piece, count in counts.items():
        for other in (usual[key][0] for key in _keys(piece) if key in usual):
            if counts[other] > count and _is_name(text, text.find(other), piece, may_be_famous=True):
                found[piece] = other
    return found


def _keys(piece: str) -> list[tuple[str, str, str]]:
    return [(piece[:at], sound, piece[at + 1 :]) for at, char in enumerate(piece) for sound in syllables(char)[:1]]


def _is_name(text: str, start: int, other: str, *, may_be_famous: bool = False) -> bool:
    """Whether the piece at `start` is made of no well-known words. In those, a homophone makes another word.

    A word that only touches it may be part of a longer name, as 欧阳 is.
    """
    end = start + _SIZE
    for at in range(start, end):
        n_before, n_after = lexicon().word_around(text, at, at + 1, text[at])
        first, last = at - n_before, at + 1 + n_after
        is_whole, is_inside = first <= start and end <= last, start <= first and last <= end
        beside = [text[max(at - 1, 0) : at + 1], text[at : at + 2]] if text[at] != other[at - start] else []
        is_everyday = any(len(pair) == 2 and lexicon().level(pair) > FAMOUS for pair in [*beside, text[at:end][:2]])
        is_cut = not is_inside and (is_whole or lexicon().level(text[first:last]) >= EVERYDAY)
        if not may_be_famous and (is_everyday or is_cut):
            return False
        is_known = last - first > 1 and lexicon().level(text[first:last]) >= (FAMOUS if is_whole else _KNOWN)
        if is_known and (is_inside or text[at] != other[at - start]) and not (is_whole and may_be_famous):
            return False
    return True


RULE = Rule(
    "consistency/name",
    find,
    Message("the document spells it this way more often", "与文中更常用的写法不一致"),
    mends={"诺依曼来了。诺依曼说，诺伊曼走了。": "诺依曼来了。诺依曼说，诺依曼走了。"},
    leaves=("研究院的研究员回到研究院。", "高质量语料和高质量语音，用于高质量预训练。"),
)
