"""Levels in the wrong order. From the top they are 一、, （一）, 1. and （1）, and one may be left out."""

from collections.abc import Iterator

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.series import Item, Style, items

_RANKS = {("", "chinese", "、"): 1, ("（", "chinese", "）"): 2, ("", "arabic", "."): 3, ("", "arabic", "、"): 3}
_RANKS |= {("（", "arabic", "）"): 4, ("", "circled", ""): 5}
_UNDER = Message(
    "{inner} stands under {outer}, but the levels run 一、（一）1.（1）",
    "“{outer}”之下不应用“{inner}”，层次序数依次为“一、”“（一）”“1.”“（1）”",
)


def find(context: Context) -> Iterator[Candidate]:
    """A list is inside another if it stands between two neighbouring items of that one, or after its first."""
    path: list[tuple[Item, Item]] = []
    """The first and the last item of each open list, from the outermost."""
    for item in items(context):
        if not _rank(item.style):
            del path[0 if item.style.heading or item.style.before.startswith(("第", "附")) else len(path) :]
            continue
        depth = next((at for at, (_, last) in enumerate(path) if last.style == item.style), len(path))
        if depth < len(path) and item.number == path[depth][1].number + 1:
            first, last = path[depth]
            for inner, inner_last in path[depth + 1 : depth + 2]:
                if last.number > 1 and inner.number == 1 < inner_last.number:
                    yield from _if_higher(context, inner, last)
            if depth and item.number == 2 and path[depth - 1][1].number == 1:
                yield from _if_higher(context, first, path[depth - 1][1])
            path[depth:] = [(first, item)]
        else:
            path[depth:] = [(item, item)]


def _if_higher(context: Context, inner: Item, outer: Item) -> Iterator[Candidate]:
    if _rank(inner.style) < _rank(outer.style):
        message = _UNDER.format(inner=inner.style.write(1), outer=outer.style.write(outer.number))
        yield context.candidate(inner.start, inner.end, message=message)


def _rank(style: Style) -> int:
    return _RANKS.get(style[:3], 0)


RULE = Rule(
    "numbering/levels",
    find,
    Message("the levels of the numbering are in the wrong order", "层次序数的顺序不对"),
    standard="GB/T 9704",
    reads_document=True,
    mends={
        text: text
        for text in ("一、总则\n1. 目标\n（一）近期\n（二）远期\n2. 原则", "（1）准备\n1. 洗菜\n2. 切菜\n（2）烹饪")
    },
    leaves=(
        "一、总则\n（一）目标\n1. 近期\n（1）今年\n（2）明年\n2. 远期\n（二）原则\n二、任务",
        "一、总则\n1. 目标\n2. 原则\n二、任务\n3. 建设",
        "1. 摘要\n2. 说明\n一、总则\n二、任务",
    ),
)
