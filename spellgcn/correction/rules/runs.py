"""Where a run of numbers breaks. Lists may stand inside each other, start again, or count on across sections."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.correction.result import Message
from spellgcn.correction.rules.series import UNNUMBERED, Item, Style, one_form
from spellgcn.text.numerals import in_chinese

_LONGEST_JUMP = 3
"""A number that is farther off is likelier to belong to something else."""
_MOST_OPEN = 40
_FARTHEST = 3000
_BELOW_HEADINGS = 7
_LIST_STYLE = ("", "arabic", ".")
_IN_WORDS = ("是", "要", "，")
_SKIPS = Message("the numbering breaks: {expected} should follow {last}", "序号不连续：“{last}”之后应为“{expected}”")
_REPEATS = Message("{last} is used twice, and {expected} should follow it", "序号重复：“{last}”之后应为“{expected}”")
_OTHER_STYLE = Message("the items before this one are numbered as {expected}", "序号形式与前文不一致，应为“{expected}”")
_NO_FIRST = Message("the numbering should start at {expected}", "序号应从“{expected}”开始")


@dataclass(eq=False)
class _OpenRun:
    last: Item
    highest: int
    is_sure: bool
    """It began at 1, or has counted on. A page that quotes articles 5 and 9 of a law has no such run."""
    also: tuple[int, ...] = ()
    """What may follow a break, so that one slip makes one finding."""
    is_ended: bool = False
    """A list around it has moved on. It may still go on, as （三） does under 二、 in many official documents."""

    def takes(self, number: int) -> bool:
        return number in (self.last.number + 1, self.highest + 1, *self.also)

    def add(self, item: Item) -> None:
        expected, is_taken = self.last.number + 1, self.takes(item.number)
        jump = abs(item.number - expected)
        self.also = () if is_taken else (expected, expected + 1)
        self.is_sure = is_taken or (self.is_sure and jump <= _LONGEST_JUMP)
        self.highest = max(item.number, self.highest) if jump <= (1 if is_taken else 2) else item.number
        self.last, self.is_ended = item, False


def breaks(context: Context, found: Iterable[Item], *, may_restart: bool = True) -> Iterator[Candidate]:
    """A finding at each item that does not follow the last of its style."""
    every, walk = list(found), _Walk(context.text, may_restart)
    for item, following in zip(every, _following(every), strict=True):
        if message := walk.step(item, following):
            yield context.candidate(item.start, item.end, message=message)


class _Walk:
    def __init__(self, text: str, may_restart: bool) -> None:
        self._text, self._may_restart = text, may_restart
        self._runs: list[_OpenRun] = []
        """From the oldest."""
        self._seen: dict[str, int] = {}
        """Where each number last stood, as it is written, and with # before it as a heading."""

    def step(self, item: Item, following: int | None) -> Message | None:
        """What is wrong with the item. `following` is the number of the next one in its style."""
        if item.number == UNNUMBERED:
            for run in self._runs:
                run.is_ended |= (len(run.last.style.heading) or _BELOW_HEADINGS) > len(item.style.heading)
            return None
        own = [run for run in reversed(self._runs) if run.last.style == item.style]
        taker = next((run for run in own if run.takes(item.number)), None)
        if not own and (sibling := self._sibling(item)):
            is_alike = sibling.last.style[:3] == item.style[:3]
            message = None if is_alike else _OTHER_STYLE.format(expected=sibling.last.style.write(item.number))
            sibling.add(item._replace(style=sibling.last.style))
        elif not own or (item.number <= 1 and not self._repeats_first(own[0], item, following)):
            message = self._lacks_first(item, following)
            kept = (run for run in self._runs[-_MOST_OPEN:] if not (run.is_ended and run in own))
            self._runs = [*kept, _OpenRun(item, item.number, is_sure=item.number <= 1)]
        else:
            run = taker or own[0]
            message = None if taker else self._break(run, item)
            run.add(item)
            for inner in self._runs[self._runs.index(run) + 1 :]:
                inner.is_ended = True
        written = item.style.write(item.number)
        self._seen[written] = self._seen[item.style.heading[:1] + written] = item.start
        return message

    def _sibling(self, item: Item) -> _OpenRun | None:
        """The latest run, if the item goes on with it in another style, as 3. does after 一、 and 二、."""
        run = self._runs[-1] if self._runs else None
        if not run or item.number != run.last.number + 1 or item.number < 3 or not run.is_sure or run.is_ended:
            return None
        is_own_list = self._is_between(item.style.write(item.number - 1), run.last, item)
        is_plain = all(
            one.after not in ("", *_IN_WORDS) and not _is_quotable(one) for one in (item.style, run.last.style)
        )
        return run if is_plain and not is_own_list else None

    def _repeats_first(self, run: _OpenRun, item: Item, following: int | None) -> bool:
        """Else it starts a new list. Markdown may number every item 1, and 一是…一是… is a form of speech."""
        if not run.last.number == item.number == 1 or run.is_ended:
            return False
        is_heading = item.style.numerals == "chinese" and item.style.after not in _IN_WORDS
        return following == 3 or not self._may_restart or (is_heading and following != 1 and run is self._runs[-1])

    def _lacks_first(self, item: Item, following: int | None) -> Message | None:
        first, outer = item.style.write(1), self._runs[-1] if self._runs else None
        if item.number != 2 or not outer or not outer.is_sure:
            return None
        if item.style.before.endswith("."):
            is_likely = outer.last.style.write(outer.last.number).strip("第章.、") in _parents(item.style.before)
        else:
            is_likely = (following == 3 or item.style.numerals == "chinese") and not _is_quotable(item.style)
        if not is_likely or item.style.after in _IN_WORDS:
            return None
        is_there = first in self._seen or self._is_between(first, outer.last, item)
        return None if is_there else _NO_FIRST.format(expected=first)

    def _break(self, run: _OpenRun, item: Item) -> Message | None:
        """None if the missing number is there after all, inside a line or in a heading of another level."""
        style, last = item.style, run.last
        step, is_new_list = item.number - last.number, run.is_ended and item.number == 2
        is_plain_slip = step in (0, 2)
        if run.is_sure and style.numerals not in ("upper", "lower"):
            is_likely = abs(step - 1) <= _LONGEST_JUMP or is_new_list
        else:
            is_likely = is_plain_slip and not run.is_ended and not _is_quotable(style)
        missing = style.write(item.number - 1)
        if style.heading and style[:3] == _LIST_STYLE:  # The lists under such a heading have the same numbers.
            is_there = self._seen.get(f"#{missing}", -1) > last.start
        else:
            is_there = self._seen.get(missing, -1) > last.start or self._is_between(missing, last, item)
        if not is_likely or is_there:
            return None
        if is_new_list:
            return _NO_FIRST.format(expected=style.write(1))
        message = _SKIPS if step else _REPEATS
        return message.format(last=style.write(last.number), expected=style.write(last.number + 1))

    def _is_between(self, number: str, first: Item, second: Item) -> bool:
        text = one_form(self._text[max(first.end, second.start - _FARTHEST) : second.start])
        if number.endswith(_IN_WORDS):  # 其二是, 二则 and 第二点 go on with such a list too.
            return bool(re.search(f"{number.strip('第是要，')}[是要则来，、：点个]|其次|再次", text))
        is_often_cited = number[0] in "图表圖第"
        return not is_often_cited and bool(re.search(rf"(?<![A-Za-z\d.]){re.escape(number)}(?!\d)", text))


def _is_quotable(style: Style) -> bool:
    """Articles, sections such as 2.3 and references are often quoted alone."""
    is_bare = style[:3] == ("", "arabic", "")
    is_named = style.before.startswith(("第", "[", "附")) and style.after not in _IN_WORDS
    return is_bare or is_named or style.before.endswith(".")


def _parents(before: str) -> tuple[str, ...]:
    """How the section above 2.1 is numbered."""
    number = before.removesuffix(".")
    return (number, in_chinese(int(number))) if number.isdecimal() else (number,)


def _following(every: list[Item]) -> list[int | None]:
    numbers: list[int | None] = []
    latest: dict[Style, int] = {}
    for item in reversed(every):
        numbers.append(latest.get(item.style))
        latest[item.style] = item.number
    return numbers[::-1]
