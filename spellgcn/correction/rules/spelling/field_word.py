"""Near-misses of the long words of software, medicine, law and finance."""

from collections.abc import Iterator

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.correction.proposers.expressions import misses_of, weighed
from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule

_BOTH_IN_USE = ("节结", "连链", "病症征", "可科柯", "漏露", "账帐", "茨兹")


def find(context: Context) -> Iterator[Candidate]:
    """Traditional text is left, as Taiwan and Hong Kong have their own words."""
    for miss in misses_of(context, "field word", _BOTH_IN_USE) if context.script == "simplified" else ():
        yield from weighed(context, miss)


RULE = Rule(
    "spelling/field-word",
    find,
    Message("miswritten technical term", "专业词语有误"),
    mends={"医生开了奥美拉坐。": "医生开了奥美拉唑。"},
    leaves=("遍历所有叶子结点。", "产物是甘油二酯。"),
)
