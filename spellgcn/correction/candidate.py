"""A change that the network, a rule or another reader suggests, and the evidence for it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from spellgcn.correction.result import OWN_READER, Message, Reason
from spellgcn.text.alignment import Change

Kind = Literal["character", "word", "extra", "missing", "order"]
"""Each kind has its own evidence, and its own weights in the ranker. A `word` has several wrong characters."""

UNNAMED = "\ufffd"
"""The replacement of a gap, until a look at a mask has named the missing character."""


@dataclass(slots=True)
class Candidate(Change):
    """The ranker scores those of the network. Any other is scored by its `weigh`, or else is certain."""

    kind: Kind = "character"
    """It means something only for the network's, whose offsets are into their passage."""
    evidence: dict[str, float] = field(default_factory=dict)
    """What has no entry counts as 0."""
    rule: str = ""
    """With no id, the change's own category serves as one."""
    message: Message | None = None
    reason: Reason = "rule"
    weigh: Callable[["Candidate"], float] | None = None
    """Gives the log-odds, once the evidence has a masked look and `agreed`, the network's belief in the same change."""
    picks_forms: bool = False
    """Whether the look chooses among the script's forms of each new character, such as 發 and 髮."""
    reader: str = OWN_READER
    needs_review: bool = False
