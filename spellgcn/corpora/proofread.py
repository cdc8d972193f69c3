"""Documents whose errors are all labelled: JSON Lines with one paragraph on each line, the right ones too."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from spellgcn.corpora.pairs import Pair
from spellgcn.corpora.reading import is_json
from spellgcn.corpora.records import json_records, pair_from_record
from spellgcn.errors import SpellGCNError
from spellgcn.text.alignment import Change, align, applied
from spellgcn.text.files import read_text


class LabelledText(NamedTuple):
    """A paragraph, or a whole document."""

    source: str
    errors: tuple[Change, ...]
    allowed: tuple[Change, ...] = ()
    """Changes on which the labellers differed. They are neither demanded nor counted as wrong."""

    @classmethod
    def of(cls, pair: Pair) -> "LabelledText":
        return cls(pair.source, tuple(align(pair.source, pair.target)))

    @classmethod
    def joined(cls, paragraphs: Iterable["LabelledText"]) -> "LabelledText":
        sources, errors, allowed, offset = [], list[Change](), list[Change](), 0
        for paragraph in paragraphs:
            sources.append(paragraph.source)
            errors += (replace(change, start=change.start + offset) for change in paragraph.errors)
            allowed += (replace(change, start=change.start + offset) for change in paragraph.allowed)
            offset += len(paragraph.source) + 1
        return cls("\n".join(sources), tuple(errors), tuple(allowed))

    @property
    def pair(self) -> Pair:
        return Pair(self.source, applied(self.source, self.errors))


def read_proofread(path: Path) -> dict[str, list[LabelledText]] | None:
    """Each document's paragraphs in order, by its name. It is None if the file's records name no `document`."""
    if path.suffix.lower() == ".sgml" or not is_json(path, text := read_text(path)):
        return None
    documents: dict[str, list[LabelledText]] = defaultdict(list)
    for number, record in json_records(path, text):
        if isinstance(record, Mapping) and "document" in record:
            documents[str(record["document"])].append(_paragraph(record, f"{path}:{number}"))
        elif documents:
            raise SpellGCNError(
                f'{path}:{number}: this record has no "document". Name one in every record, or in none.'
            )
        else:
            return None
    return dict(documents) or None


def _paragraph(record: Mapping[str, Any], place: str) -> LabelledText:
    pair = pair_from_record(record, place, "")
    errors = _changes(record, "errors", pair.source, place) if "errors" in record else LabelledText.of(pair).errors
    paragraph = LabelledText(pair.source, errors, _changes(record, "allowed", pair.source, place))
    if paragraph.pair.target != pair.target:
        raise SpellGCNError(
            f'{place}: the "errors" do not turn the source into the target. Mend them, or leave them out.'
        )
    return paragraph


def _changes(record: Mapping[str, Any], field: str, source: str, place: str) -> tuple[Change, ...]:
    listed, changes = record.get(field) or [], []
    for entry in listed if isinstance(listed, list) else [listed]:
        match entry:
            case [int(start), int(end), str(new)] if 0 <= start <= end <= len(source):
                changes.append(Change(start, source[start:end], new))
            case _:
                raise SpellGCNError(
                    f'{place}: "{field}" holds {entry!r}. Write each as [start, end, replacement] within the source.'
                )
    return tuple(sorted(changes))
