"""A 、 or a comma between titles or quotations that stand side by side."""

import re
from collections.abc import Iterator

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule

_BETWEEN = re.compile("(?<=》)(?:、(?=《)|，(?=《[^《》\n]{1,60}》(?:[、和及等《。]|，《)))|(?<=”)、(?=“)")
_SENTENCE = re.compile("(?:[^。；：，\n]|(?<=》)，(?=《))++")
_INTERRUPTED = re.compile("[》”][（(][^（()）]{1,60}[）)][、《“]|[）)]、[《“]")
"""A list that has notes between its items keeps every 、."""


def find(context: Context) -> Iterator[Candidate]:
    text = context.text
    for clause in _SENTENCE.finditer(text) if _BETWEEN.search(text) else ():
        marks = list(_BETWEEN.finditer(text, *clause.span()))
        if marks and context.script == "simplified" and not _INTERRUPTED.search(clause[0]):
            yield from (context.candidate(*mark.span(), "") for mark in marks)


RULE = Rule(
    "punctuation/title-comma",
    find,
    Message("titles or quotations side by side take no 、", "并列的书名号或引号之间通常不用顿号"),
    standard="GB/T 15834",
    mends={
        "最畅销的是《红楼梦》、《水浒传》和各种地方志。": "最畅销的是《红楼梦》《水浒传》和各种地方志。",
        "会上通过了《章程》，《办法》和《报告》。": "会上通过了《章程》《办法》和《报告》。",
        "墙上写着“团结”、“勤奋”两个词。": "墙上写着“团结”“勤奋”两个词。",
    },
    leaves=("他订了《人民日报》（海外版）、《光明日报》、《时代周刊》。", "最暢銷的是《紅樓夢》、《水滸傳》。"),
)
