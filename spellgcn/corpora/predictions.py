"""Pair another system's output with the sentences that it was given."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from spellgcn.corpora.pairs import Pair
from spellgcn.corpora.reading import first_line, is_truth, parse_pairs
from spellgcn.corpora.records import PREDICTION_NAMES, is_json
from spellgcn.corpora.sighan import INPUT_LINE, TruthLine, apply_labels, parse_truth
from spellgcn.corpora.tables import unquote
from spellgcn.errors import SpellGCNError
from spellgcn.text.files import numbered_lines, read_text


def read_predictions(path: Path, gold: Sequence[Pair]) -> list[Pair]:
    """Each gold source with its prediction, read from SIGHAN result lines, from pairs, or from one on each line."""
    text = read_text(path)
    if is_truth(text):
        entries = entries_by_id(path, parse_truth(path, text), [pair.id for pair in gold])
        return [_from_labels(pair, entries.get(pair.id, TruthLine(0, pair.id, ())), path) for pair in gold]

    rows = list(_rows(path, text, gold))
    if len(rows) != len(gold):
        raise SpellGCNError(
            f"{path} holds {len(rows):,} predictions for {len(gold):,} sentences. Give one for each, in the same order."
        )
    predictions = []
    for (place, source, prediction), pair in zip(rows, gold, strict=True):
        if source is not None and source.strip() != pair.source.strip():
            raise SpellGCNError(
                f"{path}, {place}: the source is not that of {pair.id} in the gold file. Keep its order."
            )
        if source is None and unquote(pair.source) == pair.source:
            prediction = unquote(prediction)
        predictions.append(Pair(pair.source, _with_margins_of(pair.source, prediction)))
    return predictions


def entries_by_id(path: Path, entries: Sequence[TruthLine], ids: Sequence[str]) -> dict[str, TruthLine]:
    """As in the bake-offs, a sentence that a result file leaves out has no edits."""
    known = set(ids)
    if len(known) < len(ids):
        raise SpellGCNError(f"{path} goes by ids, but the gold file repeats some. Give one sentence on each line.")
    found: dict[str, TruthLine] = {}
    for entry in entries:
        if entry.id not in known or entry.id in found:
            problem = "comes twice" if entry.id in found else "is not in the gold file"
            raise SpellGCNError(f"{path}:{entry.number}: the id {entry.id} {problem}. Do the files belong together?")
        found[entry.id] = entry
    return found


def _from_labels(pair: Pair, entry: TruthLine, path: Path) -> Pair:
    """A system may write a token such as [UNK], or a position alone. Either is an edit, and a wrong one."""
    single = tuple((position, char if len(char) == 1 else "\ufffd") for position, char in entry.labels)
    return Pair(pair.source, apply_labels(pair.source, entry._replace(labels=single), path), pair.id, entry.labels)


def _rows(path: Path, text: str, gold: Sequence[Pair]) -> Iterator[tuple[str, str | None, str]]:
    """Each row's place, its source if the file gives one, and its prediction."""
    lines = list(numbered_lines(text))
    has_ids = INPUT_LINE.match(first_line(text)) is not None
    has_columns = path.suffix.lower() == ".csv" or sum("\t" in line.strip() for _, line in lines) > len(gold) / 2
    if not has_ids and (has_columns or is_json(path, text)):
        yield from ((pair.id, pair.source, pair.target) for pair in parse_pairs(path, text, PREDICTION_NAMES).pairs)
        return
    for number, line in lines:
        labelled = INPUT_LINE.fullmatch(line)
        yield f"line {number}", None, labelled[2] if labelled else line


def _with_margins_of(source: str, prediction: str) -> str:
    """Editors and other systems trim lines, which is no spelling edit."""
    start, end = len(source) - len(source.lstrip()), len(source.rstrip())
    return source[:start] + prediction.strip() + source[end:]
