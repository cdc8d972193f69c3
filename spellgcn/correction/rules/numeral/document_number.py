"""The number of an official document, as in 国办发〔2024〕5号. A court's （2024）京01民终5号 has a form of its own."""

import re

from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.faults import Fault, finder
from spellgcn.correction.rules.prose import HAN_RANGE

_PADDED = Message("a document's serial number takes no 第 and no leading zero", "发文顺序号不加“第”字，不编虚位")
_OPEN, _CLOSE = r"[\[［【(（﹝〖<〈{〔]", r"[\]］】)）﹞〗>〉}〕]"
_ISSUED = "[发函办字文规释令告电报复通]"
_SERIAL = r" ?(?:第 ?)?0{0,3}(?P<serial>[1-9]\d{0,4}) ?号"

RULE = Rule(
    "numeral/document-number",
    finder(
        Fault(
            rf"(?P<issuer>[{HAN_RANGE}]) ?"
            rf"(?P<at>(?!〔\d{{4}}〕){_OPEN} ?(?P<year>(?:19|20)\d\d)年? ?{_CLOSE}{_SERIAL})",
            r"〔\g<year>〕\g<serial>号",
            when=lambda found, _: bool(re.match("[发函办]", found[0]) or not re.search("第|^. ?[(（].*年", found[0])),
        ),
        Fault(rf"(?<=[^字告令]〔\d{{4}}〕)(?= ?[第0]){_SERIAL}", r"\g<serial>号", _PADDED),
        Fault(
            rf"(?<=[发函办])(?P<year>(?:19|20)\d\d)(?:{_OPEN}| |[-—]|年?第)(?P<serial>[1-9]\d{{0,3}}){_CLOSE}?号",
            r"〔\g<year>〕\g<serial>号",
            not_after="[开出研爆引激举承主创]发|[举承主创]办",
        ),
        Fault(
            rf"[发函办](?P<at>{_OPEN}(?P<year>(?:19|20)\d\d){_CLOSE}(?P<serial>[1-9]\d{{0,3}}))(?=文|[）)])",
            r"〔\g<year>〕\g<serial>号",
        ),
        Fault(
            rf"{_ISSUED}(?P<at>{_OPEN}\d\d{_CLOSE}{_SERIAL})",
            message=Message(
                "a document number has the whole year, in 〔〕", "发文字号的年份应标全称，用六角括号“〔〕”括入"
            ),
        ),
    ),
    Message(
        "the year of a document number stands in 〔〕, and its serial number is bare",
        "发文字号的年份用六角括号“〔〕”，顺序号不加“第”、不编虚位",
    ),
    standard="GB/T 9704",
    mends={
        "详见国办发[2024]5号文件。": "详见国办发〔2024〕5号文件。",
        "根据京政发（2023）第08号文件办理。": "根据京政发〔2023〕8号文件办理。",
        "根据财税【2016】36号文件办理。": "根据财税〔2016〕36号文件办理。",
        "详见国发〔2024〕第5号文件。": "详见国发〔2024〕5号文件。",
        "详见国发[2024]5文件和国办发2024〔5〕号文件。": "详见国发〔2024〕5号文件和国办发〔2024〕5号文件。",
        "详见国发[24]5号文件。": "详见国发[24]5号文件。",
    },
    leaves=("详见国办发〔2024〕5号文件。", "见法院（2024）京01民终5号判决。", "审计报告为天健审字（2024）第5号。"),
)
