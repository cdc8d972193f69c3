"""Near-misses of idioms."""

from collections.abc import Iterator

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.correction.proposers.expressions import misses_of, weighed
from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule


def find(context: Context) -> Iterator[Candidate]:
    for miss in misses_of(context, "idiom"):
        yield from weighed(context, miss)


RULE = Rule(
    "spelling/idiom",
    find,
    Message("miswritten idiom", "成语有误"),
    mends={"他为此事惮精竭虑。": "他为此事殚精竭虑。", "他們早已走頭無路。": "他們早已走投無路。"},
    leaves=("这次真是山穷水尽了。", "大家勠力同心。", "他一向惟命是从。"),
)
