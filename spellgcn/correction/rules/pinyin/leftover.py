"""Pinyin that an input method left among the characters, as in 图书guan."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from spellgcn.confusion.sound import syllables
from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.correction.lexicon import LONGEST_WORD, lexicon, read_list
from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.text.han import HAN, is_han

_APART = r"A-Za-z0-9\u00c0-\u024f_.@/\\'’=+#&%$<>`\-"
_LETTERS = re.compile(rf"(?<![{_APART}])(?<![A-Za-z0-9] )[a-z]{{2,{6 * LONGEST_WORD}}}(?![{_APART}(])(?! [A-Za-z0-9])")
_LONGEST_SYLLABLE = 6
_AS_LETTERS = -6.0
_AS_ENGLISH = -2.5
"""What leaving the letters scores, against each character's log-probability at a mask."""
_WORD_BONUS = 0.7
"""For each level of a word that the characters make."""


def find(context: Context) -> Iterator[Candidate]:
    text = context.text
    for found in _LETTERS.finditer(text):
        start, end = found.span()
        # Writers who set English apart with spaces do so on both sides.
        if is_han(text[max(start - 1, 0) : start]) or is_han(text[end : end + 1]):
            yield from _readings(context, start, end)


def _readings(context: Context, start: int, end: int) -> Iterator[Candidate]:
    """Each run of characters that the letters may stand for."""
    letters, is_english = context.text[start:end], context.text[start:end] in _english()
    levels: dict[str, int] = {}
    for sounds in _splits(letters, LONGEST_WORD):
        if len(sounds) == 1 and not is_english:
            levels |= dict.fromkeys(_characters()[letters], 0)
        if len(sounds) == 1 or not is_english:
            for piece, level in _in_words(context, start, end, sounds):
                levels[piece] = max(levels.get(piece, 0), level)
    for piece, level in levels.items():
        prior = -_AS_ENGLISH if is_english else _WORD_BONUS * level - _AS_LETTERS * len(piece)
        yield Candidate(
            start, letters, piece, evidence={"prior": prior}, reason="sound", weigh=_weigh, picks_forms=True
        )


def _weigh(candidate: Candidate) -> float:
    return candidate.evidence["prior"] + candidate.evidence["masked_new"]


def _in_words(context: Context, start: int, end: int, sounds: tuple[str, ...]) -> Iterator[tuple[str, int]]:
    """Characters with those sounds that are a word, or make one with their neighbours, and that word's level."""
    text = context.folded
    for n_before in range(min(LONGEST_WORD - len(sounds), start) + 1):
        before = text[start - n_before : start]
        for word in (word for first in before[:1] or _characters()[sounds[0]] for word in _words().get(first, ())):
            piece, after = word[n_before : n_before + len(sounds)], word[n_before + len(sounds) :]
            is_placed = len(piece) == len(sounds) and word.startswith(before) and text.startswith(after, end)
            if is_placed and all(sound in syllables(char) for sound, char in zip(sounds, piece, strict=True)):
                yield piece, lexicon().level(word)


def _splits(letters: str, most: int) -> Iterator[tuple[str, ...]]:
    """Each way to read the letters as syllables. Within a word, no syllable starts with a vowel."""
    for size in range(2, min(_LONGEST_SYLLABLE, len(letters)) + 1) if most else ():
        head, rest = letters[:size], letters[size:]
        if head in _characters() and not rest.startswith(("a", "e", "o")):
            yield from ((head, *tail) for tail in (_splits(rest, most - 1) if rest else [()]))


@cache
def _characters() -> dict[str, str]:
    """Those of GB2312, by syllable."""
    codes = bytes(byte for row in range(0xB0, 0xF8) for cell in range(0xA1, 0xFF) for byte in (row, cell))
    found: dict[str, str] = {}
    for char in HAN.findall(codes.decode("gb18030")):
        for sound in syllables(char):
            found[sound] = found.get(sound, "") + char
    return found


@cache
def _words() -> dict[str, list[str]]:
    """By their first character."""
    found = defaultdict(list)
    for word in lexicon():
        if len(word) > 1:
            found[word[0]].append(word)
    return found


@cache
def _english() -> frozenset[str]:
    return frozenset(word for line in read_list("english.txt") for word in line)


RULE = Rule(
    "pinyin/leftover",
    find,
    Message("leftover pinyin", "残留拼音"),
    mends={"我想去图书guan借书。": "我想去图书馆借书。"},
    leaves=("用ping命令和long类型，再执行make命令。",),
)
