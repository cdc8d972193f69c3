"""Read a user's graphs: the SIGHAN 2013 confusion tables, or the reference's `spellGraphs.txt`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from spellgcn.confusion.graph import Graph, Relation
from spellgcn.errors import SpellGCNError
from spellgcn.text.files import numbered_lines, read_text

SOUND_COLUMNS = ("同音同调", "同音异调", "近音同调", "近音异调", "同部首同笔画")
SHAPE = "形近"
PAPER_MAPPING = {"同音同调": 0, "同音异调": 0, SHAPE: 1}

Row = tuple[str, str, str]
"""A relation, a head character and a run of its neighbours."""


def read_graphs(folder: Path, relation_vocab: Path | None = None) -> list[Graph]:
    """Build one graph for each number in `relation_vocab`.

    That defaults to the folder's `relation_vocab.txt` and, without one, to the paper's sound and shape graphs.
    """
    if not folder.is_dir():
        raise SpellGCNError(f"{folder} is not a folder. Name the folder that holds the graph files.")
    edges: dict[str, dict[str, str]] = defaultdict(lambda: defaultdict(str))
    for relation, head, others in _rows(folder):
        edges[relation][head] += others

    relation_vocab = relation_vocab or _find(folder, "relation_vocab.txt")
    members = defaultdict(list)
    for name, number in (_read_mapping(relation_vocab) if relation_vocab else PAPER_MAPPING).items():
        if name not in edges:
            raise SpellGCNError(
                f"{relation_vocab or folder}: no edge has the relation {name}. "
                f"List some of these in relation_vocab.txt: {', '.join(edges)}."
            )
        members[number].append(Relation(name, dict(edges[name])))
    return [Graph(_name(members[number], number), tuple(members[number])) for number in sorted(members)]


def _name(relations: list[Relation], number: int) -> str:
    """A graph's name is the reason that an edit along one of its edges gives."""
    if all(re.search("音|sound|pinyin|pronunc", relation.name, re.IGNORECASE) for relation in relations):
        return "sound"
    if all(re.search("形|部首|shape|glyph", relation.name, re.IGNORECASE) for relation in relations):
        return "shape"
    return f"graph {number}"


def _find(folder: Path, fragment: str) -> Path | None:
    found = sorted(path for path in folder.iterdir() if fragment in path.name.lower())
    if len(found) > 1:
        raise SpellGCNError(f"{folder} holds both {found[0].name} and {found[1].name}. Keep the one to use.")
    return found[0] if found else None


def _rows(folder: Path) -> Iterator[Row]:
    if edge_list := _find(folder, "spellgraphs.txt"):
        yield from _read_edge_list(edge_list)
        return
    sounds, shapes = _find(folder, "similarpronunciation"), _find(folder, "similarshape")
    if not sounds and not shapes:
        raise SpellGCNError(
            f"{folder} holds no graphs. Put spellGraphs.txt there, or the SimilarPronunciation and SimilarShape tables."
        )
    if sounds:
        yield from _read_table(sounds, "\t", SOUND_COLUMNS)
    if shapes:
        yield from _read_table(shapes, "[,，\t]", (SHAPE,))


def _read_table(path: Path, separator: str, relations: tuple[str, ...]) -> Iterator[Row]:
    for number, line in numbered_lines(read_text(path)):
        head, *runs = (field.strip() for field in re.split(separator, line))
        if head in ("汉字", "漢字", ""):  # The header, and the few published rows that lost their character.
            continue
        if len(head) != 1:
            raise SpellGCNError(f"{path}:{number}: a row must start with one character, not {head[:20]!r}.")
        if len(relations) == 1:
            runs = ["".join(runs)]
        yield from ((relation, head, run) for relation, run in zip(relations, runs, strict=False))


def _read_edge_list(path: Path) -> Iterator[Row]:
    for number, line in numbered_lines(read_text(path)):
        fields = [field.strip() for field in line.split("|")]
        if len(fields) != 3 or len(fields[0]) != 1 or len(fields[1]) != 1 or not fields[2]:
            raise SpellGCNError(f"{path}:{number}: {line[:40]!r} is not an edge. Write it like 己|已|形近.")
        yield fields[2], fields[0], fields[1]


def _read_mapping(path: Path) -> dict[str, int]:
    mapping = {}
    for index, (number, line) in enumerate(numbered_lines(read_text(path))):
        match = re.fullmatch(r"\s*([^\s,]+)(?:[\s,]+(\d+))?\s*", line)
        if not match:
            raise SpellGCNError(f"{path}:{number}: expected a relation and its graph's number, like '形近 1'.")
        mapping[match[1]] = int(match[2] or index)
    if not mapping:
        raise SpellGCNError(f"{path} is empty. List one relation and its graph's number on each line.")
    return mapping
