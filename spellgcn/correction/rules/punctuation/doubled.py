"""Two marks where one was meant."""

import re
from collections.abc import Iterator

from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.prose import CLOSERS, FULL_WIDTH, LEFT, RIGHT, in_prose

_DOUBLED = re.compile(
    rf"(?<=[\w%)\ufffc{CLOSERS}])(?!(?<=[!-~]);|(?<={LEFT})。。。)"
    r"(?:[，。、；：,;]{2,}+|[？！][，。、；]|[，、；][？！])"
)
_PILED = re.compile("！{4,}+|？{4,}+")
"""Three is the most."""


def _faults(text: str) -> Iterator[tuple[int, int, str]]:
    """Where a pause follows a stop, either may be meant, and the finding has no fix."""
    yield from ((*found.span(), found[0][:3]) for found in _PILED.finditer(text))
    for found in _DOUBLED.finditer(text):
        if not found[0].isascii() or (found[0] == ",," and re.match(RIGHT, text[found.end() : found.end() + 1])):
            first, *others = distinct = list(dict.fromkeys(found[0].translate(FULL_WIDTH)))
            is_clear = not others or distinct[-1] in "。？！"
            yield *found.span(), (first if first in "？！" else distinct[-1]) if is_clear else found[0]


RULE = Rule(
    "punctuation/doubled",
    lambda context: in_prose(context, _faults(context.text)),
    Message("doubled punctuation", "标点重复"),
    standard="GB/T 15834",
    mends={
        "太好了！！！！！": "太好了！！！",
        "请抓好落实。。大家，，好，。": "请抓好落实。大家，好。",
        "他走了。，我也走。": "他走了。，我也走。",
    },
    leaves=("真的吗？！他又说。。。",),
)
