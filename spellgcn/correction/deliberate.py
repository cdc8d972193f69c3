"""Text that is written so on purpose: a form quoted as wrong, a title, a play on a saying, or a listed expression."""

import re
from collections import defaultdict
from collections.abc import Iterator
from math import inf

from spellgcn.confusion.confusables import confusables
from spellgcn.correction.context import Context
from spellgcn.correction.lexicon import EVERYDAY, lexicon
from spellgcn.correction.proposers.terms import likeness
from spellgcn.correction.result import Edit
from spellgcn.text.alignment import Change

VERY_SURE = 0.95
"""The confidence that an edit needs in a title, or in a listed expression. No guess changes a quotation."""
_NEAR = 40
_GUESSED = frozenset({"spelling", "particle", "missing", "extra", "order"})
_PAIRS = ("“”", "‘’", "「」", "『』", '""')
_OPENERS, _CLOSERS = map("".join, zip(*_PAIRS, strict=True))
_QUOTED = f"[{_OPENERS}][^{_OPENERS}{_CLOSERS}\n]{{1,16}}[{_CLOSERS}]"
_RUN = re.compile(f"{_QUOTED}(?:[、或和]?{_QUOTED})*")
_CALLED_WRONG_BEFORE = re.compile(
    r"(?:[误错][写读用打拼印输记译]?[成为作]|[写打拼印][成作]|[不别勿].?写[为做]?|[错别]字|笔误|(?:错误|误)的?写法)[了的是有如：:，]{0,3}$"
)
_CALLED_WRONG_AFTER = re.compile(
    f"(?:应该?当?[为是作]|(?:应该?当?)?[改写][为成作])[{_OPENERS}]|[是系属为]一?[个种]?(?:常见的?)?(?:错的|错误|错?别字|错字|笔误|误写)"
    "|(?:一词|二字)?写错|的写法"
)
_TITLE = re.compile("《[^《》\n]{1,60}》")


def outside_deliberate(context: Context, edits: list[Edit]) -> list[Edit]:
    """The edits that are sure enough for their place. The user's rules always fire."""
    if not edits:
        return edits
    mentioned = {at for start, end in _mentions(context.folded) for at in range(start, end)}
    needed: dict[int, float] = defaultdict(float)
    for title in _TITLE.finditer(context.text):
        needed |= dict.fromkeys(range(title.start() + 1, title.end()), VERY_SURE)
    needed |= dict.fromkeys(_plays(context), inf)
    listed = [
        (start, start + len(one.text), inf if one.shelf == "quotation" else VERY_SURE)
        for start, one in context.expressions.exact
        if one.level and len(one.text) > 3
    ]
    listed_at = {at: (start, end, least) for start, end, least in listed for at in range(start, end)}

    def stands(edit: Edit) -> bool:
        if edit.category not in _GUESSED:
            return edit.category == "rule" or not mentioned.issuperset((edit.start, max(edit.start, edit.end - 1)))
        changed = [at for at, *_ in Change(edit.start, edit.original, edit.replacement).substitutions]
        least = 0.0
        for at in changed or [edit.start]:
            start, end, bar = listed_at.get(at, (0, 0, 0.0))
            # A doubled character, or a gap, may stand at the edge of an expression.
            is_inside = edit.confidence < 1 and (changed or (start + 1 < edit.start and edit.end < end))
            least = max(least, needed[at], bar if is_inside else 0, inf if at in mentioned else 0)
        return edit.confidence >= least

    return list(filter(stands, edits))


def _mentions(text: str) -> Iterator[tuple[int, int]]:
    """Quoted forms that the sentence calls wrong, or sets beside a form that differs in one character."""
    for run in _RUN.finditer(text):
        before = text[max(run.start() - 10, 0) : run.start()]
        if _CALLED_WRONG_BEFORE.search(before) or _CALLED_WRONG_AFTER.match(text, run.end()):
            yield run.start() + 1, run.end() - 1
    quoted = list(re.finditer(_QUOTED, text))
    for index, one in enumerate(quoted):
        for other in quoted[index + 1 : index + 3]:
            is_pair = len(one[0]) == len(other[0]) and sum(map(str.__ne__, one[0], other[0])) == 1
            if is_pair and other.start() - one.end() < _NEAR:
                yield from ((found.start() + 1, found.end() - 1) for found in (one, other))


def _plays(context: Context) -> Iterator[int]:
    """The offsets of puns. One is a whole title or quotation (“骑乐无穷”), or names the topic (止咳…咳不容缓)."""
    text = context.folded
    for miss in context.expressions.misses:
        start, end, char = miss.start, miss.end, text[miss.at]
        if miss.expression.shelf not in ("idiom", "quotation") or confusables().is_always_wrong(text[start:end]):
            continue
        before, after = (
            text[max(start - _NEAR, 0) : start].rpartition("\n")[2],
            text[end : end + _NEAR].partition("\n")[0],
        )
        marks = before[-1:] + after[:1]
        is_quoted = marks == "《》" or (miss.expression.shelf == "idiom" and marks in _PAIRS)
        is_topic = char in f"{before} {after}".replace(text[start:end], "") and lexicon().level(char) <= EVERYDAY
        if (is_quoted or is_topic) and likeness(char, miss.meant) in ("homophone", "fuzzy"):
            yield miss.at
