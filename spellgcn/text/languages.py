"""Tell Japanese and Korean from Chinese. They share its characters, which a Chinese corrector would respell.

Each clause is weighed alone. One that shows nothing, such as a heading in kanji, follows its sentence, and a sentence
that shows nothing follows its document.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple, Protocol, TypeVar

from spellgcn.text.han import HAN

Span = tuple[int, int]

_HIRAGANA = "\u3041-\u3096"
_KATAKANA = "\u30a1-\u30fa\uff66-\uff9d"
_HANGUL = "\uac00-\ud7a3"
_SYLLABLE = re.compile(f"[{_HIRAGANA}{_KATAKANA}{_HANGUL}]")
_GRAMMAR = re.compile(f"[{_HIRAGANA}]{{2,}}|(?![のくへし])[{_HIRAGANA}]|[{_HANGUL}]+")
"""Endings and particles. Chinese writers use の for 的, and a scanner can read a stroke as く, へ or し."""
_HINT = re.compile(f"(?<![{_HIRAGANA}])[のくへし](?![{_HIRAGANA}])|[{_KATAKANA}][{_KATAKANA}ー]+")
"""One katakana alone is no hint: ロ, カ and エ are misread for 口, 力 and 工."""
_CHINESE_WORDS = frozenset("很這們哪呢嗎吧啊沒說麼么个从于裡")
"""Japan's and Korea's character sets hold some of these, but their prose hardly does."""
_COMMON_WORDS = frozenset("的是了我他在有不也就都和那把被要到")
_VARIANTS = frozenset("査説啓鈎菓産録閲絶税悦鋭脱戸")
"""Japanese forms that Chinese text also has, from a scanner or a converter."""
_SENTENCE = re.compile(r"[^。！？!?\n\r\u2028]+[。！？!?]*")
_CLAUSE = re.compile(r"[^\s，、；：,;:“”‘’「」『』《》〈〉（）()【】\[\]\"|/\ufffc]+")
_CLEAR = 2
"""The weight of one clear sign. A hint or a common word weighs 1."""


class _Change(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


_C = TypeVar("_C", bound=_Change)


class _Sentence(NamedTuple):
    span: Span
    lean: int
    """1 for Japanese or Korean, -1 for Chinese, and 0 if it does not tell."""
    foreign_clauses: list[Span]


def is_foreign(document: str) -> bool:
    """Whether over a third of what shows its language is Japanese or Korean, as in a bilingual document."""
    sentences = list(_sentences(document)) if _any_sign().search(document) else []
    foreign, chinese = (sum(end - start for (start, end), lean, _ in sentences if lean == side) for side in (1, -1))
    return 2 * foreign > chinese


def foreign_spans(text: str, in_foreign_document: bool) -> list[Span]:
    """The Japanese and Korean parts of `text`, in order. Pass `is_foreign` of its document, which may be `text`."""
    if not in_foreign_document and not _any_sign().search(text):
        return []
    return [
        span
        for whole, lean, clauses in _sentences(text)
        for span in ([whole] if lean > 0 or (lean == 0 and in_foreign_document) else clauses)
    ]


def outside(spans: Sequence[Span], changes: Iterable[_C]) -> tuple[_C, ...]:
    """The changes that touch none of `spans`, which are in order. An insertion at a span's edge touches it."""

    def touches(change: _C) -> bool:
        margin = change.start == change.end
        index = bisect_right(spans, change.start - margin, key=lambda span: span[1])
        return index < len(spans) and spans[index][0] < change.end + margin

    return tuple(change for change in changes if not touches(change))


def _sentences(text: str) -> Iterator[_Sentence]:
    for sentence in _SENTENCE.finditer(text):
        foreign_clauses, chinese, has_grammar = [], 0, False
        for clause in _CLAUSE.finditer(text, *sentence.span()):
            balance = _balance(clause[0])
            if balance > 0:
                foreign_clauses.append(clause.span())
                has_grammar |= balance >= _CLEAR
            chinese += max(-balance, 0)
        # Japanese and Korean can't make a whole sentence of Han characters.
        if not _SYLLABLE.search(sentence[0]) and HAN.search(sentence[0]):
            chinese += ("，" in sentence[0]) + (sentence[0][-1] in "。！？")
        is_chinese = chinese >= _CLEAR or (chinese and foreign_clauses and not has_grammar)
        yield _Sentence(sentence.span(), -1 if is_chinese else 1 if foreign_clauses else 0, foreign_clauses)


def _balance(clause: str) -> int:
    """The signs of Japanese and Korean, less those of Chinese."""
    han, n_syllables = HAN.findall(clause), len(_SYLLABLE.findall(clause))
    chinese = sum(map(_chinese_weight, han))
    kanji = _CLEAR * sum(char in _japanese_forms() for char in han)
    if not n_syllables:
        return -chinese or kanji  # Traditional text holds a Japanese form now and then.
    foreign = kanji + _CLEAR * len(_GRAMMAR.findall(clause)) + len(_HINT.findall(clause))
    return max(foreign - chinese, _CLEAR) if n_syllables > len(han) + chinese and n_syllables > 1 else foreign - chinese


@cache
def _chinese_weight(char: str) -> int:
    if char in _CHINESE_WORDS or not (char.encode("cp932", "ignore") or char.encode("cp949", "ignore")):
        return _CLEAR
    return int(char in _COMMON_WORDS)


@cache
def _japanese_forms() -> frozenset[str]:
    """Japan's common kanji (JIS level 1) that neither Chinese script has, such as 気 and 売."""
    codes = bytes(byte for row in range(0xB0, 0xCF) for cell in range(0xA1, 0xFF) for byte in (row, cell))
    unshared = (char for char in codes.decode("euc_jp") if not char.encode("gb2312", "ignore"))
    return frozenset(char for char in unshared if not char.encode("cp950", "ignore")) - _VARIANTS


@cache
def _any_sign() -> re.Pattern[str]:
    return re.compile(f"{_SYLLABLE.pattern}|[{''.join(sorted(_japanese_forms()))}]")
