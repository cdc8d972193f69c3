"""Japanese, old and rare forms in the place of a common character, such as 査 for 查.

Scanners and handwriting input give them. The network can't read most of them, and takes others for the real thing.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from spellgcn.confusion.confusables import confusables
from spellgcn.correction.candidate import Candidate
from spellgcn.correction.context import Context
from spellgcn.correction.lexicon import read_list
from spellgcn.correction.result import Message
from spellgcn.correction.rules import Rule
from spellgcn.text.han import scripts

_EVEN_FIT = -6.0
"""Where a mask gives the common character this log-probability, the form is as likely to be meant as not."""


def find(context: Context) -> Iterator[Candidate]:
    for at, form in enumerate("" if _meant().keys().isdisjoint(context.text) else context.text):
        if form not in _meant() or (context.script == "traditional" and _is_regional(form)):
            continue
        chars = [char for char in _meant()[form] if context.makes_word(at, at + 1, char)]
        is_accepted = any(confusables().accepts_both(context.folded, at, char) for char in chars)
        for char in chars if chars and not is_accepted and not context.makes_word(at, at + 1, form) else ():
            yield Candidate(at, form, char, reason="shape", weigh=_weigh, picks_forms=True)


def _weigh(candidate: Candidate) -> float:
    return candidate.evidence["masked_new"] - _EVEN_FIT


def _is_regional(form: str) -> bool:
    """Whether the traditional script of Taiwan, Hong Kong or the mainland has it."""
    return bool(form.encode("big5hkscs", "ignore")) or form in scripts().traditional_only


@cache
def _meant() -> dict[str, str]:
    """For each form, the simplified characters that it may stand for."""
    meant: dict[str, str] = defaultdict(str)
    for char, forms in read_list("forms.txt"):
        for form in forms:
            meant[form] += char
    return dict(meant)


RULE = Rule(
    "spelling/rare-form",
    find,
    Message("a rare or foreign form of this character", "异体字或日文字形，宜用规范字"),
    mends={"请大家仔细检査。": "请大家仔细检查。"},
    leaves=("這條綫路由衞生署管理。",),
)
