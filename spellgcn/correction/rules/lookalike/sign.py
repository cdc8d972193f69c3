"""Signs that look like a Han character and are not one, so that a search for the word fails."""

import re
import unicodedata
from collections.abc import Iterator
from math import inf

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.text.han import is_han

_SUPPLEMENT = dict(
    zip(
        "⺎⺏⺛⺞⺟⺠⻁⻄⻅⻆⻉⻋⻑⻒⻓⻔⻘⻙⻚⻛⻜⻝⻡⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭⻮⻯⻰⻱⻲⻳",
        "兀尣旡歺母民虎西见角贝车長镸长门青韦页风飞食首马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟",
        strict=True,
    )
)
"""The CJK Radicals Supplement, which Unicode's normal forms leave alone, as far as it looks like whole characters."""
_ONLY_RADICALS = frozenset("丨丶丿亅亠冂冖冫凵勹匚匸卩厶囗夂夊宀尢尣屮巛廴廾彐彡彳攴旡歺疒癶禸襾辵镸髟")
_IN_SIMPLIFIED = {"戶": "户", "黃": "黄"}
"""A simplified font draws these radicals as it draws the simplified characters."""
_LETTERS = dict(zip("ロカエニトタハチオーㄧㅡ", "口力工二卜夕八千才一一一", strict=True))
_DASHES = "—―─－"
_OTHER_SCRIPTS = "\u3041-\u30fa\u30fc\u3105-\u312f\u3131-\u318e\uac00-\ud7a3"
_SIGN = re.compile(
    "[\u2e80-\u2fd5\uf900-\ufaff\U0002f800-\U0002fa1d]"
    f"|(?<![{_OTHER_SCRIPTS}])[{''.join(_LETTERS)}](?![{_OTHER_SCRIPTS}])"
    f"|(?<![{_DASHES}0-9A-Za-z])[{_DASHES}](?![{_DASHES}0-9A-Za-z])"
)
_MENTION = re.compile(r"部首|偏旁|字旁|[兼相]容(?:表意|[汉漢]字|字)|假名|注音|U\+[0-9A-F]{4}")
_QUOTED = re.compile("[“‘「『\"'].[”’」』\"']")
_NEAR = 20
_LEAST_FIT = -0.5
"""A dash has uses of its own, as in 手—眼协调. So the network must also expect 一 there, with this log-probability."""


def find(context: Context) -> Iterator[Candidate]:
    text = context.text
    for found in _SIGN.finditer(text):
        sign, (start, end) = found[0], found.span()
        if _MENTION.search(text, max(start - _NEAR, 0), end + _NEAR) or _QUOTED.match(text, max(start - 1, 0)):
            continue
        if sign in _DASHES or sign in _LETTERS:
            char = _LETTERS.get(sign, "一")
            if context.makes_word(start, end, char):
                yield context.candidate(start, end, char, weigh=None if sign in _LETTERS else _weigh_dash)
        elif (char := _unified(sign, context)) != sign and is_han(char) and char not in _ONLY_RADICALS:
            yield context.candidate(start, end, char)


def _unified(sign: str, context: Context) -> str:
    char = _SUPPLEMENT.get(sign) or unicodedata.normalize("NFKC", sign).replace("靑", "青")
    return _IN_SIMPLIFIED[char] if char in _IN_SIMPLIFIED and context.script == "simplified" else char


def _weigh_dash(candidate: Candidate) -> float:
    return inf if candidate.evidence["masked_new"] > _LEAST_FIT else -inf


RULE = Rule(
    "lookalike/sign",
    find,
    Message("only looks like this character", "形似该字，实为别的符号"),
    mends={"这是—个常⽤的出ロ。": "这是一个常用的出口。"},
    leaves=("部首⽔和⼧", "他买了一台カメラ。"),
)
