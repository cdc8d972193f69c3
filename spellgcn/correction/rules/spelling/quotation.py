"""Near-misses of the lines of poems, classics and sayings."""

from collections.abc import Iterator

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.correction.proposers.expressions import misses_of, weighed
from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule

_EDITIONS_DIFFER = (
    "消销 那哪 工功 直值 留流 阑栏 羞馐 元原 阴荫 熏薰 说悦 知智 览揽 尊樽 蒙濛 扣叩 沉沈 只祗 渡度 州洲 他她它 的地得"
)
_FOR_A_CHARACTER = 0.6
"""A long line is never met by chance, though the network may not know it. This counts for the fifth to the seventh
character, and twice in a famous line."""


def find(context: Context) -> Iterator[Candidate]:
    for miss in misses_of(context, "quotation", _EDITIONS_DIFFER.split()):
        length = min(len(miss.expression.text), 7) - 4
        yield from weighed(context, miss, prior=_FOR_A_CHARACTER * length * miss.expression.level)


RULE = Rule(
    "spelling/quotation",
    find,
    Message("misquoted line", "引文有误"),
    mends={"问渠那得清如许，唯有源头活水来。": "问渠那得清如许，为有源头活水来。"},
    leaves=("问渠哪得清如许，为有源头活水来。", "白云深处有人家。", "白云生处有人家。"),
)
