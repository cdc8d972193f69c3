"""The mark after an item's number: 一、, （一）, 1., （1） and 第一，."""

from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.faults import Fault, finder
from spellgcn.correction.rules.prose import HAN_RANGE, OPENERS

_START = r"^[ \t\u3000#*]{0,8}"
_CHINESE = "[一二三四五六七八九十]{1,3}"
_TEXT = f"(?= ?[{HAN_RANGE}{OPENERS}A-Za-z])"

RULE = Rule(
    "numbering/mark",
    finder(
        Fault(
            rf"(?:{_START}|(?<=[。；：]))(?:[（(](?:{_CHINESE}|\d\d?)[）)]|[①-⑳])(?P<at>[、.．，]){_TEXT}(?![（(])",
            "",
            Message("a number in brackets or a circle takes no mark after it", "带括号或圆圈的序号后面不加点号"),
        ),
        Fault(
            rf"{_START}\d\d?(?P<at>、){_TEXT}",
            ".",
            Message("an Arabic number takes a dot after it, not 、", "阿拉伯数字序号后面用下脚点“.”，不用顿号"),
        ),
        Fault(rf"{_START}{_CHINESE}(?P<at>[.．] ?|，(?=[^，。；！？\n]{{2,20}}$)){_TEXT}(?!{_CHINESE}[，。])", "、"),
        Fault(
            rf"(?:{_START}|(?<=[。；：]))(?:第{_CHINESE}|其[一二三四五次]|首先|再次|最后)(?P<at>、){_TEXT}(?!第|其[一二三四五次]|{_CHINESE}|最)",
            "，",
            Message("第一 or 首先 takes a comma after it, not 、", "“第一”“首先”等序次语后面用逗号，不用顿号"),
        ),
    ),
    Message("a Chinese numeral takes 、 after it", "不带括号的汉字序号后面用顿号"),
    standard="GB/T 15834",
    mends={
        "一.总体要求\n（一）、指导思想\n1、基本原则": "一、总体要求\n（一）指导思想\n1.基本原则",
        "首先、要认真。其次、要细致。": "首先，要认真。其次，要细致。",
    },
    leaves=(
        "一、总体要求\n（一）指导思想\n1.基本原则",
        "第一、二章讲原理。",
        "1、2月的产量持平。",
        "（1）、（2）两式等价。",
    ),
)
