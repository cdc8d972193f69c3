"""Variant words, such as 人材 for 人才. The standard is the mainland's, so traditional text is left."""

import re
from collections.abc import Iterator
from functools import cache

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.correction.lexicon import lexicon, read_list
from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule

_CLEAR_GAIN = 3.0
"""In the log-likelihood of the words nearby."""


def find(context: Context) -> Iterator[Candidate]:
    for found in _pattern().finditer(context.text):
        word = recommended()[found[0]]
        typed, mended = (lexicon().fit(context.folded, *found.span(), one).likelihood for one in (found[0], word))
        # As it is written, each character may belong to another word, as in 个人|材料.
        is_meant = context.is_one_word(found.start(), found[0]) or mended > typed + _CLEAR_GAIN
        if context.script == "simplified" and is_meant and context.is_one_word(found.start(), word):
            yield context.candidate(*found.span(), word)


@cache
def recommended() -> dict[str, str]:
    entries = (entry.partition(">") for line in read_list("variants.txt") for entry in line)
    return {variant: word for variant, _, word in entries}


@cache
def _pattern() -> re.Pattern[str]:
    return re.compile("|".join(sorted(recommended(), key=len, reverse=True)))


RULE = Rule(
    "consistency/variant",
    find,
    Message("variant of the standard form", "异形词，宜用推荐词形"),
    standard="GF 1001-2001",
    mends={"这部份人材很难得。": "这部分人才很难得。"},
    leaves=("请提交个人材料。", "這部份計畫很難。"),
)
