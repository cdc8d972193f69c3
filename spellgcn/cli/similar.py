"""List the characters that sound or look like a character, and why."""

import argparse
import textwrap
from collections import defaultdict
from pathlib import Path

from spellgcn.errors import SpellGCNError
from spellgcn.messages import tr
from spellgcn.text.han import is_han
from spellgcn.text.json_lines import json_line

_LONGEST_LIST = 150
_LINE_LENGTH = 52
"""About 80 columns, since a Han character fills two."""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("character", metavar="CHARACTER")
    parser.add_argument("--json", action="store_true", help=tr("print JSON"))
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--model", type=Path, metavar="DIR", help=tr("use this model's graphs, not the shipped ones"))
    source.add_argument("--graphs", type=Path, metavar="DIR", help=tr("use spellGraphs.txt or the bake-off's tables"))


def run(arguments: argparse.Namespace) -> None:
    from spellgcn.confusion.shape import shape_graph
    from spellgcn.confusion.sound import readings, sound_graph
    from spellgcn.confusion.tables import read_graphs
    from spellgcn.storage.folder import ModelFolder

    char = arguments.character.strip()
    if not is_han(char):
        raise SpellGCNError(tr("{char!r} is not one Chinese character. Try: spellgcn similar 己", char=char))
    if arguments.model:
        graphs = ModelFolder.open(arguments.model).blueprint.graphs
    elif arguments.graphs:
        graphs = read_graphs(arguments.graphs)
    else:
        graphs = [sound_graph({char, *shape_graph().characters()}), shape_graph()]

    edges = [(graph.name, why, other) for graph in graphs for other, why in graph.neighbours(char).items()]
    if arguments.json:
        neighbours = [
            {"character": other, "readings": readings(other), "graph": name, "relation": why}
            for name, why, other in edges
        ]
        print(json_line({"character": char, "readings": readings(char), "neighbours": neighbours}))
        return
    groups = defaultdict(list)
    for name, why, other in edges:
        groups[tr("{name}: {detail}", name=tr(name), detail=tr(why))].append(other)
    print(char, *readings(char))
    for heading, others in groups.items():
        shown = (
            others if len(others) <= _LONGEST_LIST else [*others[: _LINE_LENGTH // 2 - 1], tr("… (--json lists all)")]
        )
        lines = textwrap.fill(" ".join(shown), _LINE_LENGTH, initial_indent="  ", subsequent_indent="  ")
        print(f"{heading} ({len(others)})\n{lines}")
    if not groups:
        print(tr("No graph gives it a neighbour."))
