"""Cut English and Chinese text into words, and into the pieces that can join them as nodes."""

import re
import unicodedata
from itertools import pairwise

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from spellgcn.text.han import HAN, scripts
from spellgcn.text.words import segment

CHINESE_STOP_WORDS = frozenset("的地得了着过是在和与及或而也都就又还把被对从向于为以之其这那个我你他她它吗呢吧啊") | {
    *("我们", "你们", "他们", "这个", "那个", "这些", "那些", "一个", "因为", "所以", "但是", "而且", "如果", "以及"),
}
STOP_WORDS = ENGLISH_STOP_WORDS | CHINESE_STOP_WORDS | {"'s", "'re", "'ve", "'d", "'ll", "'m", "n't"}

_LETTER = rf"(?:(?!{HAN.pattern})[^\W_])"
_TOKEN = re.compile(rf"{HAN.pattern}+|n't\b|(?<=\w)'(?:s|re|ve|d|ll|m)\b|(?:(?!n't\b){_LETTER})+|[!?]")
_STEM_LENGTH = 5
OPENING = 40
"""Stems and pairs come from this many first words. That stresses a title, and later ones only add noise."""


def normalise(text: str) -> str:
    """Fold width, letter case and script."""
    return unicodedata.normalize("NFKC", text).lower().replace("’", "'").translate(scripts().to_simplified)


def words(text: str) -> list[str]:
    """Words, numbers, English endings such as n't, and the marks ! and ?. Other punctuation is dropped."""
    found: list[str] = []
    for token in _TOKEN.findall(normalise(text)):
        found += [word for word, _ in segment(token)] if HAN.match(token) else [token]
    return found


def pieces(text: str, document: list[str]) -> list[str]:
    """More terms for `text`, whose words are `document`. Each holds a space, so none is taken for a word.

    Chinese gives its characters and their pairs, marks and ends included. Other text gives stems and pairs of words.
    """
    if is_chinese(document):
        chars = f"^{' '.join(normalise(text).split())}$"
        return [f" {piece}" for piece in (*chars[1:-1], *map("".join, pairwise(chars)))]
    opening = document[:OPENING]
    stems = [f"{word[:_STEM_LENGTH]} " for word in opening if len(word) >= _STEM_LENGTH]
    return [*stems, *map(" ".join, pairwise(opening))]


def is_word_pair(term: str) -> bool:
    return " " in term[1:-1]


def is_chinese(document: list[str]) -> bool:
    """Whether over a fifth of the words are."""
    return 5 * sum(HAN.match(word) is not None for word in document) > len(document)
