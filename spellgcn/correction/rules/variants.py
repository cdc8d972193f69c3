"""Variant words, such as 人材 for 人才. The standard is the mainland's, so traditional text is left."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.correction.lexicon import lexicon, read_list

_CLEAR_GAIN = 3.0
"""In the log-likelihood of the words nearby."""
_NEAR = 12
_LEFT_ALONE = re.compile(
    "《[^》]*~|~[^《]*》|(?:[写误][成作为]|不[写作用]|异形词)[^，。]{0,2}[“「]~|[“「]~[”」][是为]?(?:异形词|的写法|一词)"
)
"""A title, or a word that is only spoken of."""


class Variant(NamedTuple):
    recommended: str
    only: str = ""
    unless: str = "(?!)"
    """Patterns for the words around it, in which `~` is the variant."""


def variant_finder(name: str) -> Callable[[Context], Iterator[Candidate]]:
    """For the list of that name in `data`."""

    def find(context: Context) -> Iterator[Candidate]:
        for found in _pattern(name).finditer(context.text):
            variant = variants(name)[found[0]]
            if context.script == "simplified" and _is_meant(context, *found.span(), variant):
                yield context.candidate(*found.span(), variant.recommended)

    return find


def _is_meant(context: Context, start: int, end: int, variant: Variant) -> bool:
    text, word = context.text, variant.recommended
    near = f"{text[max(start - _NEAR, 0) : start]}~{text[end : end + _NEAR]}"
    if _LEFT_ALONE.search(near) or re.search(variant.unless, near):
        return False
    if variant.only:
        return bool(re.search(variant.only, near))
    typed, mended = (lexicon().fit(context.folded, start, end, one).likelihood for one in (text[start:end], word))
    # As it is written, each character may belong to another word, as in 个人|材料.
    is_word = context.is_one_word(start, context.folded[start:end]) or mended > typed + _CLEAR_GAIN
    n_before, n_after = lexicon().word_around(context.folded, start, end, text[start:end])
    longer = text[start - n_before : start], text[end : end + n_after]
    is_other_word = lexicon().level(text[start:end].join(longer)) and not lexicon().level(word.join(longer))  # 记叙文
    return is_word and not (any(longer) and is_other_word) and context.is_one_word(start, word)


@cache
def variants(name: str) -> dict[str, Variant]:
    found: dict[str, Variant] = {}
    for line in read_list(name):
        conditions = dict(entry.split("=", 1) for entry in line if ">" not in entry)
        pairs = (entry.split(">") for entry in line if ">" in entry)
        found |= {variant: Variant(word, **conditions) for variant, word in pairs}
    return found


@cache
def _pattern(name: str) -> re.Pattern[str]:
    return re.compile("|".join(sorted(variants(name), key=len, reverse=True)))
