"""A stray character of the other script, and the wrong one of several traditional forms, as in 皇後."""

import re
from collections.abc import Iterator
from functools import cache

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.correction.lexicon import read_list
from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.text.han import Script, in_script, scripts, simplified

_LONGEST_WORD = 4
_SENTENCE = re.compile(r"[^。！？\r\n]+")
_QUOTED = re.compile("[“「『《（(][^“「『《（(”」』》）)]*+[”」』》）)]")
_LEAST_FOR_A_SENTENCE = 3
_ALSO_TRADITIONAL = frozenset("庄厘坂")
_HONG_KONG = str.maketrans("裏", "裡")
"""Its form is as right as Taiwan's."""


def find(context: Context) -> Iterator[Candidate]:
    script, text = context.document.script, context.text
    strays = {at: _converted(text[at], script) for at in _strays(text, script)}
    if script == "traditional":
        converted = "".join(strays.get(at, char) for at, char in enumerate(text))
        for at, char in _listed_forms(converted, context).items():
            strays.pop(at, None)
            if char != text[at].translate(_HONG_KONG):
                yield context.candidate(at, at + 1, char)
    for at, char in strays.items():
        yield from (context.candidate(at, at + 1, one) for one in char + _usual_forms().get(text[at], ""))


def _converted(char: str, script: Script) -> str:
    return simplified(char) if script == "simplified" else in_script(char, script)


def _strays(text: str, script: Script) -> Iterator[int]:
    """A sentence or a quotation that is wholly in the other script is meant so."""
    other: Script = "traditional" if script == "simplified" else "simplified"
    foreign, own = scripts().foreign(script), scripts().foreign(other)
    for sentence in _SENTENCE.finditer(text):
        places = [at for at in range(*sentence.span()) if text[at] in foreign and text[at] not in _ALSO_TRADITIONAL]
        if places and (len(places) < _LEAST_FOR_A_SENTENCE or not own.isdisjoint(sentence[0])):
            quotations = (one for one in _QUOTED.finditer(text, *sentence.span()) if own.isdisjoint(one[0]))
            quoted = {at for one in quotations for at in range(*one.span())}
            yield from (at for at in places if at not in quoted)


def _listed_forms(text: str, context: Context) -> dict[int, str]:
    """The right form at each place where a listed word stands. Where two overlap, one that is rightly spelt wins."""
    table, found = _spellings(), {}
    for start in range(len(text) - 1):
        for size in range(2, min(_LONGEST_WORD, len(text) - start) + 1):
            for place, char, word in table.get(text[start : start + size], ()):
                at = start + place
                if char == context.text[at].translate(_HONG_KONG) or (
                    at not in found and context.is_one_word(start, word)
                ):
                    found[at] = char
    return found


@cache
def _spellings() -> dict[str, list[tuple[int, str, str]]]:
    """For a spelling: a place in it, the right form there, and the word in simplified script."""
    table: dict[str, list[tuple[int, str, str]]] = {}
    for forms, *words in read_list("conversions.txt"):
        for word in words:
            place = next(place for place, char in enumerate(word) if char in forms)
            for form in forms:
                spelling = word[:place] + form + word[place + 1 :]
                table.setdefault(spelling, []).append((place, word[place], simplified(word)))
    return table


@cache
def _usual_forms() -> dict[str, str]:
    """`forms_in` also has rare variants, which are no use as alternatives."""
    return {forms[0]: forms[1:] for forms, *_ in read_list("conversions.txt") if forms[0] in scripts().simplified_only}


RULE = Rule(
    "script/conversion",
    find,
    Message("simplified or traditional form", "繁简误用"),
    mends={"這位皇後的头發很長。": "這位皇后的頭髮很長。"},
    leaves=("这个字的繁体是“問”，他说得对。",),
)
