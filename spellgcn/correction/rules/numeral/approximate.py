"""Rough numbers: 十七八岁 takes no 、, and 二十几 is not written with Arabic digits."""

import re

from spellgcn.correction.context import Context
from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.faults import MEASURE, NUMBER_START, Fault, finder
from spellgcn.text.numerals import DIGITS, in_chinese

_UNIT = f"(?:[十百千]|点(?:[钟多，。]|左右|[就才])|{MEASURE})"
_PLAIN_UNIT = "(?:[十百千万个天岁人米斤里倍]|年(?![级度段])|分钟|小时|公[里斤])"
"""Before other units, 二 is an ordinal: 一、二本 and 二、三次产业 are lists."""
_PAIR = (
    f"(?:(?:一、两|两、三|三、[四五]|四、五|五、六|六、七|七、八|八、九)(?={_UNIT}(?<![层页场项部篇排批]))"
    f"|(?:一、二|二、三)(?={_PLAIN_UNIT})|(?:一、两|两、三|三、五)(?=[日月层页场分]))"
)
_ORDINAL = r"第[一二三四五六七八九十百\d]*|[一二三四五六七八九十\d]、十?|[统之唯单专合周期初高图表卷其]|礼拜"
_ITEM_START = re.compile(r"(?:^|[\s。；：;:#*])[一二三四五六七八九]?十?\Z", re.M)
_NO_HEADING = re.compile("[十百千万]?(?:年代|岁|点钟|.{1,3}?(?:[以之]?[前后]|过去))")
_NUMBERED = re.compile(r"(?<![^\s。；：;:#*])[一二三四五六七八九十\d]{1,3}、")
_SENTENCE = re.compile("[^\n]{0,60}?。")
_NEAR = 3000
_IN_CHINESE = Message("a rough number is written in Chinese numerals, with no 、", "概数应用汉字数字，中间不加顿号")


def _is_no_item(found: re.Match[str], context: Context) -> bool:
    """In the heading 二、三个问题, the 二 is its number. A sentence with no numbered lines around is no heading."""
    is_first = _ITEM_START.search(context.text, max(found.start() - 3, 0), found.start())
    if not is_first or _NO_HEADING.match(context.text, found.end()):
        return True
    start = max(context.offset, 0) + found.start()
    numbers = _NUMBERED.findall(context.document.text, max(start - _NEAR, 0), start + _NEAR)
    return len(numbers) <= 1 and bool(_SENTENCE.match(context.text, found.end()))


def _neighbours(found: re.Match[str]) -> str:
    first, second, size = int(found[1]), int(found[2]), ("", "十", "百", "千")[len(found[3])]
    if (first % 10 + 1 != second and (first, second) != (3, 5)) or not first % 10 or (size and first > 9):
        return found[0]
    text = in_chinese(first) + DIGITS[second]
    return (text.replace("二", "两") if first < 10 and size != "十" else text) + size


RULE = Rule(
    "numeral/approximate",
    finder(
        Fault(_PAIR, lambda found: found[0].replace("、", ""), not_after=_ORDINAL, when=_is_no_item),
        Fault(
            rf"{NUMBER_START}([1-9]\d?)、([2-9])(0{{0,3}})(?={_UNIT}(?<![层页场本项部篇排批]))",
            _neighbours,
            _IN_CHINESE,
            not_after=f"(?:{_ORDINAL}) ?",
            when=_is_no_item,
        ),
        Fault(rf"{NUMBER_START}[1-9]0 ?(?=几(?![乎何率内]))", lambda found: in_chinese(int(found[0])), _IN_CHINESE),
        Fault(
            rf"(?<=几)10{{1,3}}(?={MEASURE})", lambda found: in_chinese(int(found[0])).removeprefix("一"), _IN_CHINESE
        ),
    ),
    Message("two neighbouring numerals that make a rough number take no 、", "相邻两个数字连用表示概数，中间不加顿号"),
    standard="GB/T 15835",
    mends={
        "来的大多是十七、八岁的学生。": "来的大多是十七八岁的学生。",
        "村里有二、三十户人家，走一、两天就到。": "村里有二三十户人家，走一两天就到。",
        "三、四个孩子在河边玩耍。": "三四个孩子在河边玩耍。",
        "三、四天后，他回来了。": "三四天后，他回来了。",
        "他等了2、3天，来了3、40人。": "他等了两三天，来了三四十人。",
        "她20几岁，跑了几10公里。": "她二十几岁，跑了几十公里。",
    },
    leaves=(
        "第七、八章由王老师执笔。",
        "这是第十七、八次会议。",
        "一、二年级在七、八月放假。",
        "二、三个突出问题",
        "要点是：一、两个维护；二、四个意识。",
        "一、总体要求。\n二、三个问题要先解决。",
        "分别住了1、2、3天。",
        "他大約十七、八歲，是個學生。",
    ),
)
