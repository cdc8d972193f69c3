"""The SIGHAN bake-offs' input and truth files."""

import re
from pathlib import Path
from typing import NamedTuple

from spellgcn.corpora.pairs import Corpus, Label, Pair
from spellgcn.errors import SpellGCNError
from spellgcn.text.files import numbered_lines, read_text

# One separator only: some sentences hold tabs, and their labels count them.
INPUT_LINE = re.compile(r"\s*\([\w-]+=([^)]+)\)[\t ](.*)", re.DOTALL)
TRUTH_LINE = re.compile(r"\s*(?:\([\w-]+=([^)]+)\)|([A-Za-z0-9_-]+))\s*,\s*(\d+\s*(?:,.*)?)")


class TruthLine(NamedTuple):
    number: int
    id: str
    labels: tuple[Label, ...]


def parse_truth(path: Path, text: str) -> list[TruthLine]:
    """Parse lines such as `A2-0001-1, 4, 气, 6, 好`. A lone 0 is a clean sentence."""
    lines = []
    for number, line in numbered_lines(text):
        match = TRUTH_LINE.fullmatch(line)
        labels = _parse_labels(match[3]) if match else None
        if match is None or labels is None:
            raise SpellGCNError(
                f"{path}:{number}: {line.strip()[:60]!r} is not a truth line. "
                "Write an id and then position, character pairs, like 'A2-0001-1, 4, 气', or 'A2-0001-1, 0'."
            )
        lines.append(TruthLine(number, match[1] or match[2], labels))
    return lines


def parse_sighan(path: Path, text: str) -> Corpus:
    """Parse an input file, with the truth file beside it."""
    truth_path = _truth_path(path)
    truth = parse_truth(truth_path, read_text(truth_path))
    lines = list(numbered_lines(text))
    if len(lines) != len(truth):
        raise SpellGCNError(
            f"{path} has {len(lines):,} sentences, but {truth_path} has {len(truth):,} lines. Do they belong together?"
        )
    corpus = Corpus(str(path))
    for (number, line), entry in zip(lines, truth, strict=True):
        match = INPUT_LINE.fullmatch(line)
        if not match:
            raise SpellGCNError(f"{path}:{number}: expected an id in brackets, a tab and a sentence: '(pid=1)\\t你好'.")
        if match[1] != entry.id:
            raise SpellGCNError(
                f"{truth_path}:{entry.number}: the id is {entry.id}, but {path}:{number} has {match[1]}. "
                "Put both files in the same order."
            )
        corpus.pairs.append(Pair(match[2], apply_labels(match[2], entry, truth_path), entry.id, entry.labels))
    return corpus


def apply_labels(source: str, entry: TruthLine, path: Path) -> str:
    target = list(source)
    for position, char in entry.labels:
        if position > len(source):
            raise SpellGCNError(
                f"{path}:{entry.number}: position {position} is past the end of a {len(source)}-character sentence. "
                "Do the files belong together?"
            )
        if len(char) != 1:
            raise SpellGCNError(f"{path}:{entry.number}: position {position} needs one correct character after it.")
        target[position - 1] = char
    return "".join(target)


def _parse_labels(text: str) -> tuple[Label, ...] | None:
    fields = [field.strip() for field in text.rstrip(", \t").split(",")]
    if fields == ["0"]:
        return ()
    if all(map(_is_position, fields)):  # The 2013 detection task lists positions alone.
        return tuple((int(field), "") for field in fields)
    if len(fields) % 2 or not all(map(_is_position, fields[::2])) or not all(fields[1::2]):
        return None
    return tuple((int(position), char) for position, char in zip(fields[::2], fields[1::2], strict=True))


def _is_position(field: str) -> bool:
    return field.isdecimal() and int(field) > 0


def _truth_path(path: Path) -> Path:
    names = {path.name.lower().replace("input", "truth"), f"{path.stem}_truth{path.suffix}".lower()}
    for sibling in sorted(path.parent.iterdir()):
        if sibling.name != path.name and sibling.name.lower() in names:
            return sibling
    raise SpellGCNError(
        f"{path} is a SIGHAN input file, but its truth file is not beside it. "
        "Name them alike, as in TestInput.txt and TestTruth.txt."
    )
