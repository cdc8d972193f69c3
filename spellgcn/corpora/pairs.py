"""A sentence with its correction, and a file's worth of them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from spellgcn.text.alignment import align

Label = tuple[int, str]
"""A 1-based position, and the character that belongs there ("" where a file gives positions alone)."""


@dataclass(frozen=True, slots=True)
class Pair:
    source: str
    target: str
    id: str = ""
    """The file's id for the sentence, or else its line or item number."""
    labels: tuple[Label, ...] | None = None
    """A SIGHAN truth line as written, with its repeats and its entries that change nothing."""


@dataclass
class Corpus:
    """Every row of a file that could be read, and where the others are."""

    name: str
    pairs: list[Pair] = field(default_factory=list)
    skipped: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """A reason, and the ids of the rows skipped for it."""

    def has_only_substitutions(self) -> bool:
        """Whether its labellers marked wrong characters alone, as SIGHAN's did. A few of those look like swaps."""
        if any(len(pair.source) != len(pair.target) for pair in self.pairs):
            return False
        changes = [change for pair in self.pairs for change in align(pair.source, pair.target)]
        return sum(len(old) == len(new) == 1 for _, old, new in changes) > 0.95 * len(changes)

    def skip_notices(self) -> list[str]:
        return [
            f"{self.name}: skipped {len(ids):,} {'row' if len(ids) == 1 else 'rows'} where {reason} "
            f"({', '.join(ids[:3])}{', ...' if len(ids) > 3 else ''})"
            for reason, ids in self.skipped.items()
        ]


def differences(source: str, target: str) -> tuple[Label, ...]:
    """The labels that turn `source` into `target`, a string of the same length."""
    return tuple((place, new) for place, (old, new) in enumerate(zip(source, target, strict=True), 1) if old != new)


def count_differences(pairs: Sequence[Pair]) -> Counter[tuple[str, str]]:
    """Like `count_confusions`, but place by place in the pairs of equal length, as SIGHAN's labels go."""
    level = (pair for pair in pairs if len(pair.source) == len(pair.target))
    return Counter((pair.source[at - 1], new) for pair in level for at, new in differences(pair.source, pair.target))


def count_confusions(pairs: Sequence[Pair]) -> Counter[tuple[str, str]]:
    """How often one character was written for another, as (wrong, right)."""
    changes = (change for pair in pairs for change in align(pair.source, pair.target))
    return Counter((old, new) for _, old, new in changes if len(old) == len(new) == 1)
