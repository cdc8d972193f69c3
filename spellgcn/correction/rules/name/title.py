"""A title that the state organ does not have, and a wrong full name of an autonomous region."""

import re
from collections.abc import Iterator

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.correction.lexicon import COMMON, lexicon
from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.text.han import in_script

_STANDING_COMMITTEE = "(?:人大|人民代表大会)(?:常委会|常务委员会)"
_LOCAL = "[省市县区州旗]"
_TITLES = [
    (f"全国{_STANDING_COMMITTEE}", "主任|主席", "委员长"),
    (f"{_LOCAL}{_STANDING_COMMITTEE}", "主席|委员长", "主任"),
    (f"(?:全国|{_LOCAL})政协", "委员长", "主席"),
    ("全国政协", "主任", "主席"),
    ("检察院", "院长", "检察长"),
    ("人民法院", "检察长", "院长"),
    ("国务院", "主席", "总理"),
    ("中央军委", "主任", "主席"),
    ("(?:内蒙古|壮族|西藏|回族|维吾尔)自治区(?:人民)?(?:政府)?", "省长|区长", "主席"),
]
"""An organ, titles that it does not have, and that of its head."""
_OTHER_POSTS = ("团", "台", "会议", "科员", "助理", "秘书", "法医")
_REGIONS = {
    "新疆维吾尔族自治区": "新疆维吾尔自治区",
    "新疆维族自治区": "新疆维吾尔自治区",
    "西藏藏族自治区": "西藏自治区",
    "内蒙古蒙古族自治区": "内蒙古自治区",
}
_TITLE = re.compile("|".join(f"{organ}原?(?:常务)?副?({wrong})" for organ, wrong, _ in _TITLES))
_REGION = re.compile("|".join(_REGIONS))
_HEAD = Message("the head of this organ is a {title}", "该机构的负责人称“{title}”")
_FULL_NAME = Message("the region's name is {name}", "规范名称是“{name}”")


def find(context: Context) -> Iterator[Candidate]:
    text = context.folded
    for found in _TITLE.finditer(text):
        row = found.lastindex or 0
        (start, end), title = found.span(row), in_script(_TITLES[row - 1][2], context.script)
        runs_on = lexicon().level(text[end - 1 : end + 1].ljust(2)) >= COMMON  # As in 委员|长期.
        if not runs_on and not text.startswith(_OTHER_POSTS, end):
            yield context.candidate(start, end, title, message=_HEAD.format(title=title))
    for found in _REGION.finditer(text):
        name = in_script(_REGIONS[found[0]], context.script)
        yield context.candidate(*found.span(), name, message=_FULL_NAME.format(name=name))


RULE = Rule(
    "name/title",
    find,
    Message("wrong official title or name", "职务或名称不规范"),
    mends={
        "市人大常委会副主席到场。": "市人大常委会副主任到场。",
        "全国人大常委会副主任出席。": "全国人大常委会副委员长出席。",
        "县检察院院长说": "县检察院检察长说",
        "新疆维吾尔族自治区": "新疆维吾尔自治区",
    },
    leaves=("市人大常委会主任", "全国人大常委会法工委副主任", "市政协委员长期关注此事。", "全国政协主任科员"),
)
