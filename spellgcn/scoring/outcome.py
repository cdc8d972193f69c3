"""What a system did to one sentence, beside what it should have done."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from spellgcn.corpora.pairs import Label, Pair, differences

_LONGEST_ALIGNED = 2000


@dataclass(frozen=True, slots=True)
class Outcome:
    id: str
    gold: tuple[Label, ...]
    """Where the target differs from the source."""
    labelled: tuple[Label, ...]
    """The truth file's entries as written, or `gold` for other files."""
    predicted: tuple[Label, ...]
    """Where the prediction differs from the source."""
    reported: tuple[Label, ...]
    """A result file's entries as written, or `predicted` for other files."""
    source: str = ""
    target: str = ""
    prediction: str = ""

    @classmethod
    def of(cls, pair: Pair, prediction: str, reported: tuple[Label, ...] | None = None) -> "Outcome":
        gold, predicted = _changes(pair.source, pair.target), _changes(pair.source, prediction)
        labels = (
            gold,
            gold if pair.labels is None else pair.labels,
            predicted,
            predicted if reported is None else reported,
        )
        return cls(pair.id, *labels, pair.source, pair.target, prediction)

    def as_written(self) -> "Outcome":
        """Go by the files' entries, even those that change nothing."""
        return replace(self, gold=self.labelled, predicted=self.reported)

    def without_de(self) -> "Outcome":
        """Drop the predicted edits to 地 and 得, which SIGHAN13 mostly leaves unlabelled."""
        return replace(self, predicted=tuple(label for label in self.predicted if label[1] not in ("地", "得")))


def _changes(source: str, changed: str) -> tuple[Label, ...]:
    """Labels for any two strings. A span that changes length is one label, which no substitution equals."""
    if len(source) == len(changed):
        return differences(source, changed)
    labels: list[Label] = []
    for kind, start, end, new_start, new_end in _align(source, changed):
        old, new = source[start:end], changed[new_start:new_end]
        if len(old) != len(new):
            labels.append((start + 1, f"{old}>{new}"))
        elif kind != "equal":
            labels.extend((start + place, char) for place, char in differences(old, new))
    return tuple(labels)


def _align(source: str, changed: str) -> Sequence[tuple[str, int, int, int, int]]:
    """Aligning is quadratic, so a text far longer than a sentence counts as one changed span."""
    if max(len(source), len(changed)) > _LONGEST_ALIGNED:
        return [("replace", 0, len(source), 0, len(changed))]
    return SequenceMatcher(None, source, changed, autojunk=False).get_opcodes()
