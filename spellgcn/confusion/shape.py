"""The shape graph, read from the table that `graphs/build_shapes.py` derives."""

from functools import cache
from importlib.resources import files

from spellgcn.confusion.graph import Graph, Relation

RELATIONS = ("same phonetic component", "similar outline", "similar parts")


@cache
def shape_graph() -> Graph:
    table = (files("spellgcn.confusion") / "data" / "shapes.tsv").read_text(encoding="utf-8")
    rows = [line.split("\t") for line in table.splitlines() if not line.startswith("#")]
    return Graph(
        "shape",
        tuple(
            Relation(name, {row[0]: row[column] for row in rows if row[column]})
            for column, name in enumerate(RELATIONS, start=1)
        ),
    )
