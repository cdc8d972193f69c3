"""The zero among Chinese numerals: 〇 in a year, and 零 in an amount."""

import re

from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.faults import Fault, finder
from spellgcn.text.numerals import DIGITS

_FALSE_ZEROS = "0０OoＯｏ○◯Ο零"
_TO_ZERO = str.maketrans(dict.fromkeys(_FALSE_ZEROS, "〇"))
_DIGIT = f"[{DIGITS}{_FALSE_ZEROS}]"

RULE = Rule(
    "numeral/zero",
    finder(
        Fault(
            f"(?<!{_DIGIT})(?:[一二]{_DIGIT}{{3}}(?=年|[至到—～~-][一二])|二[{_FALSE_ZEROS[:-1]}]{_DIGIT}{{2}}(?!{_DIGIT}))",
            lambda found: found[0].translate(_TO_ZERO),
            when=lambda found, _: bool(
                re.match(f"一[一二三四五六七八九]|二[〇一{_FALSE_ZEROS}]|一.[一二三四五六七八九]", found[0])
            ),
        ),
        Fault(
            "(?<=[一二两三四五六七八九][百千万])[〇○0O](?=[一二三四五六七八九])",
            "零",
            Message("the zero of an amount is 零", "用于计量时，“0”的汉字形式是“零”"),
        ),
    ),
    Message("the zero of a year in Chinese numerals is 〇", "汉字年份中的“0”应写作“〇”"),
    standard="GB/T 15835",
    mends={
        "二0二四年五月一日": "二〇二四年五月一日",
        "本法自二OO八年起施行。": "本法自二〇〇八年起施行。",
        "他生于一九九零年。": "他生于一九九〇年。",
        "共有三千〇五十二人。": "共有三千零五十二人。",
    },
    leaves=("二〇二四年有一百零八人参加。", "周一000年份的编号已停用。", "2024年很快过去了。"),
)
