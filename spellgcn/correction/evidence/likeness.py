"""How alike the typed characters and the new ones are, and how often people confuse them."""

from collections import defaultdict
from collections.abc import Mapping
from math import log1p

from spellgcn.confusion.graph import Graph
from spellgcn.correction.candidate import Candidate
from spellgcn.correction.result import Reason
from spellgcn.storage.folder import Blueprint
from spellgcn.text.alignment import PARTICLES
from spellgcn.text.han import PRONOUNS


def of(candidate: Candidate, blueprint: Blueprint, confusions: Mapping[str, int]) -> dict[str, float]:
    """Means over the characters that change. `confusions` counts training's errors by the wrong and the right one."""
    found: dict[str, float] = defaultdict(float)
    changes = candidate.substitutions if candidate.kind != "order" else []
    uses_graphs = blueprint.network.graph_layers or blueprint.network.relation_bias
    for _, old, new in changes:
        values = {
            "confusions": log1p(confusions.get(old + new, 0)),
            "reverse_confusions": log1p(confusions.get(new + old, 0)),
            "pronouns": {old, new} <= PRONOUNS,
            "particles": {old, new} <= PARTICLES,
            "particle_from_de": old == "的" and new in PARTICLES,
            "typed_is_outside": old in blueprint.outside,
            "new_is_outside": new in blueprint.outside,
        }
        values |= {graph.label_name(label): 1 for graph, label in _labels(blueprint, old, new) if uses_graphs}
        for name, value in values.items():
            found[name] += value / len(changes)
    if candidate.kind in ("extra", "missing"):
        found["particles"] = candidate.original + candidate.replacement in PARTICLES
    return found


def reason(candidate: Candidate, blueprint: Blueprint) -> Reason:
    """The graph with the heaviest edges between the typed characters and the new, and of equals the first."""
    edges: dict[Reason, float] = {}
    for _, old, new in candidate.substitutions if candidate.kind != "order" else []:
        for graph, label in _labels(blueprint, old, new):
            if label and graph.name in ("sound", "shape"):
                name: Reason = "sound" if graph.name == "sound" else "shape"
                edges[name] = edges.get(name, 0) + graph.relations[label - 1].weight
    return max(edges, key=lambda name: edges[name], default="context")


def _labels(blueprint: Blueprint, old: str, new: str) -> list[tuple[Graph, int]]:
    relations, index = blueprint.relations, blueprint.vocabulary.han_index
    return list(zip(relations.graphs, relations.labels(relations.between(index[old], index[new])), strict=True))
