"""What a system did to one sentence, beside what it should have done."""

from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from spellgcn.corpora.pairs import Label, Pair, differences


@dataclass(frozen=True, slots=True)
class Outcome:
    id: str
    gold: tuple[Label, ...]
    """Where the target differs from the source."""
    labelled: tuple[Label, ...]
    """The truth file's entries as written, or `gold` for other files."""
    predicted: tuple[Label, ...]
    source: str = ""
    target: str = ""
    prediction: str = ""

    @classmethod
    def of(cls, pair: Pair, prediction: str) -> "Outcome":
        gold = _changes(pair.source, pair.target)
        labelled = gold if pair.labels is None else pair.labels
        return cls(pair.id, gold, labelled, _changes(pair.source, prediction), pair.source, pair.target, prediction)

    def without_de(self) -> "Outcome":
        """Drop the predicted edits to 地 and 得, which SIGHAN13 mostly leaves unlabelled."""
        return replace(self, predicted=tuple(label for label in self.predicted if label[1] not in ("地", "得")))


def _changes(source: str, changed: str) -> tuple[Label, ...]:
    """Labels for any two strings. A span that changes length is one label, which no substitution equals."""
    if len(source) == len(changed):
        return differences(source, changed)
    labels: list[Label] = []
    for kind, start, end, new_start, new_end in SequenceMatcher(None, source, changed, autojunk=False).get_opcodes():
        old, new = source[start:end], changed[new_start:new_end]
        if len(old) != len(new):
            labels.append((start + 1, f"{old}>{new}"))
        elif kind != "equal":
            labels.extend((start + place, char) for place, char in differences(old, new))
    return tuple(labels)
