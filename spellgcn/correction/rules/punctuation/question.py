"""A question mark after a statement that only reports a question."""

from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.correction.rules.faults import Fault, finder

_REPORTS = (
    "(?:[我他她]们?|大家|谁)[也都还真并实在一直始终至今根本]{0,4}(?:不知道|不清楚|不明白|[搞弄]不[清懂]楚?|没有?想好|记不清|说不清)"
    "|[他她]们?问[我他她]们?|正在(?:调查|研究|讨论|了解|商量)|尚不清楚|还不清楚"
)
_ASKS = "什么|怎[么样]|为何|是否|是不是|能否|如何|哪|谁|多少|何时|有没有|会不会|能不能|该不该|要不要"

RULE = Rule(
    "punctuation/question",
    finder(
        Fault(
            rf"(?:^|(?<=[，。；！？]))[^，。；：！？“”你您难\n]{{0,8}}?(?:{_REPORTS})[^，。；：！？“”…你您\n]{{0,14}}?(?:{_ASKS})"
            r"[^，。；：！？“”…你您\n]{0,20}+(?<![吗呢吧么啊呀])(?P<at>？)(?![？！”」])",
            "。",
        )
    ),
    Message("a statement that only reports a question ends with 。", "含疑问词但不表疑问的陈述句，句末应用句号"),
    standard="GB/T 15834",
    mends={
        "我不知道他为什么没有来？": "我不知道他为什么没有来。",
        "警方正在调查事故是如何发生的？": "警方正在调查事故是如何发生的。",
    },
    leaves=("他为什么没有来？", "不知道大家有没有发现？", "难道他不知道这是为什么吗？"),
)
