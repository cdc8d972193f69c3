"""Near-misses of the names of places, countries, universities and state organs."""

from collections.abc import Iterator

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.correction.expressions import Miss
from spellgcn.correction.lexicon import lexicon
from spellgcn.correction.places import places, stem
from spellgcn.correction.proposers.expressions import misses_of, weighed
from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule

_RANKS = ("部厅局处所署", "省市区县州旗盟镇乡")
_SCHOOLS = ("大学", "学院")
_NEAR = 100
_LONG = 7
"""A name of this length is known by its other characters, even where the wrong one is nothing like the right."""


def find(context: Context) -> Iterator[Candidate]:
    """Traditional text is left, as Taiwan and Hong Kong have their own names for many countries and bodies."""
    for miss in misses_of(context, "name", _RANKS) if context.script == "simplified" else ():
        name = miss.expression.text
        if name in places().is_current and miss.at - miss.start >= len(stem(name)) and len(name) < _LONG:
            continue  # With no 市 or 县, the text names the place and goes on: 张家口是.
        if not _may_be_unlisted(context.folded, miss):
            yield from weighed(context, miss, may_be_unlike=len(name) >= _LONG and not name.endswith(_SCHOOLS))


def _may_be_unlisted(text: str, miss: Miss) -> bool:
    """Countless foreign and old counties and schools are one character from a listed one.

    So a county's short name needs its province or city nearby, and a school that is named for another word is left.
    """
    name, known = miss.expression.text, places()
    if name.endswith(_SCHOOLS):
        return lexicon().level(text[miss.start : miss.end - 2]) > 0
    if len(name) > 3 or name not in known.is_current or name in known.prefectures or name in known.provinces:
        return False
    near = text[max(miss.start - _NEAR, 0) : miss.end + _NEAR]
    return not any(parent in near for parent in known.parents[stem(name)])


RULE = Rule(
    "spelling/name",
    find,
    Message("miswritten name", "名称有误"),
    mends={
        "他是毫州市人。": "他是亳州市人。",
        "他住在山东省加祥县。": "他住在山东省嘉祥县。",
        "浙江绍光的黄酒。": "浙江绍兴的黄酒。",
        "他在中国人民解放队服役。": "他在中国人民解放军服役。",
    },
    leaves=(
        "省文化和旅游厅发了通知。",
        "他在義大利留學。",
        "他生在襄樊市。",
        "他去过索罗门群岛。",
        "他住在仁川市富平区。",
        "他在河内大学教书。",
    ),
)
