"""A sum of money in capitals that differs from the figure beside it, or that holds ordinary numerals."""

import re
from collections.abc import Iterator
from decimal import Decimal

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.faults import NUMBER
from spellgcn.text.numerals import CAPITALS, DIGITS, read_number

_TO_CAPITALS = str.maketrans("〇另一二两三四五六七八九十百千毛", "零零壹贰贰叁肆伍陆柒捌玖拾佰仟角")
_CAPITAL = re.compile(f"[{CAPITALS[1:]}貳參叄陸拾佰仟]")
_DIGIT = f"[{CAPITALS}{DIGITS}两貳參叄陸]"
_PART = f"[{CAPITALS}{DIGITS}两貳參叄陸拾佰仟十百千万萬亿億]"
_SUM = re.compile(
    rf"(?<!{_PART})(?P<whole>{_PART}(?:{_PART}|另){{0,30}}+)[美欧港日]?[元圆圓]"
    rf"(?:零?(?P<tenths>{_DIGIT})[角毛])?(?:[零另]?(?P<cents>{_DIGIT})分)?[整正]?"
)
_GAP = r"(?P<gap>(?:[\s（()）【】，,：:；;即为整]|人民[币幣]|[大小][写寫]|金[额額]|RMB|CNY){0,12})"
_FIGURE = rf"(?P<sign>[¥￥$] ?)?(?<![\d.,])(?P<figure>{NUMBER}) ?(?P<size>[万萬亿億]?)(?P<unit>[美欧港日]?元)?"
_FIGURE_BEFORE = re.compile(rf"{_FIGURE}{_GAP}\Z")
_FIGURE_AFTER = re.compile(rf"{_GAP}{_FIGURE}(?=[整）)】。，；\s]|\Z)")
_TIE = re.compile("[（(即]|[大小][写寫]")
_NEAR = 60
_DIFFERS = Message(
    "the capitals say {capitals}, and the figure says {figure}",
    "大写金额为 {capitals}，小写金额为 {figure}，两者不一致",
)
_ORDINARY = Message(
    "a sum in capitals uses 壹, 贰, 叁, 拾, 佰 and 仟 throughout", "大写金额应全部用“壹、贰、叁、拾、佰、仟”等大写数字"
)


def find(context: Context) -> Iterator[Candidate]:
    text = context.text
    for found in _SUM.finditer(text):
        start, end = found.span()
        is_named = re.search(
            r"大[写寫](?:金[额額])?[）)：: 为]{0,2}(?:人民[币幣])?\Z", text[max(start - 10, 0) : start]
        )
        if not is_named and (
            not _CAPITAL.search(found[0])
            or re.match("[大内登][陆陸]|[收捡队][拾伍]", text[max(start - 1, 0) : start + 1])
        ):
            continue
        capitals, figures = _amount(found), _figures(text, start, end)
        if capitals is not None and figures and capitals not in figures:
            yield context.candidate(
                start, end, message=_DIFFERS.format(capitals=f"{capitals:,f}", figure=f"{figures[0]:,f}")
            )
        elif capitals is not None and (mended := found[0].translate(_TO_CAPITALS)) != found[0]:
            yield context.candidate(start, end, mended, message=_ORDINARY)


def _amount(found: re.Match[str]) -> Decimal | None:
    whole, tenths, cents = (read_number((part or "零").replace("另", "零")) for part in found.groups())
    if whole is None or tenths is None or cents is None:
        return None
    return Decimal(whole * 100 + tenths * 10 + cents) / 100


def _figures(text: str, start: int, end: int) -> list[Decimal]:
    """Those on either side that are given as the same sum, and not just near it."""
    figures = []
    for found in (_FIGURE_BEFORE.search(text, max(start - _NEAR, 0), start), _FIGURE_AFTER.match(text, end)):
        if not found or re.match(r"[）)][，,；;]", found["gap"]):
            continue
        is_money = (
            found["sign"]
            or found["unit"]
            or re.search("小[写寫]|RMB|人民币", text[max(found.start() - 8, 0) : found.end()])
        )
        if is_money and (_TIE.search(found["gap"]) or (found["sign"] and not found["gap"].strip(" \t"))):
            size = read_number(f"一{found['size']}") or 1
            figures.append((Decimal(found["figure"].replace(",", "")) * size).normalize())
    return figures


RULE = Rule(
    "numeral/capitals",
    find,
    Message("a sum in capitals differs from its figure", "大小写金额不一致"),
    standard="《支付结算办法》",
    reads_document=True,
    mends={
        "总价为人民币12000元（大写：壹万叁仟元整）。": "总价为人民币12000元（大写：壹万叁仟元整）。",
        "定金为人民币伍仟元整（¥5,500.00）。": "定金为人民币伍仟元整（¥5,500.00）。",
        "小写：86.50元\n大写：捌拾陆元伍分": "小写：86.50元\n大写：捌拾陆元伍分",
        "借款金额为壹万二千元整。": "借款金额为壹万贰仟元整。",
    },
    leaves=(
        "总价为1.2万元（大写：壹万贰仟元整）。",
        "定金壹万元（10000元），尾款贰万零伍元叁角（20005.30元）。",
        "单价100元，合计人民币壹万元。",
        "押金贰仟元（1000元现金，1000元转账）。",
        "门票三十元（儿童15元）。",
        "大陆十元店很多。",
    ),
)
