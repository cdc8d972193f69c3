"""A change that a proposer suggests, and the evidence for it."""

from dataclasses import dataclass, field
from typing import Literal

from spellgcn.text.alignment import category_of

Kind = Literal["character", "word", "extra", "missing", "order"]
"""Each kind has its own evidence, and its own weights in the ranker. A `word` has several wrong characters."""

UNNAMED = "\ufffd"
"""The replacement of a gap, until a look at a mask has named the missing character."""


@dataclass(slots=True)
class Candidate:
    kind: Kind
    start: int
    """Into the passage's text."""
    original: str
    replacement: str
    evidence: dict[str, float] = field(default_factory=dict)
    """What has no entry counts as 0."""

    @property
    def end(self) -> int:
        return self.start + len(self.original)

    @property
    def category(self) -> str:
        return category_of(self.original, self.replacement)

    @property
    def substitutions(self) -> list[tuple[int, str, str]]:
        """The offset, typed character and new one of each place that changes. It is empty if the length changes."""
        if len(self.original) != len(self.replacement):
            return []
        aligned = enumerate(zip(self.original, self.replacement, strict=True), self.start)
        return [(offset, old, new) for offset, (old, new) in aligned if old != new]
