"""A place that is put in a province or prefecture where it has never been. Either name may be the wrong one."""

import re
from collections.abc import Container, Iterator

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.correction.lexicon import lexicon
from spellgcn.correction.places import places, stem
from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule

_RANK = re.compile("[市县区州旗盟]")
_LONGEST = 15
_GENERIC = re.compile(
    "(?:[东西南北中市新老古城郊矿港河江湖海山滨高][东西南北中市新老城郊矿港河江湖海山滨关口岸]?|解放|运河|新兴|新建|工农|中原|平安)区"
    "|(?:[和新富古]|南部|平原|资源|比如|公安)县|合作市"
)
"""Names that are also plain words: any city may have a 东城区, and 和县 is also "and the counties"."""
_BEFORE_THE_LIST = re.compile(
    "(?<![0-9])(?:1[0-8][0-9]|19[0-7])[0-9]年|民国|[明清]代|[明清]朝|抗战|解放[前初]|旧称|改称"
)
_NEAR = 100
_NOT_IN = Message("{place} is not in {parent}", "{place}不在{parent}")


def find(context: Context) -> Iterator[Candidate]:
    text, known = context.folded, places()
    for end in (rank.end() for rank in _RANK.finditer(text)):
        place = _ending_at(text, end, known.is_current)
        if not known.is_current.get(place) or place in known.provinces or _GENERIC.fullmatch(place):
            continue
        start = end - len(place)
        parent = _ending_at(text, start, known.provinces)
        if not parent and place not in known.prefectures:  # Two prefectures side by side are a list.
            parent = _ending_at(text, start, known.prefectures)
        first = start - len(parent)
        if not parent or stem(parent) in {stem(place), *known.parents[stem(place)]}:
            continue
        if _is_whole(text, first, end) and not _BEFORE_THE_LIST.search(text, max(first - _NEAR, 0), end + _NEAR):
            message = _NOT_IN.format(place=context.text[start:end], parent=context.text[first:start])
            yield context.candidate(first, end, message=message)


def _ending_at(text: str, end: int, names: Container[str]) -> str:
    return next((name for start in range(max(end - _LONGEST, 0), end - 1) if (name := text[start:end]) in names), "")


def _is_whole(text: str, start: int, end: int) -> bool:
    """Whether neither end is a part of another word, as in 黄山市场."""
    return not any(lexicon().word_around(text, start, end, text[start:end]))


RULE = Rule(
    "name/parent",
    find,
    Message("place in the wrong province or city", "地名的隶属关系有误"),
    mends={text: text for text in ("他来自江西省长沙市。", "他住在杭州市昆山市。", "他來自江西長沙市。")},
    leaves=(
        "他从江西省南昌市调到了湖南省长沙市。",
        "四川省重庆市",
        "江苏省昆山市",
        "长春市朝阳区",
        "南京市东城区的居民",
        "1950年，山东省徐州市",
    ),
)
