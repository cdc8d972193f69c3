"""A graph whose nodes are to be classified, from sheets of nodes, edges and features."""

from math import isfinite
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse

from spellgcn.corpora.documents import LABEL_NAMES, SPLIT_NAMES, Split, check_labels, parse_split
from spellgcn.corpora.records import Names
from spellgcn.corpora.sheets import Sheet, parse_sheet, read_western_or_chinese
from spellgcn.errors import SpellGCNError

NODE_NAMES = ("node", "id", "name", "节点", "節點")
FROM_NAMES, TO_NAMES = ("source", "from", "起点", "起點"), ("target", "to", "终点", "終點")
WEIGHT_NAMES = ("weight", "权重", "權重")


class Network(NamedTuple):
    names: list[str]
    labels: list[str]
    """Empty where there is none."""
    splits: list[Split | None]
    adjacency: sparse.csr_array
    features: sparse.csr_array | None


def read_network(nodes: Path, edges: Path, features: Path | None = None, encoding: str | None = None) -> Network:
    def read(path: Path, key: Names) -> Sheet:
        return parse_sheet(path, read_western_or_chinese(path, encoding), key)

    sheet = read(nodes, NODE_NAMES)
    name, label, split = sheet.require(NODE_NAMES), sheet.require(LABEL_NAMES), sheet.find(SPLIT_NAMES)
    index: dict[str, int] = {}
    for number, (line, cells) in enumerate(sheet.rows):
        if not cells[name].strip() or index.setdefault(cells[name].strip(), number) != number:
            raise SpellGCNError(f"{nodes}:{line}: the node {cells[name]!r} is empty or repeated. Give each one a name.")
    labels = [cells[label].strip() for _, cells in sheet.rows]
    check_labels(nodes, [(row.line, one) for row, one in zip(sheet.rows, labels, strict=True) if one])
    return Network(
        list(index),
        labels,
        [parse_split(cells[split] if split else "", f"{nodes}:{line}") for line, cells in sheet.rows],
        _adjacency(read(edges, FROM_NAMES), index),
        _features(read(features, NODE_NAMES), index) if features else None,
    )


def _adjacency(sheet: Sheet, index: dict[str, int]) -> sparse.csr_array:
    """Edges have no direction. One that is listed twice has the greater of its weights."""
    source, target, weight = sheet.require(FROM_NAMES), sheet.require(TO_NAMES), sheet.find(WEIGHT_NAMES)
    weights: dict[tuple[int, int], float] = {}
    for line, cells in sheet.rows:
        place = f"{sheet.path}:{line}"
        ends = _node(cells[source], index, place), _node(cells[target], index, place)
        value = _number(cells[weight], place) if weight and cells[weight].strip() else 1.0
        if value < 0:
            raise SpellGCNError(f"{place}: the weight {value} is negative. Use weights from 0 up.")
        weights[ends] = weights[ends[::-1]] = max(value, weights.get(ends, 0))
    return _matrix(weights, (len(index), len(index)))


def _features(sheet: Sheet, index: dict[str, int]) -> sparse.csr_array:
    """A column named features lists each node's, with spaces between. Otherwise each column is a number."""
    name, listed = sheet.require(NODE_NAMES), sheet.find(("features", "特征", "特徵"))
    ignored = {name, sheet.find(LABEL_NAMES), sheet.find(SPLIT_NAMES), ""}
    columns: dict[str, int] = {}
    values: dict[tuple[int, int], float] = {}
    for line, cells in sheet.rows:
        place = f"{sheet.path}:{line}"
        if listed:
            found = dict.fromkeys(cells[listed].split(), 1.0)
        else:
            found = {key: _number(cell, place) for key, cell in cells.items() if key not in ignored and cell.strip()}
        node = _node(cells[name], index, place)
        values |= {(node, columns.setdefault(key, len(columns))): value for key, value in found.items() if value}
    if not values:
        raise SpellGCNError(f"{sheet.path} gives no node a feature. Add a column named features, or some of numbers.")
    return _matrix(values, (len(index), len(columns)))


def _node(cell: str, index: dict[str, int], place: str) -> int:
    if cell.strip() not in index:
        raise SpellGCNError(f"{place}: the node {cell!r:.40} is not in the file of nodes. Add it there.")
    return index[cell.strip()]


def _number(cell: str, place: str) -> float:
    try:
        if isfinite(value := float(cell)):
            return value
    except ValueError:
        pass
    raise SpellGCNError(f"{place}: {cell!r:.40} is not a number. Write numbers like 1.5.")


def _matrix(values: dict[tuple[int, int], float], shape: tuple[int, int]) -> sparse.csr_array:
    places = np.array(list(values), np.int32).reshape(-1, 2).T
    return sparse.csr_array((np.array(list(values.values()), np.float32), tuple(places)), shape=shape)
