"""What a system did to one sentence, beside what it should have done."""

from dataclasses import dataclass, replace

from spellgcn.corpora.pairs import Label, Pair, differences
from spellgcn.text.alignment import align

DROPPED_PARTICLES = ("地", "得")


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
        return replace(self, predicted=tuple(label for label in self.predicted if label[1] not in DROPPED_PARTICLES))


def _changes(source: str, changed: str) -> tuple[Label, ...]:
    """Labels for any two strings. A span that changes length is one label, which no substitution equals."""
    if len(source) == len(changed):
        return differences(source, changed)
    labels: list[Label] = []
    for start, old, new in align(source, changed):
        is_in_place = len(old) == len(new)
        labels += [
            (start + place, char) for place, char in (differences(old, new) if is_in_place else [(1, f"{old}>{new}")])
        ]
    return tuple(labels)
