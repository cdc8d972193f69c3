"""A rule is one file, `CATEGORY/NAME.py`, that holds a `RULE`. It is imported only when it is selected."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from spellgcn.correction.result import Message

if TYPE_CHECKING:
    from spellgcn.correction.candidate import Candidate
    from spellgcn.correction.context import Context


class Rule(NamedTuple):
    id: str
    """Its file's path: `punctuation/half_width.py` holds `punctuation/half-width`."""
    find: Callable[["Context"], Iterable["Candidate"]]
    """It need not mind protected words, overlaps or the threshold."""
    title: Message
    """Also the message of a candidate that brings none."""
    standard: str = ""
    reads_document: bool = False
    """Whether `find` is given the whole document once, and not each of its parts."""
    mends: Mapping[str, str] = {}
    leaves: tuple[str, ...] = ()
    """Its tests: wrong texts with their results, and right texts. A finding with no fix leaves its text the same."""

    def cite(self, message: Message) -> Message:
        en, zh = f"{message.en} ({self.standard})", f"{message.zh}（{self.standard}）"
        return Message(en, zh) if self.standard else message


@cache
def rule_ids() -> tuple[str, ...]:
    paths = sorted(Path(__file__).parent.glob("*/[a-z]*.py"))
    return tuple(f"{path.parent.name}/{path.stem}".replace("_", "-") for path in paths)


def load(rule_id: str) -> Rule:
    return import_module(f"{__name__}.{rule_id.replace('/', '.').replace('-', '_')}").RULE
